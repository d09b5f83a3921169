"""The bars are the strips above and below the photos."""
