"""This compares context, faces and both on real photos, and times the analysis.

python -m tests.benchmarks.faces PHOTOS NAMES.csv, with PHOTODESK_MODELS naming the models
"""

import multiprocessing
import sys
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from photodesk.lab.tables import read_collections
from photodesk.library.analysis import models, running
from photodesk.library.analysis.reading import SIDES
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.imports.importing import import_paths
from photodesk.library.suggestions import suggesting
from photodesk.media.decoding.pictures import decode_roughly
from photodesk.model.query import term_text
from photodesk.vision.face_model import FaceModel
from photodesk.vision.faces import FaceFinder
from tests.benchmarks.timing import beside, line, seconds
from tests.libraries import found


def bare(path):
    """Do only the work that no program could leave out: decoding, detecting and embedding."""
    rgb, finder = np.asarray(decode_roughly(path, *SIDES["faces"])), bare_finder()
    return [finder.describe(finder.align(rgb, face[4:14].reshape(5, 2))) for face in finder.detect(rgb)]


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch)) as opened:
        compare(opened, *(Path(each).resolve() for each in sys.argv[1:]))
