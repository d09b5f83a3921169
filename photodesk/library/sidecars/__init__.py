"""Writing the library's facts into XMP sidecars."""
