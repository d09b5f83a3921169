"""Pages show in place of the photos."""
