"""Google Takeout: pairing photos with their JSON files, and reading those."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from photodesk.media import disk
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values
from photodesk.media.organizers.cached import until_changed
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import FoundName, Metadata, Position, Reaction
from photodesk.model.text import tidy

SOURCE = "Google Takeout"
FAVOURITE_STARS = 5
_CUT = 46
_SUPPLEMENT = ".supplemental-metadata"
_EDITED = (
    "-edited -bearbeitet -modifié -modificato -editado -bewerkt -edytowane -editat"
    " -編集済み -effects -smile -mix"
    " -redigerad -redigeret -redigert -muokattu -upraveno -szerkesztett -изменено -수정됨 -已修改"
)
EDITED_SUFFIXES = ("-ha editado", *_EDITED.split())
_NUMBERED = re.compile(r"(.*)(\(\d+\))", re.DOTALL)
_YEAR_FOLDER = re.compile(r"(Photos from|Fotos (von|de|del)|Photos de|Foto's uit|Foto da) \d{4}")
_STILLS = (".heic", ".jpg", ".jpeg")


class Trashed(UnreadableFile):
    pass


def key(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def json_names(name: str) -> Iterator[str]:
    """The keys that this photo's JSON file may have, likeliest first."""
    path = Path(key(name))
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
    for edited in EDITED_SUFFIXES:
        cut_short = len((stem + suffix).encode(errors="replace")) >= _CUT
        for length in range(len(edited), 0 if cut_short else len(edited) - 1, -1):
            if stem.endswith(edited[:length]):
                yield stem[:-length]
                break


def _cuts(text: str) -> Iterator[str]:
    """It is not known what the limit counts, so characters, UTF-16 units and bytes are all tried."""
    yield text
    yield text[:_CUT]
    if not text.isascii():
        for encoding, unit in (("utf-16-le", 2), ("utf-8", 1)):
            yield text.encode(encoding, "replace")[: _CUT * unit].decode(encoding, "ignore")


def twin_folders(folder: Path) -> Iterator[Path]:
    """The same folder in the other parts of a Takeout that was unpacked part by part."""
    for part in (folder, *folder.parents):
        if part.name.lower().startswith("takeout"):
            others = []
            with suppress(OSError):
                others = [other for other in sorted(part.parent.glob("[Tt]akeout*")) if other != part]
            yield from filter(disk.is_folder, (other / folder.relative_to(part) for other in others))


def read_photo(path: Path) -> Metadata:
    data = _load(path)
    if "photoTakenTime" not in data:  # some other program's JSON
        return Metadata()
    if data.get("trashed") is True:
        raise Trashed("it was in Google Photos' trash")
    seconds = values.number(_typed(data, "photoTakenTime", dict).get("timestamp"))
    names = [_typed(person, "name", str) for person in _typed(data, "people", list)]
    return Metadata(
        times=[CaptureTime(wall_time(seconds), TimeSource.TAKEOUT, utc=True)]
        if 0 < abs(seconds) < 5e9
        else [],
        position=_position(data, "geoData") or _position(data, "geoDataExif"),
        names=[FoundName(name, SOURCE) for name in names],
        name_lists={"people": names} if "people" in data else {},
        reactions=[
            Reaction(name, bool(_typed(entry, "text", str)))
            for entry in _typed(data, "sharedAlbumComments", list)
            if (name := tidy(_typed(entry, "contentOwnerName", str)))
            and (_typed(entry, "text", str) or entry.get("liked") is True)
        ],
        rating=FAVOURITE_STARS if data.get("favorited") is True else None,
        caption=values.caption(_typed(data, "description", str).encode(errors="replace").decode()),
        archived=data.get("archived") is True,
        hidden=data.get("inLockedFolder") is True,
    )


@until_changed
def album_title(path: Path) -> str:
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
    """The field if it has this type, or else an empty one."""
    value = data.get(name) if isinstance(data, dict) else None
    return value if isinstance(value, kind) else kind()


def _position(data: dict[str, Any], name: str) -> Position | None:
    place = _typed(data, name, dict)
    return values.position(values.number(place.get("latitude")), values.number(place.get("longitude")))
