"""This module takes back what an earlier version misread, when the same file is read again."""

from photodesk.catalog import ingest, people
from photodesk.catalog.database import Database
from photodesk.media.metadata.merging import clean
from photodesk.media.metadata.vocabulary import is_cameras_word, is_filler, is_nobody
from photodesk.model.capture import TimeSource
from photodesk.model.claims import MARKS
from photodesk.model.photo import Metadata, Reading

_ELSEWHERE = (
    TimeSource.ORGANIZER,
    TimeSource.ORGANIZER_FALLBACK,
    TimeSource.ORGANIZER_GUESS,
    TimeSource.SIDECAR,
)


def take_back(db: Database, photo: int, reading: Reading) -> None:
    """Forget the file's facts that are known to be wrong. The reading that follows stores the right ones."""
    now, stored = reading.metadata, ingest.found_values(db, photo)
    wrong, caption = set[str](), stored.caption or ""
    if is_filler(caption) or (is_cameras_word(caption) and not ingest.is_from_organizer(db, photo)):
        wrong.add("caption")
    # The same bytes give the same time, so one that they no longer give was a zero.
    if (time := stored.taken) and time.source not in _ELSEWHERE and not (now.times or reading.problems):
        wrong.add("time")
    for other in reading.of_namesakes:
        wrong |= _taken_from(other, stored)
    ingest.clear_values(db, photo, wrong)

    foreign = {clean(found.name) for other in reading.of_namesakes for found in other.names}
    foreign -= {found.name for found in now.names}
    people.forget_found(db, photo, lambda name: name in foreign or is_nobody(name))
    garbled = (word for _, word in ingest.found_keywords(db, [photo]) if _is_garbled(word, now.keywords))
    ingest.forget_keywords(db, photo, list(garbled))


def _taken_from(other: Metadata, stored: Metadata) -> set[str]:
    """Return the stored values that are another file's."""
    names = "position", "caption", "rating", *MARKS
    wrong = {name for name in names if getattr(other, name) and getattr(other, name) == getattr(stored, name)}
    if other.times and stored.taken and stored.taken.organizer == other.times[0].organizer:
        wrong.add("time")
    return wrong


def _is_garbled(word: str, keywords: list[str]) -> bool:
    """Tell whether this is one of the keywords, with its UTF-8 read as Windows' Western encoding."""
    return word not in keywords and any(
        clean(each.encode().decode("cp1252", "replace")) == word for each in keywords
    )
