"""This public module has the types that all reads, writes and long jobs share."""

from photodesk.library.core.jobs import Job, Progress, batches, release_free_memory
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import Report

__all__ = ["Job", "OpenLibrary", "Progress", "Report", "batches", "release_free_memory"]
