"""This package holds the ways to name people: the prompt for a selection, and reviews of many photos."""
