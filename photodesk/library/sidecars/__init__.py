"""This package writes the library's facts into XMP sidecars."""
