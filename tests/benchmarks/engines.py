"""These benchmarks time faces, summaries and scenes on simulated data: python -m tests.benchmarks.engines"""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from photodesk.catalog.photos import digests
from photodesk.engine.faces.beliefs import believe
from photodesk.engine.faces.clustering import Groups, extend
from photodesk.engine.faces.evidence import Faces, Links, UserFacts
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.summary.choosing import Picks, Weights, fill
from photodesk.engine.summary.pool import Pool
from photodesk.library.analysis import image_features
from photodesk.library.analysis.scenes import scan
from photodesk.library.core.library import Library
from photodesk.library.queries.views import STACKED
from photodesk.library.summaries import showing
from photodesk.library.summaries.summary import Summary, SummaryOptions
from photodesk.library.summaries.traits import gather
from photodesk.media.decoding.image_features import IMAGE_FEATURES
from photodesk.model.arrays import distinct, unit
from tests.benchmarks.analysed import add_scenes
from tests.benchmarks.building import build
from tests.benchmarks.timing import beside, line, megabytes, seconds, spread


def face_groups(count=200_000):
    """Cluster 2,000 people who come and go. A quarter of the faces are strangers, and a fifth are poor."""
    random = np.random.default_rng(0)
    person = np.where(random.random(count) < 0.5, random.integers(20, size=count), np.arange(count) // 100)
    vectors = random.standard_normal((2000, 128), np.float32)[person]
    vectors[random.random(count) <= 0.25] = 0
    vectors = unit(vectors + 0.75 * random.standard_normal((count, 128), np.float32)).astype(np.float16)
    quality, photo, start = (
        np.where(random.random(count) < 0.2, 0.3, 1),
        np.arange(count) // 2,
        time.perf_counter(),
    )
    groups = extend(Groups.none(), vectors[:-500], quality[:-500], photo[:-500], 0.363, lambda done: None)
    taken, some = time.perf_counter() - start, vectors[:20_000].astype(np.float32)
    floor = seconds(lambda: [len(some[at : at + 500] @ some.T) for at in range(0, 20_000, 500)]) * 100
    line(
        f"Grouping {count:,} faces",
        f"{taken:.0f} s and {megabytes('VmHWM')} MB; all pairs' products alone would take {floor:.0f} s",
    )
    line(
        "500 more faces",
        f"{seconds(extend, groups, vectors, quality, photo, 0.363, lambda done: None):.1f} s",
    )
    rows, named = photo[:-500], random.random(count - 500) < 0.1
    faces = Faces(
        rows,
        groups.of_face,
        groups.fit,
        quality[:-500],
        np.ones((len(rows), 24), np.uint8),
        np.full(len(rows), -1),
    )
    names, none, everywhere = (
        distinct(pack(rows[named], person[:-500][named])),
        rows[:0],
        np.ones(count // 2, bool),
    )
    rank, starts = np.arange(count // 2), np.arange(-40, count // 2, 40).clip(0)
    bounds = starts, np.append(0, starts[1:] + 40)
    facts = UserFacts(names, none, none, ~everywhere, rank // 40, everywhere, rank, bounds)
    line(
        "Working out who they are, in the background",
        f"{seconds(believe, faces, Links.between(groups), facts):.1f} s",
    )


def summaries(scratch):
    with Library(build(scratch / "summaries", 100_000)) as library:
        random, ids = np.random.default_rng(0), library.call(lambda state: state.index.photos.ids)
        pixels = np.zeros(len(ids), IMAGE_FEATURES)
        for name in IMAGE_FEATURES.names[1:]:
            pixels[name] = random.random(pixels[name].shape)
        image_features.keep(
            library.folder,
            {
                digest: pixels[photo - 1 : photo]
                for digest, photo in library.call(lambda s: digests(s.db)).items()
            },
        )
        start = time.perf_counter()
        traits = library.call(gather, np.arange(len(ids))).traits
        gathering, floor = (
            time.perf_counter() - start,
            seconds(lambda: [traits.vector @ row for row in traits.vector[:100]]),
        )
        line(
            "Picking 100 of 100,000, beside 100 passes over their vectors",
            beside(seconds(lambda: fill(Picks(Pool(traits)), 100)), floor),
        )
        line("Reading their traits from the library first", f"{gathering:.2f} s")
        summary, times = library.call(Summary, ids[:5000], 100), []
        for step in range(20):
            summary.options = SummaryOptions(100, Weights(1 + step))
            times.append(seconds(library.call, partial(showing.summary_view, summary, False), STACKED))
        line("A slider, with 100 of 5,000", spread(times, 100))


def scene_search(scratch, count=500_000):
    random, store = np.random.default_rng(0), add_scenes(scratch, np.arange(count))
    wanted, before = random.standard_normal((2, 768), np.float32), megabytes()
    taken, floor = (
        np.median([seconds(task) for _ in range(5)])
        for task in (
            partial(scan, store, wanted, count),
            lambda: [b["vector"].max() for b in store.blocks()],
        )
    )
    line(
        f"Searching {count:,} scene embeddings, beside reading them",
        f"{beside(taken, floor)}; {megabytes() - before} MB more memory",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scene_search(Path(name))
        face_groups()
        summaries(Path(name))
