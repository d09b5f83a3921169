"""Photos in and out, and keeping the library true to the disk."""
