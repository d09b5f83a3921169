"""These benchmarks time faces, summaries and scenes on simulated data: python -m tests.benchmarks.engines"""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from photodesk.catalog.photos import digests
from photodesk.engine.faces.clustering import Groups, extend
from photodesk.engine.faces.similarity import Scale
from photodesk.engine.faces.tracks import Appearances, find_tracks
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
from photodesk.model.arrays import unit
from tests.benchmarks.analysed import add_scenes
from tests.benchmarks.building import build
from tests.benchmarks.timing import beside, line, megabytes, seconds, spread


def face_groups(count=200_000):
    """Cluster 2,000 people who come and go. A quarter of the faces are strangers, and a fifth are poor."""
    random, scale = np.random.default_rng(0), Scale(merge=0.45, spread=0.09)
    person = np.where(random.random(count) < 0.5, random.integers(20, size=count), np.arange(count) // 100)
    vectors = random.standard_normal((2000, 128), np.float32)[person]
    vectors[random.random(count) <= 0.25] = 0
    vectors = unit(vectors + 0.75 * random.standard_normal((count, 128), np.float32)).astype(np.float16)
    quality, photo = np.where(random.random(count) < 0.2, 0.2, 1), np.arange(count) // 2
    start = time.perf_counter()
    groups = extend(Groups.none(), vectors[:-500], quality[:-500], photo[:-500], scale, lambda: None)
    taken, some = time.perf_counter() - start, vectors[:20_000].astype(np.float32)
    floor = seconds(lambda: [len(some[at : at + 500] @ some.T) for at in range(0, 20_000, 500)]) * 100
    line(
        f"Grouping {count:,} faces",
        f"{taken:.0f} s and {megabytes('VmHWM')} MB; all pairs' products alone would take {floor:.0f} s",
    )
    line("500 more faces", f"{seconds(extend, groups, vectors, quality, photo, scale, lambda: None):.1f} s")
    corners, colours = random.random((count, 2)) * 0.9, random.integers(0, 90, (count, 24), np.uint8)
    seen = Appearances(
        photo, photo // 40, np.hstack([corners, corners + 0.1]), quality, vectors, colours, colours
    )
    line("Tracking them", f"{seconds(find_tracks, seen, np.arange(count), scale):.0f} s")


def summaries(scratch):
    with Library(build(scratch / "summaries", 100_000)) as library:
        random, ids = np.random.default_rng(0), library.call(lambda state: state.index.photos.ids)
        pixels = np.zeros(len(ids), IMAGE_FEATURES)
        for name in IMAGE_FEATURES.names[1:]:
            pixels[name] = random.random(pixels[name].shape)
        image_features.keep(
            library.folder,
            {
                digest: pixels[photo - 1].tobytes()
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
