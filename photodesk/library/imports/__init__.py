"""Adding files to the library, and following them as they change or move."""
