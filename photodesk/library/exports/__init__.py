"""This package writes copies of photos, and stories as one file."""
