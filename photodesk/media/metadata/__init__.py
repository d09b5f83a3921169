"""This package reads EXIF, IPTC and XMP, and decides which of their values wins."""
