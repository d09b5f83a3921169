"""Finding files, reading their pixels and metadata, and writing sidecars and copies."""
