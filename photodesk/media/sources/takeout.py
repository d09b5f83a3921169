"""This source pairs the photos of a Google Takeout with their JSON files, and reads those."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from photodesk.media import disk
from photodesk.media.companions import Folder, name_key
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values
from photodesk.media.sources.protocol import (
    FAVOURITE_STARS,
    Excluded,
    MetadataSource,
    attempt,
    cached_until_changed,
)
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Companion, FoundName, Metadata, Position, Reaction, Reading
from photodesk.model.text import tidy

_TITLE = "Google Takeout"
_MOST_ALBUM_FILES = 8
_CUT = 46  # Takeout cuts a JSON file's name to this length, before its number and its suffix.
_SUPPLEMENT = ".supplemental-metadata"
_EDITED = (
    "-edited -bearbeitet -modifié -modificato -editado -bewerkt -edytowane -editat"
    " -編集済み -effects -smile -mix"
    " -redigerad -redigeret -redigert -muokattu -upraveno -szerkesztett -изменено -수정됨 -已修改"
)
_EDITED_SUFFIXES = ("-ha editado", *_EDITED.split())
_NUMBERED = re.compile(r"(.*)(\(\d+\))", re.DOTALL)
_YEAR_FOLDER = re.compile(r"(Photos from|Fotos (von|de|del)|Photos de|Foto's uit|Foto da) \d{4}")
_STILLS = (".heic", ".jpg", ".jpeg")


class Takeout(MetadataSource):
    name = Source("takeout")
    suffixes = (".json",)
    edit_suffixes = _EDITED_SUFFIXES

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        own, albums = _json_of(folder, name), folder.cached(_album_files)
        return Companion(self, own, albums) if own or albums else None

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        return read_photo(path)

    def folder_albums(self, photo: Reading, companion: Companion) -> list[str]:
        titles = (attempt(photo, path, partial(_album_title, path)) for path in companion.extra_files)
        return [title for title in titles if title]

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> tuple[Path, ...] | None:
        """Any JSON file in another part of the Takeout may belong to a photo here."""
        return None if any(_twin_folders(folder.path)) else ()

    def advice_on(self, path: Path) -> str | None:
        name = path.name.lower()
        if name.startswith("takeout") and name.endswith(".zip"):
            return "a Takeout archive; add it by itself to unpack it"
        if name.startswith("takeout") and name.endswith(".tgz"):
            return "a Takeout archive; unpack it first"
        return None


SOURCES = [Takeout()]


def _json_of(folder: Folder, photo: str) -> Path | None:
    return _first_json(photo, folder.cached(_own_jsons)) or _first_json(photo, folder.cached(_all_jsons))


def _first_json(photo: str, jsons: dict[str, Path]) -> Path | None:
    if not jsons:
        return None
    return next((jsons[key] for key in json_names(photo) if key in jsons), None)


def _own_jsons(folder: Folder) -> dict[str, Path]:
    paths = {key: folder.path / name for key, name in folder.names.items() if key.endswith(".json")}
    return {key: path for key, path in paths.items() if disk.is_file(path)}


def _all_jsons(folder: Folder) -> dict[str, Path]:
    """Return the folder's JSON files, with those that other parts hold for no photo of their own."""
    found: dict[str, Path] = {}
    for path in _twin_folders(folder.path):
        try:
            twin = Folder(path, (entry.name for entry in path.iterdir()), None)
        except OSError:  # The walk reports that folder when it comes to it.
            continue
        jsons = _own_jsons(twin)
        claimed = {_first_json(name, jsons) for name in _photos(twin)}
        found |= {key: file for key, file in jsons.items() if file not in claimed}
    return found | folder.cached(_own_jsons)


def _album_files(folder: Folder) -> tuple[Path, ...]:
    """Return the JSON files that may be the album's.

    Such a file has a translated name, but unlike a photo's it is short and has one dot.
    """
    plain = [path for key, path in folder.cached(_all_jsons).items() if key.count(".") == 1 and len(key) < 25]
    if not plain:
        return ()
    claimed = {_json_of(folder, name) for name in _photos(folder)} - {None}
    if not claimed:
        return ()
    return tuple(path for path in plain if path not in claimed)[:_MOST_ALBUM_FILES]


def _photos(folder: Folder) -> list[str]:
    return [name for key, name in folder.names.items() if not key.endswith(".json")]


