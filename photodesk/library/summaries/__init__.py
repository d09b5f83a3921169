"""This package picks the best photos of any view."""
