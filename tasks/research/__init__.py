"""Finding things out, from sources that disagree."""
