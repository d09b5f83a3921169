"""Running models over the photos."""
