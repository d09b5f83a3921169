"""This benchmark imports copies of single files, beside the least decoding that gives each a thumbnail.

python -m tests.benchmarks.kinds FILE...

Give it HEIC, RAW and video files. It ends with 30,000 tiny JPEGs.
"""

import io
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import pillow_heif
import rawpy
from PIL import Image

from photodesk.media.decoding.formats import RAW_SUFFIXES
from photodesk.model.photo import VIDEO_SUFFIXES
from tests.benchmarks.speed import photodesk
from tests.benchmarks.timing import beside, line, seconds
from tests.files import write_photo

FLOOR_SECONDS = 4  # There are enough copies for the floor to take about this long.
TINY_FILES = 30_000
pillow_heif.register_heif_opener()


def thumbnail(path):
    if path.suffix.lower() in VIDEO_SUFFIXES:
        with av.open(path) as clip:
            frame = next(clip.decode(video=0))
            image = frame.to_image(width=320, height=320 * frame.height // frame.width)
    elif path.suffix.lower() in RAW_SUFFIXES:
        with rawpy.imread(str(path)) as raw:
            preview = raw.extract_thumb().data
        image = Image.open(io.BytesIO(preview)) if isinstance(preview, bytes) else Image.fromarray(preview)
    else:
        image = Image.open(path)
    image.draft("RGB", tuple(side * 320 // max(image.size) for side in image.size))
    image.thumbnail((320, 320), reducing_gap=None)
    image.convert("RGB").save(io.BytesIO(), "JPEG")


def copies(source, folder, count):
    """Each copy ends in a numbered box of padding, which all of these formats pass over."""
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}{source.suffix}").write_bytes(
            source.read_bytes() + b"\0\0\0\x10free%08d" % number
        )
    os.sync()
    return list(folder.iterdir())


def one_kind(source, scratch):
    count = min(
        round(FLOOR_SECONDS * os.cpu_count() / min(seconds(thumbnail, source) for _ in range(3))), 2000
    )
    paths = copies(source, scratch / "photos", count)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        floor = seconds(lambda: list(pool.map(thumbnail, paths)))
    taken = photodesk(scratch / "library", "import", scratch / "photos")
    line(f"{count} of {source.name}", f"{beside(taken, floor)}; {taken / count * 1000:.0f} ms each")


def tiny_files(scratch):
    for number in range(TINY_FILES):
        taken = time.strftime("%Y:%m:%d %H:%M:%S", time.gmtime(1.2e9 + 9000 * number))
        image = Image.frombytes("RGB", (64, 48), os.urandom(64 * 48 * 3))
        write_photo(scratch / "photos" / str(number // 300) / f"{number}.jpg", taken, image=image)
    line(
        f"{TINY_FILES:,} tiny JPEGs", f"{photodesk(scratch / 'library', 'import', scratch / 'photos'):.1f} s"
    )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            one_kind(Path(name), Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        tiny_files(Path(folder))
