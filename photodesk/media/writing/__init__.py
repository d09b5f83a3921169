"""Everything that makes a file: sidecars, copies and unpacked archives. Originals are only read."""
