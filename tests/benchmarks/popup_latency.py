"""From a number key to the popup's next list, on a simulated family, beside a bare durable commit.

Run: python -m tests.benchmarks.popup_latency [PHOTOS]
"""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from photodesk.engine.family import simulate_family
from photodesk.library import suggesting
from photodesk.library.core import Library
from photodesk.library.prompt import Prompt
from tests.libraries import fill_with_family, found


def milliseconds(task, *arguments):
    start = time.perf_counter()
    task(*arguments)
    return 1000 * (time.perf_counter() - start)


def main(photos):
    times = {"open on a photo": [], "pick a name": [], "floor: one SQLite commit": []}
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch)) as library:
        fill_with_family(library, simulate_family(photos=photos, years=max(photos // 3000, 2)))
        library.call(suggesting.warm_up)
        prompt = Prompt()
        with closing(sqlite3.connect(Path(scratch, "floor.db"), isolation_level=None)) as floor:
            floor.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
            for photo in np.random.default_rng(0).choice(found(library), 300).tolist():
                times["open on a photo"].append(milliseconds(library.call, prompt.show, [photo]))
                times["pick a name"].append(milliseconds(library.call, prompt.pick, 1))
                times["floor: one SQLite commit"].append(
                    milliseconds(floor.execute, "INSERT INTO t VALUES (1)")
                )
    for name, each in times.items():
        print(
            f"{name:26} median {np.median(each):5.1f} ms, 99th percentile {np.percentile(each, 99):5.1f} ms"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5947)
