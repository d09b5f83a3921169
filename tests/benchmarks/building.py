"""This module builds large simulated libraries, and camera-sized files, for the benchmarks."""

import io
import os
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from random import Random

import numpy as np
import piexif
from PIL import Image

from photodesk.catalog.database import connect, transaction
from photodesk.demo.family import simulate_family
from photodesk.library.analysis import image_features
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.imports.importing import rescan
from photodesk.media.decoding.image_features import measure
from photodesk.media.disk import stamp_of
from photodesk.media.thumbnails import ThumbnailCache
from photodesk.model.capture import EPOCH

FULL_THUMBNAILS = 4000  # The other thumbnails are tiny, to spare the disk.


def jpeg(size, seed, **options):
    """Return a JPEG with detail at every scale, so that it decodes about as slowly as a photo."""
    random, image = np.random.default_rng(seed), Image.new("RGB", (4, 3), "grey")
    for divisor, strength in ((200, 0.7), (24, 0.25), (4, 0.12), (1, 0.06)):
        layer = Image.fromarray(
            random.integers(0, 256, (size[1] // divisor + 1, size[0] // divisor + 1, 3), np.uint8)
        )
        image = Image.blend(image.resize(layer.size, Image.BILINEAR), layer, strength)
    image.resize(size).save(encoded := io.BytesIO(), "JPEG", **options)
    return encoded.getvalue()


def write_photos(folder, count, size=(4000, 3000), first=0):
    """Write copies of a few pictures, with embedded previews.

    A number at the end makes each file different.
    """
    folder.mkdir(parents=True, exist_ok=True)
    stamps = ({36867: f"2024:05:1{n} 10:00:00"} for n in range(4))
    blocks = (
        piexif.dump({"Exif": stamp, "1st": {259: 6}, "thumbnail": jpeg((160, 120), 0)}) for stamp in stamps
    )
    originals = [jpeg(size, n, quality=92, exif=block) for n, block in enumerate(blocks)]
    for number in range(first, first + count):
        (folder / f"{number}.jpg").write_bytes(originals[number % 4] + b"%08d" % number)
    return folder


def build(folder, count):
    """Build a family's library, with 1.8 names a photo and a person for each 250, up to 2,000.

    Its files are empty.
    """
    if (folder / "built").exists():
        return folder / "library"
    shutil.rmtree(folder, ignore_errors=True)
    family, random = (
        simulate_family(photos=count, people=min(max(count // 250, 20), 2000), years=20, with_people=0.9),
        Random(0),
    )
    people_at_event = defaultdict(set)
    for shot in family.shots:
        people_at_event[shot.event].update(shot.people)
    photos, files, names, folders = [], [], [], {}
    for photo, shot in enumerate(family.shots, 1):
        place = folder / "photos" / f"{shot.wall:%Y}" / f"{shot.wall:%m}-{photo // 400}"
        if place not in folders:
            place.mkdir(parents=True)
            folders[place] = len(folders) + 1
        (path := place / f"IMG_{photo}.jpg").touch()
        os.utime(path, (photo, photo))
        seconds, size = (
            (shot.wall - EPOCH).total_seconds(),
            random.choice([(4000, 3000), (4000, 3000), (3000, 4000)]),
        )
        photos.append(
            (
                photo,
                random.randbytes(32),
                *size,
                seconds,
                photo,
                random.getrandbits(63),
                seconds,
                shot.offset,
                *shot.position,
                random.choice([0] * 9 + [4]),
            )
        )
        files.append((folders[place], path.name.encode(), path.name.lower(), photo, stamp_of(path.stat())))
        more = (
            random.sample(
                sorted(people_at_event[shot.event]),
                min(len(people_at_event[shot.event]), random.choice([0, 1, 2])),
            )
            if shot.people
            else ()
        )
        names += [(photo, person + 1) for person in {*shot.people, *more}]
    (folder / "library").mkdir()
    with closing(connect(folder / "library" / "library.db")) as db, transaction(db):
        db.executemany(
            "INSERT INTO people VALUES (?, ?, ?)",
            [(n, name, name.casefold()) for n, name in enumerate(family.names, 1)],
        )
        db.execute("INSERT INTO roots VALUES (1, ?, 'folder')", [bytes(folder / "photos")])
        db.executemany(
            "INSERT INTO folders (id, root, path) VALUES (?, 1, ?)",
            [(n, bytes(path.relative_to(folder / "photos"))) for path, n in folders.items()],
        )
        columns = (
            "id, digest, width, height, shot_at, stem, perceptual_hash, taken, utc_offset, lat, lon, rating"
        )
        db.executemany(
            f"INSERT INTO photos ({columns}, kind, orientation, time_source) VALUES"
            f" ({'?, ' * 12}'photo', 1, 'EXIF')",
            photos,
        )
        db.executemany("INSERT INTO files VALUES (?, ?, ?, ?, 0, ?, '', 0)", files)
        db.executemany("INSERT INTO found_names (photo, person, source) VALUES (?, ?, 'XMP')", names)
    with closing(ThumbnailCache(folder / "library" / "thumbnails.db")) as empty:
        assert len(empty) == 0
    full, tiny = [jpeg((400, 300), n, quality=85) for n in range(20)], jpeg((16, 12), 0, optimize=True)
    with closing(sqlite3.connect(folder / "library" / "thumbnails.db")) as cache, cache:
        cache.executemany(
            "INSERT INTO thumbnails (digest, jpeg) VALUES (?, ?)",
            ((row[1], full[row[0] % 20] if row[0] <= FULL_THUMBNAILS else tiny) for row in photos),
        )
    _, features = measure([Image.open(io.BytesIO(full[0]))])
    image_features.keep(folder / "library", {row[1]: features.tobytes() for row in photos})
    # One scan and one load of the index leave the library as any first use would.
    with Library(folder / "library") as library:
        rescan(library, Job())
        library.call(lambda state: state.index)
    (folder / "built").touch()
    return folder / "library"
