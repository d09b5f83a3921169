"""The library's SQLite database: schema, journal and queries."""
