"""Jobs done in a shell, on files."""
