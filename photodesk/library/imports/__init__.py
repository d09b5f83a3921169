"""This package adds files to the library, and follows them as they change or move."""
