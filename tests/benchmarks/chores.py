"""This benchmark times the other things that a user waits for, in simulated libraries of two sizes.

python -m tests.benchmarks.chores FOLDER [--sizes 500 50000]

The folder has real JPEG, HEIC and RAW files, which are added to each library. It needs a display.
"""

import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.benchmarks.analysed import build_analysed
from tests.benchmarks.speed import part, photodesk
from tests.benchmarks.timing import line


def commands(library, real, scratch):
    query = f'path:"{real}"'
    chores = {
        "Listing every photo as JSON": ("list", "--json"),
        "Duplicates": ("list", "is:duplicate"),
        "The best 20 of all": ("summarize", "--size", "20"),
        "Exporting the real photos as they are": ("export", query, scratch / "copies"),
        "The same at 2,048 pixels": ("export", "--size", "2048", query, scratch / "small"),
        "As a web page": ("export", "--as", "page", query, scratch / "page.html"),
        "As a book": ("export", "--as", "book", query, scratch / "book.pdf"),
        "As a movie": ("export", "--as", "movie", query, scratch / "movie.mp4"),
        "Naming someone in every simulated photo": ("tag", "Zed", f"-{query}"),
        "Writing all of their sidecars": ("sync",),
        "A rescan after that": ("rescan",),
        "`check`": ("check",),
        "`backup`": ("backup", scratch / "backup"),
    }
    for name, arguments in chores.items():
        line(name, f"{photodesk(library, *arguments):.2f} s")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="*", default=[500, 50_000])
    options = parser.parse_args()
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as name:
            os.environ["XDG_CONFIG_HOME"] = name
            library = build_analysed(Path(name, "built"), size)
            photodesk(library, "import", options.folder)
            print(f"\n| {size:,} photos | |\n|---|---|")
            part("pages", library, options.folder.resolve())
            commands(library, options.folder.resolve(), Path(name))
