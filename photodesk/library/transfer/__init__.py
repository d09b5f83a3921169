"""Photos in, sidecars and copies out, and following the disk."""
