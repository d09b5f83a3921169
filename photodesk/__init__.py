"""A private, offline photo organizer."""
