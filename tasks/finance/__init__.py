"""Jobs with money."""
