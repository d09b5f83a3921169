"""The name popup."""
