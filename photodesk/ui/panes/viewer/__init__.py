"""The viewer shows one photo, large."""
