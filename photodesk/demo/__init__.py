"""A simulated family and its drawn photos, for trying the program and for tests."""
