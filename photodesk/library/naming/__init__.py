"""The ways to name people: the prompt for selected photos, and reviews of many at once."""
