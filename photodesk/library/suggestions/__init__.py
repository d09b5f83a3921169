"""Guesses at who is in a photo, from its context and its faces."""
