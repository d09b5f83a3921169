"""This package opens a library and runs operations on it, with a worker thread, jobs, locks and backups."""
