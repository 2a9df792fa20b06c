"""The report as one HTML file that needs no network."""

from clawgym.runs.viewer.page import write_viewer

__all__ = ["write_viewer"]
