"""Writing a photo's description beside it."""

import shutil
from pathlib import Path

from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.media.limits import read_limited
from photodesk.media.metadata.xmp import written_for
from photodesk.media.writing import files, xmp
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Amendment, Description, Problem


class SidecarWriter:
    """Made for one run, since it lists each folder only once."""

    def __init__(self, base_names: bool) -> None:
        self._base_names = base_names
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        self.written = 0

    def write(self, photo: Path, description: Description, amendment: Amendment) -> list[Problem]:
        try:
            sidecars = self._sidecars(photo)
        except OSError as error:
            return [Problem(photo.parent, cause(error))]
        problems = []
        for sidecar in sidecars:
            try:
                self._merge(sidecar.resolve(), description, amendment)
            except (OSError, UnreadableFile) as error:
                problems.append(Problem(sidecar, cause(error)))
        return problems

    def _sidecars(self, photo: Path) -> list[Path]:
        """Those that exist, or else a new one. A base name that two files share is never used."""
        if photo.parent not in self._listings:
            by_stem: dict[str, list[Path]] = {}
            for path in photo.parent.iterdir():
                by_stem.setdefault(path.stem.lower(), []).append(path)
            self._listings[photo.parent] = by_stem
        listing = self._listings[photo.parent]
        namesakes = listing.get(photo.stem.lower(), [])
        alone = all(path == photo or path.suffix.lower() not in MEDIA_SUFFIXES for path in namesakes)
        long = [
            path
            for path in listing.get(photo.name.lower(), [])
            if path.stem == photo.name or not path.with_suffix("").exists()
        ]
        existing = [path for path in long + namesakes * alone if path.suffix.lower() == ".xmp"]
        return existing or [photo.with_suffix(".xmp") if self._base_names and alone else Path(f"{photo}.xmp")]

    def _merge(self, sidecar: Path, description: Description, amendment: Amendment) -> None:
        existing = read_limited(sidecar) if sidecar.is_file() else None
        owner = existing and written_for(existing)
        if owner and amendment.identity and not owner.matches(amendment.identity):
            files.publish(sidecar, sidecar.with_name(f"{sidecar.name}.old"))
            existing = None
        packet = xmp.amended(existing, description, amendment)
        if packet == existing or (existing is None and b"rdf:Description" not in packet):
            return
        with files.draft_in(sidecar.parent) as draft:
            draft.write_bytes(packet)
            files.flush(draft)
            if existing is not None:
                shutil.copymode(sidecar, draft)
            draft.replace(sidecar)
        self.written += 1
