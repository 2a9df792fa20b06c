"""Productivity: calendars, to-dos and plans."""
