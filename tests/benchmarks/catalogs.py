"""This benchmark reads generated catalogs of other programs: python -m tests.benchmarks.catalogs [PHOTOS]"""

import io
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from photodesk.library.core.library import Library
from tests.benchmarks.timing import line, seconds
from tests.files import picture
from tests.libraries import found
from tests.switching.writers import WRITERS, Item

_IN_A_FOLDER = 200


def write_items(folder, count):
    """Write tiny photos. Each has two people, two keywords, an album, a position and a caption."""
    picture(1).save(photo := io.BytesIO(), "JPEG")
    for number in range(count):
        path = folder / str(number // _IN_A_FOLDER) / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(photo.getvalue() + number.to_bytes(4))
        yield Item(
            path,
            datetime(2005, 1, 1) + timedelta(minutes=100 * number),
            people=(f"Ada {number % 7}", f"Ben {number % 500}"),
            keywords=(("Nature", f"Bird {number % 50}"), (f"Word {number % 1000}",)),
            album=(f"Year {number // 5000}", f"Album {number // _IN_A_FOLDER}"),
            title=f"Title {number}" if number % 10 == 0 else None,
            caption=f"Caption {number}",
            position=(38 + number % 100 / 100, -9),
        )


def time_import(library, path):
    command = sys.executable, "-m", "photodesk", "--library", library, "import", "--no-thumbnails", path
    return seconds(subprocess.run, command, check=True, capture_output=True)


def main(count, writers):
    with tempfile.TemporaryDirectory() as scratch:
        items = list(write_items(Path(scratch, "photos"), count))
        floor = time_import(Path(scratch, "floor"), Path(scratch, "photos"))
        line(f"{count:,} files alone", f"{floor:.1f} s")
        for write in writers:
            program = write.__name__.removeprefix("write_")
            catalog, folder = write(Path(scratch, program), items), Path(scratch, f"{program} library")
            taken, again = time_import(folder, catalog), time_import(folder, catalog)
            with Library(folder) as library:
                assert len(found(library, '"Ada 0"')) >= count // 7
            line(program, f"{taken - floor:.1f} s beyond the files; adding it again takes {again:.1f} s")


if __name__ == "__main__":
    count, *programs = sys.argv[1:] or [100_000]
    main(int(count), [each for each in WRITERS if not programs or each.__name__.endswith(tuple(programs))])
