"""This package holds the plain values that every other package shares."""