def json_names(name: str) -> Iterator[str]:
    """Yield the name keys that this photo's JSON file may have, with the likeliest first."""
    path = Path(name_key(name))
    numbered = _NUMBERED.fullmatch(path.stem)
    forms = [(numbered[1], numbered[2]), (path.stem, "")] if numbered else [(path.stem, "")]
    stems = [(stem, number) for whole, number in forms for stem in _unedited(whole, path.suffix)]
    # The video of a Live Photo has no JSON file of its own.
    suffixes = (path.suffix, "", *(_STILLS if path.suffix in (".mp4", ".mov") else ()))
    for suffix in suffixes:
        for stem, number in stems:
            for whole in (stem + suffix, stem + suffix + _SUPPLEMENT):
                yield from (f"{cut}{number}.json" for cut in _cuts(whole))


def _unedited(stem: str, suffix: str) -> Iterator[str]:
    yield stem
    for edited in _EDITED_SUFFIXES:
        cut_short = len((stem + suffix).encode(errors="replace")) >= _CUT
        for length in range(len(edited), 0 if cut_short else len(edited) - 1, -1):
            if stem.endswith(edited[:length]):
                yield stem[:-length]
                break


def _cuts(text: str) -> Iterator[str]:
    """Yield the ways in which Takeout may have cut this name short.

    It is not known what the limit counts, so characters, UTF-16 units and bytes are all tried.
    """
    yield text
    yield text[:_CUT]
    if not text.isascii():
        for encoding, unit in (("utf-16-le", 2), ("utf-8", 1)):
            yield text.encode(encoding, "replace")[: _CUT * unit].decode(encoding, "ignore")


def _twin_folders(folder: Path) -> Iterator[Path]:
    """Yield the same folder in the other parts of a Takeout that was unpacked part by part."""
    for part in (folder, *folder.parents):
        if part.name.lower().startswith("takeout"):
            others = []
            with suppress(OSError):
                others = [other for other in sorted(part.parent.glob("[Tt]akeout*")) if other != part]
            yield from filter(disk.is_folder, (other / folder.relative_to(part) for other in others))


def read_photo(path: Path) -> Metadata:
    data = _load(path)
    if "photoTakenTime" not in data:  # The JSON file is some other program's.
        return Metadata()
    if data.get("trashed") is True:
        raise Excluded("it was in Google Photos' trash")
    seconds = values.number(_typed(data, "photoTakenTime", dict).get("timestamp"))
    names = [_typed(person, "name", str) for person in _typed(data, "people", list)]
    return Metadata(
        times=[CaptureTime(wall_time(seconds), TimeSource.ORGANIZER_FALLBACK, utc=True, organizer=_TITLE)]
        if 0 < abs(seconds) < 5e9
        else [],
        position=_position(data, "geoData") or _position(data, "geoDataExif"),
        names=[FoundName(name, _TITLE) for name in names],
        name_lists={"people": names} if "people" in data else {},
        reactions=[
            Reaction(name, bool(_typed(entry, "text", str)))
            for entry in _typed(data, "sharedAlbumComments", list)
            if (name := tidy(_typed(entry, "contentOwnerName", str)))
            and (_typed(entry, "text", str) or entry.get("liked") is True)
        ],
        rating=FAVOURITE_STARS if data.get("favorited") is True else None,
        favourite=True if data.get("favorited") is True else None,
        caption=values.caption(_typed(data, "description", str).encode(errors="replace").decode()),
        archived=data.get("archived") is True,
        hidden=data.get("inLockedFolder") is True,
    )


@cached_until_changed
def _album_title(path: Path) -> str:
    data = _load(path)
    data = _typed(data, "albumData", dict) or data
    title = "" if "photoTakenTime" in data else _typed(data, "title", str)
    return "" if _YEAR_FOLDER.fullmatch(title) else str(title)


def _load(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(read_limited(path))
    except RecursionError:
        raise UnreadableFile("the JSON is nested too deeply") from None
    except ValueError as error:
        raise UnreadableFile(f"the JSON is not well-formed: {cause(error)}") from error
    return data if isinstance(data, dict) else {}


def _typed(data: Any, name: str, kind: type) -> Any:
    """Return the field if it has this type, or else an empty one."""
    value = data.get(name) if isinstance(data, dict) else None
    return value if isinstance(value, kind) else kind()


def _position(data: dict[str, Any], name: str) -> Position | None:
    place = _typed(data, name, dict)
    return values.position(values.number(place.get("latitude")), values.number(place.get("longitude")))
