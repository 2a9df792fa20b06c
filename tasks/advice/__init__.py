"""Advice to a client who has to be interviewed."""
