"""Naming in bulk: screenfuls that the user confirms with one key."""
