"""These benchmarks measure face recognition on real photos. PHOTODESK_MODELS names the models.

python -m tests.benchmarks.faces compare PHOTOS NAMES.csv    context, faces and both, and the analysis' speed
python -m tests.benchmarks.faces keys PORTRAITS ALBUMS.csv   keys per name, with portraits pasted into albums
"""

import multiprocessing
import sys
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from photodesk.demo.family import made_up_names
from photodesk.lab.tables import read_collections
from photodesk.library.analysis import models, running
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.imports.importing import import_paths
from photodesk.library.naming.face_groups import FaceGroups
from photodesk.library.suggestions import suggesting
from photodesk.media.decoding.pictures import decode
from photodesk.model.capture import wall_time
from photodesk.model.query import term_text
from photodesk.vision.face_model import FaceModel
from photodesk.vision.faces import FaceFinder
from tests.benchmarks.timing import beside, line, seconds
from tests.files import write_photo
from tests.libraries import found, names

ROOM = 63  # This many faces fit on a screen of 1440 by 900.
COLUMNS = 9


def bare(path):
    """Do only the work that no program could leave out: decoding, detecting and embedding."""
    rgb, finder = np.asarray(decode(path, 1920)), bare_finder()
    return [finder.embed(finder.align(rgb, face[4:14].reshape(5, 2))) for face in finder.detect(rgb)]


@cache
def bare_finder():
    return FaceFinder(FaceModel.read(models.ready("faces")))


def compare(library, photos, table):
    import_paths(library, [photos], Job())
    with multiprocessing.get_context("spawn").Pool() as pool:
        floor = seconds(pool.map, bare, list(photos.iterdir()), 4)
    line(
        "Analysis, beside bare decoding and inference",
        beside(seconds(running.analyze, library, ["faces"], Job()), floor),
    )
    [rows] = read_collections(table).values()
    truth = {
        found(library, term_text("path", str(photos / row.photo)))[0]: set(row.people)
        for row in rows
        if row.people
    }
    pairs, results = [(photo, name) for photo in truth for name in sorted(truth[photo])], defaultdict(list)
    for seed in range(10):
        known = Random(seed).sample(pairs, len(pairs) // 5)
        for photo, name in known:
            library.call(naming.tag, [photo], name)
        missing = {
            photo: left for photo in truth if (left := {n for n in truth[photo] if (photo, n) not in known})
        }
        for method in ("context", "faces", "best"):
            offers = zip(
                missing.values(), library.call(suggesting.suggest, list(missing), 1, method), strict=True
            )
            results[method] += [bool(offer) and offer[0].name in left for left, offer in offers]
        while library.call(OpenLibrary.undo):
            pass
    line(
        f"First name right, a fifth of {len(pairs)} names known",
        {name: round(float(np.mean(hits)), 3) for name, hits in results.items()},
    )


def keys(library, portraits, table):
    """Count the keys that naming takes.

    Each face is used once. The user crosses out every wrong face, with the arrows that lead to it.
    """
    rows = next(rows for rows in read_collections(table).values() if 700 < len(rows) < 900)
    ranked = [name for name, _ in Counter(name for row in rows for name in row.people).most_common()]
    pools = {
        name: sorted(folder.iterdir())
        for name, folder in zip(ranked, sorted(portraits.iterdir()), strict=False)
    }
    called, truth, folder = (
        dict(zip(pools, made_up_names(len(pools)), strict=True)),
        {},
        library.folder / "photos",
    )
    for number, row in enumerate(rows):
        canvas = Image.new("RGB", (800, 600), (number % 256, number // 256 * 40, 90))
        for slot, name in enumerate([name for name in row.people if pools.get(name)][:12]):
            canvas.paste(Image.open(pools[name].pop()), (slot % 4 * 200 + 10, slot // 4 * 200))
            truth[number + 1, slot] = called[name]
        write_photo(folder / f"{number:04}.jpg", f"{wall_time(row.taken):%Y:%m:%d %H:%M:%S}", image=canvas)
    import_paths(library, [folder], Job(), thumbnails=False)
    running.analyze(library, ["faces"], Job())

    def who(cell):
        """Return who the cell shows. Only the face in the middle of a portrait is that portrait's person."""
        x, y = (cell.box.left + cell.box.right) * 400, (cell.box.top + cell.box.bottom) * 300
        return (
            truth.get((cell.photo, int(x // 200 + y // 200 * 4)))
            if abs(x % 200 - 100) < 30 and abs(y % 200 - 100) < 35
            else None
        )

    review, pressed, spelling, spelled = FaceGroups(), 1, 0, set()
    while cells := (screen := library.call(review.screenful, ROOM)).cells:
        name, cursor = Counter(map(who, cells)).most_common(1)[0][0], 0
        for at in (at for at, cell in enumerate(cells) if who(cell) != name):
            pressed, cursor = (
                pressed + abs(at // COLUMNS - cursor // COLUMNS) + abs(at % COLUMNS - cursor % COLUMNS) + 1,
                at + 1,
            )
        kept, dropped = ([cell for cell in cells if (who(cell) == name) == side] for side in (True, False))
        if name is None:
            library.call(review.ignore, kept, dropped)
        else:
            library.call(review.confirm, kept, dropped, library.call(naming.person_exactly, name))
        listed = name is None or name in [choice.name for choice in screen.names]
        spelling += 0 if listed or name in spelled else 2 + len(name)
        pressed += 1 if listed else 2 + (2 if name in spelled else len(name))
        spelled.add(name)
    named = sum(map(len, names(library)))
    line(
        "Keys per name in groups", f"{pressed / named:.3f}: {pressed} keys for {named}  of {len(truth)} faces"
    )
    line("Without each person's first spelling", f"{(pressed - spelling) / named:.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch)) as opened:
        {"compare": compare, "keys": keys}[sys.argv[1]](
            opened, *(Path(each).resolve() for each in sys.argv[2:])
        )
