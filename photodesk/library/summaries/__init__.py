"""The best photos of any view."""
