"""This package opens photos, RAW files and videos."""
