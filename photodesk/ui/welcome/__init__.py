"""What shows where there are no photos."""
