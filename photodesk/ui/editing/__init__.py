"""Edits that need some text, a file or a confirmation first."""
