"""The registry lists all sources of metadata, and puts each question to all of them at once."""

import zlib
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from photodesk.media import disk
from photodesk.media.companions import Folder
from photodesk.media.sources.central import CentralCatalog
from photodesk.media.sources.protocol import MetadataSource
from photodesk.model.photo import Companion, Companions

# Each of these modules has a list named SOURCES. Where two sources disagree, the earlier one wins.
_MODULES = [
    "xmp",
    "apple_photos",
    "lightroom",
    "digikam",
    "shotwell",
    "kphotoalbum",
    "picasa",
    "takeout",
    "icloud",
    "facebook",
    "namesakes",
]
SOURCES: list[MetadataSource] = [
    source for name in _MODULES for source in import_module(f"{__package__}.{name}").SOURCES
]


def folder_above(path: Path) -> Folder | None:
    """Return the folder that holds this path, with the files that sources hand down to it."""
    return Folder.ancestors(path, [name for source in SOURCES for name in source.folder_files])


def has_source_suffix(path: Path) -> bool:
    suffix = path.suffix.lower()
    return any(suffix in source.suffixes for source in SOURCES)


def is_folder_file(path: Path) -> bool:
    """Tell whether a file of this name describes the photos of its folder and of those below."""
    return any(path.name.lower() == name.lower() for source in SOURCES for name in source.folder_files)


def owner_of_central_file(path: Path) -> MetadataSource | None:
    return next((source for source in SOURCES if source.is_central_file(path)), None)


def is_central_file_to_adopt(path: Path) -> bool:
    """Tell whether this is a central file that a walk takes up without the user having chosen it."""
    return any(source.adopts_found_files and source.is_central_file(path) for source in SOURCES)


def catalog_title(path: Path) -> str | None:
    """Return the name of the program whose catalog this is."""
    source = owner_of_central_file(path)
    return source.title if isinstance(source, CentralCatalog) else None


def has_all_originals(catalog: Path) -> bool:
    source = owner_of_central_file(catalog)
    return isinstance(source, CentralCatalog) and source.is_whole(catalog)


def usual_catalogs() -> list[Path]:
    """Return the catalogs that lie where their programs usually keep them."""
    found: list[Path] = []
    for source in SOURCES:
        if isinstance(source, CentralCatalog):
            with suppress(OSError):
                found += filter(disk.exists, source.usual_places())
    return list(dict.fromkeys(found))


def advice_on(path: Path) -> str | None:
    for source in SOURCES:
        if advice := source.advice_on(path):
            return advice
    return None


def edit_suffixes() -> list[str]:
    return [suffix for source in SOURCES for suffix in source.edit_suffixes]


class Sources:
    """This finds photos' companions during one walk, given the central files that the library knows."""

    def __init__(self, central_files: tuple[Path, ...]) -> None:
        self._central = {source: tuple(filter(source.is_central_file, central_files)) for source in SOURCES}

    def companions(self, folder: Folder, name: str) -> tuple[Companions, str]:
        """Return a photo's companions, and a stamp that changes whenever what they say may have changed."""
        found = [source.find(folder, name, central) for source, central in self._central.items()]
        companions = Companions(tuple(companion for companion in found if companion))
        # Libraries store this stamp, so another order would make them read their files again.
        ordered = [each for each in companions.all if each.reader.name.is_sidecar]
        ordered += [each for each in reversed(companions.all) if not each.reader.name.is_sidecar]
        return companions, _combined([stamp for each in ordered for stamp in _stamps(folder, each)])

    def outside_stamp(self, folder: Folder) -> str | None:
        """Stamp the files elsewhere that describe this folder's photos, or return None if a source cannot."""
        stamps: list[str] = []
        for source, central in reversed(self._central.items()):
            files = source.outside_files(folder, central)
            if files is None:
                return None
            stamps += map(folder.stamp_of, files)
        return _combined(stamps)


def _stamps(folder: Folder, companion: Companion) -> list[str]:
    if companion.stamp:
        return [companion.stamp]
    return [folder.stamp_of(path) for path in (companion.path, *companion.extra_files) if path]


def _combined(stamps: list[str]) -> str:
    return f"{zlib.crc32(' '.join(stamps).encode()):x}" if stamps else ""
