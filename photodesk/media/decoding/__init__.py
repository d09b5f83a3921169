"""Opening photos, RAW files and videos."""
