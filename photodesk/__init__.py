"""A private, offline photo organizer."""

__version__ = "0.1.0"
