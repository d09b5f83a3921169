"""This package finds files, reads their pixels and metadata, and writes sidecars and copies."""
