"""The built-in families, one a file, by category. `common` holds what they share."""
