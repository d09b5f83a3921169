"""This source reads a catalog of Lightroom Classic."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from photodesk.media import disk
from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.media.limits import MAX_SIDECAR_BYTES
from photodesk.media.metadata import values, xmp
from photodesk.media.sources.central import CentralCatalog, Contents
from photodesk.media.sources.databases import Database, columns_of, copy_of, first_column
from photodesk.media.sources.entries import Entry, tree_paths, with_unique_names
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box, Metadata

_TITLE = "Lightroom"
# Lightroom names an orientation by where the top corners of the stored pixels go, with A to D clockwise.
_ORIENTATIONS = {"AB": 1, "BA": 2, "CD": 3, "DC": 4, "AD": 5, "BC": 6, "CB": 7, "DA": 8}
_COLLECTION, _SMART = "com.adobe.ag.library.collection", "com.adobe.ag.library.smart_collection"


class Lightroom(CentralCatalog):
    name = Source("lightroom")
    title = _TITLE
    suffixes = (".lrcat",)

    def is_central_file(self, path: Path) -> bool:
        return path.suffix.lower() == ".lrcat"

    def usual_places(self) -> Iterable[Path]:
        return (Path.home() / "Pictures" / "Lightroom").glob("*.lrcat")

    def contents(self, catalog: Path) -> Contents:
        with copy_of(catalog) as db:
            roots, by_image, by_path = _roots(db, catalog), dict[int, Entry](), dict[str, Entry]()
            for image in _images(db):
                if image.master in by_image:
                    # A virtual copy adds its keywords and collections to its master.
                    by_image[image.key] = by_image[image.master]
                else:
                    by_image[image.key] = entry = _entry(image)
                    by_path |= dict.fromkeys(_paths(image, roots), entry)
            _read_keywords(db, by_image)
            _read_collections(db, by_image)
            return Contents(by_path, list(_remarks(db)))


SOURCES = [Lightroom()]


class _Image(NamedTuple):
    key: int
    master: int | None
    root: int
    folder: str
    stem: str
    extension: str
    other_extensions: str | None
    captured: str | None
    captured_at_first: str | None  # This is set once the user has corrected the time.
    has_camera: bool
    orientation: str | None
    rating: Any
    pick: Any
    label: str | None
    lat: Any
    lon: Any
    caption: str | None
    packet: bytes | str | None


def _images(db: Database) -> Iterator[_Image]:
    select = """
        SELECT image.id_local, masterImage, rootFolder, pathFromRoot, baseName, extension, sidecarExtensions,
            captureTime, originalCaptureTime, cameraModelRef NOTNULL, orientation, rating, pick, colorLabels,
            gpsLatitude, gpsLongitude, caption, xmp
        FROM Adobe_images AS image
            JOIN AgLibraryFile AS file ON file.id_local = rootFile
            JOIN AgLibraryFolder AS folder ON folder.id_local = file.folder
            LEFT JOIN AgHarvestedExifMetadata AS exif ON exif.image = image.id_local
            LEFT JOIN AgLibraryIPTC AS iptc ON iptc.image = image.id_local
            LEFT JOIN Adobe_AdditionalMetadata AS more ON more.image = image.id_local
        WHERE masterImage {}
    """
    for condition in ("ISNULL", "NOTNULL"):
        yield from map(_Image._make, db.execute(select.format(condition)))


def _roots(db: Database, catalog: Path) -> dict[int, str]:
    """Return each top folder's path. Lightroom also knows the way there from the catalog."""
    roots = {}
    for key, path, relative in db.execute(
        "SELECT id_local, absolutePath, relativePathFromCatalog FROM AgLibraryRootFolder"
    ):
        if relative and not disk.is_folder(Path(path)) and disk.is_folder(catalog.parent / relative):
            path = (catalog.parent / relative).resolve().as_posix()
        roots[key] = path.rstrip("/")
    return roots


def _paths(image: _Image, roots: dict[int, str]) -> list[str]:
    """Return the path of the photo's file, and of the JPEG that Lightroom keeps out of sight beside a RAW."""
    others = [
        each for each in (image.other_extensions or "").split(",") if f".{each.lower()}" in MEDIA_SUFFIXES
    ]
    return [
        f"{roots.get(image.root, '')}/{image.folder}{image.stem}.{each}"
        for each in (image.extension, *others)
    ]


