"""Summaries in the window."""
