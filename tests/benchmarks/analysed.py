"""Simulated results of face and scene analysis, for a library that `building` has made."""

import numpy as np

from photodesk.catalog import people
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.database import transaction
from photodesk.engine.faces.clustering import LINKS, Groups
from photodesk.engine.faces.similarity import Scale
from photodesk.engine.faces.tracks import Tracks
from photodesk.engine.names.sparse_counts import pack
from photodesk.library.analysis.face_graph import FaceGraph
from photodesk.library.analysis.scenes import prompts
from photodesk.library.core.library import Library
from photodesk.library.queries.to_name import to_name
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import ranks_within, unit
from photodesk.vision.faces import record_type
from tests.benchmarks.building import build, jpeg

_BLOCK = 20_000


def build_analysed(folder, count):
    """Build a library with faces and scenes, or return the one that is there."""
    built = build(folder, count)
    if not (folder / "analysed").exists():
        with Library(built) as library:
            library.call(add_faces)
            library.call(lambda state: add_scenes(built, state.index.columns.key))
            # These leave the library as any first use would.
            library.call(suggesting.suggest, [1])
            library.call(to_name)
        (folder / "analysed").touch()
    return built


def add_faces(state):
    """Give seven in ten names a face, of which a third have the name's box. A group is a person in a year."""
    random, index = np.random.default_rng(0), state.index
    photos, persons = people.confirmed(state.db)
    shown = random.random(len(photos)) < 0.7
    photos, persons = photos[shown], persons[shown]
    rows = index.photos.rows(photos)
    left = ranks_within(rows, random.random(len(rows))) % 10 / 10
    boxes = np.column_stack([left, np.full(len(rows), 0.2), left + 0.09, np.full(len(rows), 0.32)])
    store, crop = AnalysisStore(state.folder, "faces"), jpeg((128, 128), 0)
    store.begin({"model": "simulated", "threshold": 0.363}, record_type(128))
    for start in range(0, len(rows), _BLOCK):
        some = slice(start, start + _BLOCK)
        records = np.zeros(len(rows[some]), store.type)
        records["key"], records["box"] = index.columns.key[rows[some]], boxes[some]
        records["score"], records["pixels"], records["sharpness"], records["distinct"] = 0.9, 80, 0.5, 1
        records["vector"] = unit(random.standard_normal(records["vector"].shape, np.float32))
        records["clothes"] = random.integers(0, 90, records["clothes"].shape)
        # All share one crop, to spare the disk.
        records["length"] = len(crop)
        store.append(records)
    (state.folder / "findings/faces/attachments").write_bytes(crop)
    years = np.nan_to_num(index.photos.wall[rows] // 3e7).astype(int)
    keys, of_face = np.unique(pack(persons, years), return_inverse=True)
    # Each face is linked to its own group and the next two, and is tracked to the person's next face.
    near, similarity = np.full((len(rows), LINKS), -1), np.zeros((len(rows), LINKS), np.float16)
    near[:, :3] = (of_face[:, None] + np.arange(3)) % len(keys)
    similarity[:, :3] = random.normal((2, -1, -2), 0.5, (len(rows), 3))
    order = np.lexsort((rows, of_face))
    tracks = Tracks(order[:-1], order[1:], np.full(len(rows) - 1, 3.0)).only(np.diff(rows[order]) < 8)
    hair = np.zeros((len(rows), 1), np.uint8)
    FaceGraph(Groups(of_face, near, similarity), tracks, hair, Scale(0.45, 0.1), len(rows)).save(store)
    boxed = random.random(len(rows)) < 1 / 3
    with transaction(state.db):
        state.db.executemany(
            "UPDATE found_names SET box_left = ?, box_top = ?, box_right = ?, box_bottom = ?"
            " WHERE photo = ? AND person = ?",
            zip(*boxes[boxed].T.tolist(), photos[boxed].tolist(), persons[boxed].tolist(), strict=True),
        )
    return len(rows)


def add_scenes(folder, keys):
    random, store = np.random.default_rng(0), AnalysisStore(folder, "scenes")
    fields = np.dtype([("key", "<i8"), ("step", "<f4"), ("vector", "i1", (768,))])
    store.begin({"model": "simulated", "scale": 100, "bias": -10}, fields)
    for start in range(0, len(keys), _BLOCK):
        records = np.zeros(len(keys[start : start + _BLOCK]), fields)
        records["key"], records["step"] = keys[start : start + _BLOCK], 1 / 2000
        records["vector"] = random.integers(-127, 128, records["vector"].shape, np.int8)
        store.append(records)
    texts = [text for section in prompts().values() for some in section.values() for text in some]
    store.save(
        "prompts", {"texts": texts, "vectors": unit(random.standard_normal((len(texts), 768), np.float32))}
    )
    return store
