"""What other organizers leave beside the photos."""
