"""How long an edit keeps the next suggestion waiting: python -m tests.benchmarks.edits [--keep DIR]

Each edit is of a random photo, or of its event, in a simulated library with faces and scenes. A time runs
from submitting the edit until the suggestions for the next photo are back, so it includes the write to disk
and all regrouping.
"""

import os
import shutil
import tempfile
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np

from photodesk.library.analysis.scenes import scenes
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import (
    adjusting,
    albums,
    events,
    faces,
    naming,
    organizing,
    positions,
    rating,
    times,
)
from photodesk.library.imports.importing import import_paths
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.naming.naming_path import NamingPath
from photodesk.library.naming.review import Answer, Room
from photodesk.library.queries.head_start import warm_up
from photodesk.library.queries.to_name import to_name
from photodesk.library.suggestions import suggesting
from photodesk.model.capture import DAY
from photodesk.model.errors import PhotodeskError
from photodesk.model.face import Face
from photodesk.model.photo import Box, Position
from tests.benchmarks.analysed import build_analysed
from tests.benchmarks.building import write_photos
from tests.benchmarks.speed import decoding
from tests.benchmarks.timing import line, seconds, spread

ROUNDS = 20
FIRST_FACE = Box(0, 0.2, 0.09, 0.32)
EDITS = {
    "Name": (naming.tag, "Ada"),
    "Reject a name": (naming.reject, 1),
    "Mark everyone as named": (naming.finish,),
    "Name a face": (lambda state, photos: faces.name_face(state, photos[0], FIRST_FACE, 7),),
    "Ignore a face": (
        lambda state, photos: faces.answer_guesses(state, strangers=[Face(photos[0], FIRST_FACE)]),
    ),
    "Write a caption": (organizing.set_caption, "At the lake"),
    "Rotate": (adjusting.rotate, 1),
    "Rate": (rating.rate, 4),
    "Add to an album": (albums.set_in_album, "Best", True),
    "Hide": (organizing.toggle_hidden,),
    "Remove": (organizing.toggle_removed,),
    "Shift the time": (times.shift, 400 * DAY),
    "Set the position": (positions.set_position, Position(48.858, 2.295)),
    "Name the place": (events.name_place, "Home"),
    "Title the event": (events.rename_event, "Party"),
    "Split the event": (events.split_event,),
    "Merge two events": (events.merge_events,),
}


def until_suggested(library, photo, *operation):
    def both():
        library.call(*operation)
        library.call(suggesting.suggest, [photo])

    return seconds(both)


def edits(library, size):
    random = Random(0)
    alone = [seconds(library.call, suggesting.suggest, [random.randint(1, size)]) for _ in range(ROUNDS)]
    line("Floor: a suggestion with no edit before it", spread(alone, 90))
    for name, (edit, *arguments) in EDITS.items():
        done, undone = [], []
        while len(done) < ROUNDS:
            photo = random.randrange(1, size)
            # Some edits are refused, such as naming the place of a photo without a position.
            with suppress(PhotodeskError):
                done.append(until_suggested(library, photo + 1, edit, [photo], *arguments))
                undone.append(until_suggested(library, photo + 1, OpenLibrary.undo))
        line(f"{name}; its undo", f"{spread(done, 90)}; {spread(undone, 90)}")


def reviews(library):
    """Time each step of the naming path, from the answer to the next screenful."""
    path, taken = NamingPath(), []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        screen = library.call(path.screenful, Room(70, 24))
        if screen.cells:
            sides = ([cell for cell in screen.cells if cell.chosen == side] for side in (True, False))
            command = screen.review.confirm if screen.verb else screen.review.ignore
            library.call(command, Answer(*sides, screen.cells[0]))
        taken.append(time.perf_counter() - start)
    line("A step of the naming path", spread(taken, 90))
    line("What is left to name", f"{seconds(library.call, to_name) * 1000:.0f} ms")
    people = range(1, 6)
    line(
        "A person's likely photos",
        spread([seconds(library.call, suggesting.presence_probabilities, p) for p in people], 100),
    )


def additions(library, scratch):
    def add(folder):
        import_paths(library, [folder], Job())
        library.call(suggesting.suggest, [1])

    folders = [write_photos(scratch / f"more {n}", 100, first=100 * n) for n in range(6)]
    # The first import also starts the decoder processes.
    taken, floor = np.array([(seconds(add, folder), decoding(folder)) for folder in folders][1:]).T
    beyond = np.median(taken - floor) * 1000
    line(
        "Add 100 camera photos, median of 5",
        f"{beyond:.0f} ms beyond the {np.median(floor):.2f} s of decoding",
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the built library stays for the next run"
    )
    options = parser.parse_args()
    os.environ["OPENBLAS_THREAD_TIMEOUT"] = "4"  # The program's __main__ sets this too.
    with tempfile.TemporaryDirectory() as name:
        built = build_analysed((options.keep or Path(name) / "built") / str(options.size), options.size)
        with Library(shutil.copytree(built, Path(name) / "library")) as opened:
            opened.backs_up_at_close = False
            print(f"| A simulated library of {options.size:,} photos | |\n|---|---|")
            line(
                "Build the index afresh",
                f"{seconds(opened.call, lambda state: LibraryIndex(state.db)):.1f} s",
            )
            opened.call(scenes)
            warm_up(opened)
            line("Work out who the faces are", f"{seconds(opened.call, suggesting.suggest, [1]):.1f} s")
            edits(opened, options.size)
            reviews(opened)
            additions(opened, Path(name))
