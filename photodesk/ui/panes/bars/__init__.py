"""The strips above and below the photos."""
