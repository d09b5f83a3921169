"""Finding files, and reading their pixels and metadata."""
