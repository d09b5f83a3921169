"""This module moves files to the system's trash, from which the user can take them back."""

from pathlib import Path

from send2trash import send2trash


def move_to_trash(path: Path) -> None:
    """The caller must check that the drive has a trash, since Windows otherwise deletes for good."""
    send2trash(path)
