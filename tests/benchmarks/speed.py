"""This script measures every speed figure, on simulated libraries and generated camera photos.

It needs Linux, and a display or xvfb-run.

python -m tests.benchmarks.speed [--sizes 50000 1000000] [--minutes 10] [--keep DIR]
"""

import compileall
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.imports.importing import rescan
from tests.benchmarks.analysed import build_analysed
from tests.benchmarks.building import write_photos
from tests.benchmarks.timing import beside, line, seconds, spread

CAMERA_PHOTOS = 300


def photodesk(library, *arguments):
    command = [sys.executable, "-m", "photodesk", "--library", library, *arguments]
    return seconds(subprocess.run, command, check=True, capture_output=True)


def part(name, *arguments):
    """Run one benchmark in a new process. With -m, each decoder process would import the benchmark and Qt."""
    code = f"import sys; from tests.benchmarks.window import {name}; {name}(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", code, *map(str, arguments)], check=True)


def launch(library):
    def once():
        start = time.time()
        return (
            float(
                subprocess.check_output(
                    [sys.executable, "-m", "tests.benchmarks.launch", library], stderr=subprocess.DEVNULL
                )
            )
            - start
        )

    line("Launch to thumbnails on screen, median of 3", f"{np.median([once() for _ in range(3)]):.2f} s")


def decoding(folder):
    def thumbnail(path):
        image = Image.open(path)
        image.draft("RGB", (320, 240))
        image.thumbnail((320, 320), reducing_gap=None)
        image.save(io.BytesIO(), "JPEG")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return seconds(lambda: list(pool.map(thumbnail, folder.iterdir())))


def bare_walk(folder):
    return sum(bare_walk(entry) if entry.is_dir() else bool(entry.stat()) for entry in os.scandir(folder))


def small(scratch, camera):
    print(f"\n| {CAMERA_PHOTOS} photos of 12 megapixels | |\n|---|---|")
    floor = decoding(camera)
    line(
        "Import with thumbnails, beside decoding alone",
        beside(photodesk(scratch / "whole", "import", camera), floor),
    )
    line(
        "Every photo listed and nameable",
        beside(photodesk(scratch / "lazy", "import", "--no-thumbnails", camera), floor),
    )
    part("drop", scratch / "dropped", camera)
    launch(scratch / "whole")
    few, many = (
        photodesk(scratch / f"library{n}", "import", write_photos(scratch / f"tiny{n}", n, (320, 240)))
        for n in (500, 5000)
    )
    line("5,000 small files, beside 500", beside(many, few))


def large(scratch, kept, size, camera, minutes):
    library = shutil.copytree(build_analysed(kept / str(size), size), scratch / str(size))
    print(f"\n| A library of {size:,} photos | |\n|---|---|")
    launch(library)
    with Library(library) as opened:
        events = opened.call(lambda state: state.index.events.ids)
        some = np.random.default_rng(0).choice(events, 9)
        times = [photodesk(library, "suggest", f"event:{event}") for event in some]
        line("`suggest` for one of nine events, from the command line", spread(times, 100))
        walk = min(seconds(bare_walk, kept / str(size) / "photos") for _ in range(2))
        line("Rescan of unchanged files, beside a bare walk", beside(seconds(rescan, opened, Job()), walk))
    part("use", library, camera, minutes)
    shutil.rmtree(library)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sizes",
        type=int,
        nargs="*",
        default=[0, 50_000, 1_000_000],
        help="0 is the import of camera photos",
    )
    parser.add_argument("--minutes", type=float, default=10, help="of use, for the memory")
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the built libraries stay for the next run"
    )
    options = parser.parse_args()
    # The source is compiled first, as an install does. Under PYTHONDONTWRITEBYTECODE, every start would
    # otherwise time the compiler.
    compileall.compile_dir(Path(__file__).parents[2] / "photodesk", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # The OpenBLAS setting is the one that __main__ makes.
        os.environ |= {"XDG_CONFIG_HOME": name, "OPENBLAS_THREAD_TIMEOUT": "4"}
        camera = write_photos(scratch / "camera", CAMERA_PHOTOS)
        for size in options.sizes:
            large(
                scratch, options.keep or scratch / "built", size, camera, options.minutes
            ) if size else small(scratch, camera)
