"""This source reads XMP sidecars, which are named photo.jpg.xmp or photo.xmp."""

from pathlib import Path

from photodesk.media.companions import Folder
from photodesk.media.limits import read_limited
from photodesk.media.metadata import xmp
from photodesk.media.metadata.claims import claims_of
from photodesk.media.sources.protocol import MetadataSource
from photodesk.model.claims import Source
from photodesk.model.photo import Companion, Metadata, Reading, Statement


class Sidecar(MetadataSource):
    suffixes = (".xmp",)

    def __init__(self, name: Source) -> None:
        self.name = name

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        path = folder.sidecar(name, self.name)
        return Companion(self, path) if path else None

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        return xmp.read_sidecar(read_limited(path))

    def statement(self, photo: Reading, path: Path, companion: Companion) -> Statement | None:
        """Return the sidecar's statement.

        It says nothing if the sidecar is meant for another file of the same stem.
        """
        packet = read_limited(path)
        if self.name == Source.BASE_SIDECAR and not xmp.is_meant_for(packet, photo.file.path.suffix):
            return None
        metadata = xmp.read_sidecar(packet)
        claims = claims_of([metadata], packet)
        status = path.stat()
        signature = f"{claims.checksum}:{status.st_mtime_ns}"
        lead = photo.file.path.stat().st_ctime - status.st_ctime
        return Statement(self.name, path, [metadata], claims, xmp.written_for(packet), signature, lead)


# The long form comes first, since it can belong to only one file.
SOURCES = [Sidecar(Source.LONG_SIDECAR), Sidecar(Source.BASE_SIDECAR)]
