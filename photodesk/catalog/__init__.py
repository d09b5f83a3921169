"""The catalog is the library's SQLite database, with its schema, its journal and its queries."""
