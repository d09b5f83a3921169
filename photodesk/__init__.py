"""photodesk is a private, offline photo organizer."""

__version__ = "0.2.0"
