"""This package makes every file: sidecars, copies and unpacked archives. Originals are only read."""
