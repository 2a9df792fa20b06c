"""Runs: planning, running and storing trials, and reporting on them."""
