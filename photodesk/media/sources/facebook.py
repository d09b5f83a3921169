"""This source reads the JSON files of a download from Facebook, whose photos have lost their own metadata."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from photodesk.media.companions import Folder
from photodesk.media.metadata import values
from photodesk.media.sources.entries import Entry, EntrySource, Listed, Packed, by_spelling
from photodesk.media.sources.json_files import load_json, typed
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause

_TITLE = "Facebook"
# Each of these folders has its photos at most three levels down, and these files that describe them.
_SECTIONS = {
    "photos_and_videos": ("album/*.json", "your_*.json"),
    "posts": ("album/*.json", "your_*.json"),
}
_MENTION = re.compile(r"@\[\d+:\d+:([^\]]*)\]")
_CHAT_FOLDERS = "photos", "videos", "gifs"


class Facebook(EntrySource):
    name = Source("facebook")
    suffixes = (".json",)

    def entries_in(self, folder: Folder, central: tuple[Path, ...]) -> list[Listed]:
        if not (files := folder.cached(_json_files)):
            return []
        by_folder, damaged = _read(files, tuple(map(folder.stamp_of, files)))
        found = [Listed(files[0], by_spelling(folder, by_folder.get(folder.path.name, {})))]
        # A photo without an entry may be one of a damaged file's.
        return found + [Listed(path, dict.fromkeys(folder.listed, entry)) for path, entry in damaged.items()]

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> Iterable[Path]:
        return folder.cached(_json_files)


SOURCES = [Facebook()]


def _json_files(folder: Folder) -> tuple[Path, ...]:
    for section in folder.path.parents[:3]:
        if patterns := _SECTIONS.get(section.name):
            return tuple(
                path
                for part in _in_all_parts(section)
                for pattern in patterns
                for path in sorted(part.glob(pattern))
            )
    if folder.path.name in _CHAT_FOLDERS:
        return tuple(sorted(folder.path.parent.glob("message_*.json")))
    return ()


def _in_all_parts(section: Path) -> list[Path]:
    """Return this section in each part of a download that was unpacked part by part."""
    part = section.parents[1] if section.parent.name.startswith("your_") else section.parent
    return sorted({section, *part.parent.glob(f"*/{section.relative_to(part)}")})


@lru_cache(1)
def _read(
    files: tuple[Path, ...], stamps: tuple[str, ...]
) -> tuple[dict[str, dict[str, Packed]], dict[Path, Packed]]:
    """Return the entries by folder and file name, and one for each damaged file. The stamps key the cache."""
    entries, damaged = defaultdict[tuple[str, ...], Entry](lambda: Entry(_TITLE)), {}
    for path in files:
        try:
            data = load_json(path)
        except (UnreadableFile, OSError) as error:
            damaged[path] = Entry(_TITLE, problem=cause(error)).packed()
            continue
        for item in _media_in(data):
            _describe(entries[_place(item)], item)
        if album := _text(data, "name"):
            for position, item in enumerate(_media_in(typed(data, "photos", list))):
                entries[_place(item)].add_album((album,), position)
    by_folder = defaultdict[str, dict[str, Packed]](dict)
    for (folder, name), entry in entries.items():
        by_folder[folder][name] = entry.packed()
    return by_folder, damaged


def _media_in(data: Any) -> Iterator[dict[str, Any]]:
    """Yield whatever names a file, at any depth, since albums, posts and chats each nest that differently."""
    waiting = [data]
    while waiting:
        value = waiting.pop()
        if "/" in typed(value, "uri", str):
            yield value
        elif isinstance(value, dict | list):
            waiting += reversed(list(value.values()) if isinstance(value, dict) else value)


def _place(item: dict[str, Any]) -> tuple[str, ...]:
    return tuple(item["uri"].split("/")[-2:])


def _describe(entry: Entry, item: dict[str, Any]) -> None:
    found, about = entry.metadata, typed(item, "media_metadata", dict)
    about = typed(about, "photo_metadata", dict) or typed(about, "video_metadata", dict)
    # Early downloads have the camera's data here, and later ones in a list below it.
    for camera in (about, *typed(about, "exif_data", list)):
        found.times += _times(camera, "taken_timestamp", TimeSource.ORGANIZER_FALLBACK)
        lat, lon = (values.number(typed(camera, name, float) or None) for name in ("latitude", "longitude"))
        found.position = found.position or values.position(lat, lon)
    found.times += _times(item, "creation_timestamp", TimeSource.ORGANIZER_GUESS)  # This is the upload.
    found.caption = found.caption or values.caption(_MENTION.sub(r"\1", _text(item, "description")))
    for tag in typed(item, "tags", list):
        if name := _text(tag, "name"):
            entry.add_name(name)


def _times(data: Any, name: str, source: TimeSource) -> list[CaptureTime]:
    seconds = typed(data, name, int)
    return [CaptureTime(wall_time(seconds), source, utc=True, organizer=_TITLE)] if 0 < seconds < 5e9 else []


def _text(data: Any, name: str) -> str:
    """Return a text, in which Facebook writes each byte of UTF-8 as a character of its own."""
    import ftfy

    return ftfy.fix_encoding(typed(data, name, str)).encode(errors="replace").decode()
