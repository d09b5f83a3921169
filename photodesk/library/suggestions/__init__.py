"""This package guesses who is in a photo, from its context and its faces."""
