"""The system's trash, from which the user can take a file back."""

from pathlib import Path

from send2trash import send2trash


def move_to_trash(path: Path) -> None:
    """With the sidecar that is its alone."""
    send2trash(path)
    if (sidecar := Path(f"{path}.xmp")).is_file():
        send2trash(sidecar)
