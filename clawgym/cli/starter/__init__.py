"""What `clawgym new` copies."""
