"""The library offers operations, jobs and undo, and is the only way to the engine, catalog and files."""
