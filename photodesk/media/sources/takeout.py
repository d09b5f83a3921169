"""This source pairs the photos of a Google Takeout with their JSON files, and reads those."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from photodesk.media import disk
from photodesk.media.companions import Folder, name_key
from photodesk.media.metadata import values
from photodesk.media.sources.json_files import load_json, typed
from photodesk.media.sources.protocol import (
    FAVOURITE_STARS,
    Excluded,
    MetadataSource,
    attempt,
    cached_until_changed,
)
from photodesk.model.capture import MINUTE, CaptureTime, TimeSource, wall_time
from photodesk.model.claims import Source
from photodesk.model.photo import (
    LONGEST_CLIP,
    Companion,
    FoundName,
    Kind,
    Metadata,
    Position,
    Reaction,
    Reading,
)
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
_UPLOAD_SECONDS = 60

Jsons = dict[str, list[Path]]  # Each name key has the files whose names differ only in case.


class Takeout(MetadataSource):
    name = Source("takeout")
    suffixes = (".json",)
    edit_suffixes = _EDITED_SUFFIXES

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        jsons, albums = _jsons_of(folder, name), folder.cached(_album_files)
        own = _own_json(folder, name, jsons)
        others = tuple(path for path in jsons if path != own)
        return Companion(self, own or next(iter(others), None), albums, others) if jsons or albums else None

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        data, others = _load(path), companion.of_namesakes
        photo.of_namesakes += [_metadata(_load(other), photo) for other in others]
        if path in others or "photoTakenTime" not in data:  # It may also be some other program's JSON file.
            return Metadata()
        if _is_of_unrelated_still(data, path, photo):
            photo.of_namesakes.append(_metadata(data, photo))
            return Metadata()
        if data.get("trashed") is True:
            raise Excluded("it was in Google Photos' trash")
        return _metadata(data, photo)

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


def _jsons_of(folder: Folder, photo: str) -> list[Path]:
    return _first_jsons(photo, folder.cached(_own_jsons)) or _first_jsons(photo, folder.cached(_all_jsons))


def _first_jsons(photo: str, jsons: Jsons) -> list[Path]:
    if not jsons:
        return []
    return next((jsons[key] for key in json_names(photo) if key in jsons), [])


def _own_json(folder: Folder, photo: str, jsons: list[Path]) -> Path | None:
    """Return the JSON file that is spelled most like the photo, unless it is more like a namesake's.

    Takeout can hold both 'IMG_7.JPG' and 'IMG_7.jpg'.
    """

    def likeness(name: str, path: Path) -> int:
        return sum(map(str.__eq__, name, path.name))

    if not jsons:
        return None
    rivals = folder.spellings(photo)
    mine = [path for path in jsons if likeness(photo, path) == max(likeness(name, path) for name in rivals)]
    return max(mine, key=partial(likeness, photo), default=None)


def _own_jsons(folder: Folder) -> Jsons:
    found = {
        key: [path for name in folder.spellings(key) if disk.is_file(path := folder.path / name)]
        for key in folder.names
        if key.endswith(".json")
    }
    return {key: paths for key, paths in found.items() if paths}


def _all_jsons(folder: Folder) -> Jsons:
    """Return the folder's JSON files, with those that other parts hold for no photo of their own."""
    found: Jsons = {}
    for path in _twin_folders(folder.path):
        try:
            twin = Folder(path, (entry.name for entry in path.iterdir()), None)
        except OSError:  # The walk reports that folder when it comes to it.
            continue
        jsons = _own_jsons(twin)
        claimed = {file for name in _photos(twin) for file in _first_jsons(name, jsons)}
        found |= {key: files for key, files in jsons.items() if claimed.isdisjoint(files)}
    return found | folder.cached(_own_jsons)


def _album_files(folder: Folder) -> tuple[Path, ...]:
    """Return the JSON files that may be the album's.

    Such a file has a translated name, but unlike a photo's it is short and has one dot.
    """
    jsons = folder.cached(_all_jsons)
    plain = [path for key in jsons if key.count(".") == 1 and len(key) < 25 for path in jsons[key]]
    if not plain:
        return ()
    claimed = {path for name in _photos(folder) for path in _jsons_of(folder, name)}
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
    suffixes = [path.suffix, ""]
    if path.suffix in (".mp4", ".mov", ".mp"):  # The clip of a moving photo has no JSON file of its own.
        suffixes += [*_STILLS, ".mp.jpg"]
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


def is_in_locked_folder(path: Path) -> bool:
    return _load(path).get("inLockedFolder") is True


def _is_of_unrelated_still(data: dict[str, Any], path: Path, photo: Reading) -> bool:
    """Tell whether a video has found the JSON file of a still that only shares its number."""
    names = f"{path.name} {typed(data, 'title', str)}".lower()
    if photo.kind != Kind.VIDEO or not any(suffix in names for suffix in _STILLS):
        return False
    is_clip = (photo.duration or 0) <= LONGEST_CLIP
    return not is_clip or _differs_from_file(_seconds(data, "photoTakenTime"), photo)


def _differs_from_file(seconds: float, photo: Reading) -> bool:
    """Tell whether the file records a time that is further from this one than any time zone explains."""
    return photo.shot_at is not None and abs(seconds - photo.shot_at) > (values.MAX_OFFSET + 1) * MINUTE


def _seconds(data: dict[str, Any], name: str) -> float:
    return values.number(typed(data, name, dict).get("timestamp"))


def _times(data: dict[str, Any], photo: Reading) -> list[CaptureTime]:
    if not 0 < abs(seconds := _seconds(data, "photoTakenTime")) < 5e9:
        return []
    if abs(seconds - _seconds(data, "creationTime")) <= _UPLOAD_SECONDS:
        source = TimeSource.ORGANIZER_GUESS  # Google dates a photo by its upload if it finds nothing better.
    elif _differs_from_file(seconds, photo):
        source = TimeSource.ORGANIZER  # The user has corrected it there.
    else:
        source = TimeSource.ORGANIZER_FALLBACK
    return [CaptureTime(wall_time(seconds), source, utc=True, organizer=_TITLE)]


def _metadata(data: dict[str, Any], photo: Reading) -> Metadata:
    names = [typed(person, "name", str) for person in typed(data, "people", list)]
    return Metadata(
        times=_times(data, photo),
        position=_position(data, "geoData") or _position(data, "geoDataExif"),
        names=[FoundName(name, _TITLE) for name in names],
        name_lists={"people": names} if "people" in data else {},
        reactions=[
            Reaction(name, bool(typed(entry, "text", str)))
            for entry in typed(data, "sharedAlbumComments", list)
            if (name := tidy(typed(entry, "contentOwnerName", str)))
            and (typed(entry, "text", str) or entry.get("liked") is True)
        ],
        rating=FAVOURITE_STARS if data.get("favorited") is True else None,
        favourite=True if data.get("favorited") is True else None,
        caption=values.caption(typed(data, "description", str).encode(errors="replace").decode()),
        archived=data.get("archived") is True,
        hidden=data.get("inLockedFolder") is True,
    )


@cached_until_changed
def _album_title(path: Path) -> str:
    data = _load(path)
    data = typed(data, "albumData", dict) or data
    title = "" if "photoTakenTime" in data else typed(data, "title", str)
    return "" if _YEAR_FOLDER.fullmatch(title) else str(title)


def _load(path: Path) -> dict[str, Any]:
    data = load_json(path)
    return data if isinstance(data, dict) else {}


def _position(data: dict[str, Any], name: str) -> Position | None:
    place = typed(data, name, dict)
    return values.position(values.number(place.get("latitude")), values.number(place.get("longitude")))
