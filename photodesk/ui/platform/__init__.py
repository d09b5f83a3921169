"""Getting along with the desktop: one instance, other programs, settings, and the unexpected."""
