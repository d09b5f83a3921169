"""This module prints records, messages and progress."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from photodesk.library.browsing import Record, present
from photodesk.library.operations import Job, Progress
from photodesk.model.capture import offset_text, wall_time
from photodesk.model.photo import Box, Kind
from photodesk.model.text import shown
from photodesk.model.transform import Transform

_as_json = json.JSONEncoder(default=os.fspath, check_circular=False).encode


def _printable(text: str) -> str:
    """Escape control characters, because file names may hold line breaks and terminal escapes."""
    if text.replace("\t", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\t" else repr(c)[1:-1] for c in text)


def say(text: str) -> None:
    print(_printable(text))


def warn(text: str) -> None:
    print(_printable(text), file=sys.stderr)


def emit(as_json: bool, fields: dict[str, Any], text: str) -> None:
    say(_as_json(fields) if as_json else text)


def emit_record(as_json: bool, record: Record) -> None:
    say(_as_json(record_fields(record)) if as_json else record_line(record))


def record_fields(record: Record) -> dict[str, Any]:
    taken, position = record.taken, record.position
    return {
        "id": record.id,
        "paths": [str(file.path) for file in record.files],
        "name": record.name,
        "missing": present(record.files) is None,
        "kind": "video" if record.kind == Kind.VIDEO else "photo",
        "raw": record.kind == Kind.RAW,
        "duration": record.duration,
        "width": record.width,
        "height": record.height,
        "taken": taken and taken.wall.isoformat(timespec="seconds"),
        "utc_offset": offset_text(taken.offset) if taken and taken.offset is not None else None,
        "taken_is_guess": bool(taken and taken.is_guess),
        "taken_until": wall_time(taken.seconds + taken.span - 1).isoformat()
        if taken and taken.span
        else None,
        "lat": position and round(position.lat, 7),
        "lon": position and round(position.lon, 7),
        "position_doubtful": record.position_doubtful,
        "place": record.place,
        "event": record.event,
        "rating": record.rating,
        "quality": record.quality,
        "favourite": record.favourite,
        "keywords": list(record.keywords),
        "keyword_paths": [list(path) for path in record.keyword_paths],
        "albums": list(record.albums),
        "archived": record.archived,
        "hidden": record.hidden,
        "title": record.title,
        "caption": record.caption,
        "camera": record.camera,
        "lens": record.lens,
        "transform": _transform_fields(record.transform),
        "done": record.done,
        "people": [
            {"name": named.name, "box": _edges(record.shown_box(named.box))} for named in record.people
        ],
    }


@lru_cache(16)
def _transform_fields(transform: Transform) -> Any:
    return json.loads(transform.text())


def _edges(box: Box | None) -> list[float] | None:
    return box and [round(edge, 5) for edge in box]


def record_line(record: Record) -> str:
    return "\t".join(
        [
            record.taken.wall.isoformat(" ", "seconds") if record.taken else "undated",
            shown(record.files[0].path) if record.files else "(no file)",
            record.place or "",
            ", ".join(named.name for named in record.people),
        ]
    ).rstrip()


@contextmanager
def progress_bar() -> Iterator[Job]:
    """Yield a job that shows its progress on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield Job()
        return
    from tqdm import tqdm

    with tqdm(leave=False, unit=" files") as bar:

        def show(progress: Progress) -> None:
            if bar.desc != progress.stage:
                bar.set_description_str(progress.stage, refresh=False)
                bar.total = progress.total or None
                bar.reset()
            bar.update(progress.done - bar.n)

        yield Job(show)