def _entry(image: _Image) -> Entry:
    metadata = Metadata(
        times=_times(image),
        position=values.position(values.number(image.lat), values.number(image.lon)),
        rating=values.rating(values.number(image.rating)),
        title=_title(image.packet),
        caption=values.caption(image.caption or ""),
    )
    recorded = values.parse_time(image.captured_at_first or image.captured or "", TimeSource.EXIF)
    entry = Entry(_TITLE, metadata, _ORIENTATIONS.get(image.orientation or ""))
    entry.recorded_at = recorded.seconds if recorded and image.has_camera else None
    entry.set_flag(image.pick or 0)
    if image.label:
        entry.add_colour_label(image.label)
    return entry


def _times(image: _Image) -> list[CaptureTime]:
    if image.captured_at_first:
        source = TimeSource.ORGANIZER
    elif image.has_camera:
        source = TimeSource.ORGANIZER_FALLBACK
    else:
        source = TimeSource.ORGANIZER_GUESS  # Lightroom dates a file that has no date by the file system.
    time = values.parse_time(image.captured or "", source)
    return [replace(time, organizer=_TITLE)] if time else []


def _title(stored: bytes | str | None) -> str | None:
    """Return the title, which only the photo's XMP has. Later versions compress that, after its length."""
    with suppress(zlib.error, UnreadableFile):
        if isinstance(stored, bytes):
            packet = zlib.decompressobj().decompress(stored[4:], MAX_SIDECAR_BYTES)
        else:
            packet = (stored or "").encode()
        if b"dc:title" in packet:
            return xmp.read_title(packet)
    return None


def _read_keywords(db: Database, entries: dict[int, Entry]) -> None:
    """Read the keywords and the people. A face counts once the user has confirmed its name."""
    kind = first_column(db, "AgLibraryKeyword", "keywordType")
    rows = db.execute(f"SELECT id_local, name, parent, {kind} FROM AgLibraryKeyword").fetchall()
    paths = tree_paths({key: (name, parent) for key, name, parent, _ in rows})
    people = {key for key, *_, each in rows if each == "person"}
    confirmed: set[tuple[int, int]] = set()
    if columns_of(db, "AgLibraryKeywordFace"):
        select = """
            SELECT image, tag, min(tl_x, br_x), min(tl_y, br_y), abs(br_x - tl_x), abs(br_y - tl_y)
            FROM AgLibraryKeywordFace JOIN AgLibraryFace AS found ON found.id_local = face
            WHERE userPick AND NOT coalesce(userReject, 0) ORDER BY tag
        """
        for image, tag, *corner in db.execute(select):
            if image in entries and paths.get(tag):
                entries[image].add_name(paths[tag][-1], Box.at(*map(values.number, corner)))
                confirmed.add((image, tag))
    for image, tag in db.execute("SELECT image, tag FROM AgLibraryKeywordImage ORDER BY tag"):
        if image not in entries or not paths.get(tag) or (image, tag) in confirmed:
            continue
        if tag in people:
            entries[image].add_name(paths[tag][-1])
        else:
            entries[image].add_keyword(paths[tag])


def _read_collections(db: Database, entries: dict[int, Entry]) -> None:
    rows = db.execute(
        "SELECT id_local, name, parent, creationId, systemOnly FROM AgLibraryCollection"
    ).fetchall()
    tree = tree_paths({key: (name, parent) for key, name, parent, *_ in rows})
    paths = with_unique_names(
        {key: tree[key] for key, _, _, kind, is_own in rows if kind == _COLLECTION and not is_own}
    )
    by_hand = db.execute(
        "SELECT collection FROM AgLibraryCollectionContent"
        " WHERE owningModule = 'com.adobe.ag.library.sortType'"
        " AND (content LIKE '%custom%' OR content LIKE 'user%')"
    )
    ordered = {collection for (collection,) in by_hand}
    select = """
        SELECT collection, image, row_number() OVER (PARTITION BY collection ORDER BY positionInCollection)
        FROM AgLibraryCollectionImage
    """
    for collection, image, position in db.execute(select):
        if collection in paths and image in entries:
            entries[image].add_album(paths[collection], position if collection in ordered else None)


def _remarks(db: Database) -> Iterator[str]:
    developed = first_column(
        db, "Adobe_imageDevelopSettings", "hasDevelopAdjustmentsEx", "hasDevelopAdjustments"
    )
    if developed != "NULL":
        [(count,)] = db.execute(f"SELECT count(*) FROM Adobe_imageDevelopSettings WHERE {developed} > 0")
        if count:
            yield tr("Shown without the edits that only Lightroom can apply: {}.", counted(count, "photo"))
    [(count,)] = db.execute("SELECT count(*) FROM AgLibraryCollection WHERE creationId = ?", [_SMART])
    if count:
        yield tr("Left out, since their rules do not carry over: {}.", counted(count, "smart collection"))
