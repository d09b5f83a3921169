"""Opening a library and running operations on it: the worker thread, jobs, locks and backups."""
