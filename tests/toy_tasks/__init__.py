"""Small families for testing the core."""
