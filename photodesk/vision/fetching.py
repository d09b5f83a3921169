"""This module downloads model files from Hugging Face, but only on the user's click or with --download."""

import hashlib
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from photodesk.model.errors import PhotodeskError, cause


class Remote(NamedTuple):
    repository: str
    name: str
    sha256: str
    size: int
    revision: str  # This is a commit's hash, so that a later upload cannot break the download.


def fetch(remotes: Sequence[Remote], folder: Path, progress: Callable[[int, int], object]) -> None:
    """Download the files. Each appears in the folder only once its hash is right.

    `progress` is called with a number of bytes, and may raise to stop the download.
    """
    import huggingface_hub as hub
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, initial: int = 0, **kwargs: Any) -> None:
            super().__init__(disable=True)
            self.n = initial

        def update(self, n: float | None = 1) -> None:
            self.n += int(n or 0)
            progress(min(finished + int(self.n), total), total)

    finished, total, staging = 0, sum(remote.size for remote in remotes), folder / ".download"
    endpoint = os.environ.get("HF_ENDPOINT")
    for remote in remotes:
        progress(finished, total)
        if not _has_right_hash(folder / remote.name, remote):
            try:
                # The download itself would retry for half a minute before it says that nobody answers.
                hub.get_hf_file_metadata(
                    hub.hf_hub_url(
                        remote.repository, remote.name, revision=remote.revision, endpoint=endpoint
                    ),
                    token=False,
                    endpoint=endpoint,
                )
                path = Path(
                    hub.hf_hub_download(
                        remote.repository,
                        remote.name,
                        revision=remote.revision,
                        local_dir=staging,
                        token=False,
                        endpoint=endpoint,
                        tqdm_class=Reporter,
                    )
                )
            # The client raises many kinds of error, which change with its versions.
            except Exception as error:
                progress(finished, total)
                raise PhotodeskError(_failure_message(remote, error)) from error
            if not _has_right_hash(path, remote):
                shutil.rmtree(staging)
                raise PhotodeskError(
                    f"The downloaded {remote.name} is not the expected file: its hash differs."
                )
            path.replace(folder / remote.name)
        finished += remote.size
    shutil.rmtree(staging, ignore_errors=True)


def _has_right_hash(path: Path, remote: Remote) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == remote.sha256
    return False


def _failure_message(remote: Remote, error: Exception) -> str:
    reason = error.__cause__ or error
    if status := getattr(getattr(reason, "response", None), "status_code", None):
        return f"{remote.repository} cannot be downloaded: the server answers {status}."
    return f"{remote.repository} cannot be downloaded: {cause(reason).rstrip('.')}. Is this computer online?"
