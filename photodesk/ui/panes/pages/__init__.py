"""Pages that show in place of the photos."""
