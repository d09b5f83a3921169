"""The in-memory index: arrays derived from the database, which follow each change to it."""
