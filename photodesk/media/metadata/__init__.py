"""EXIF, IPTC and XMP, and which of their values wins."""
