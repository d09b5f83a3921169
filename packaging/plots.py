"""Draw the manual's plots: photodesk evaluate ... --json | python packaging/plots.py KEY..."""

import json
import sys
from pathlib import Path

from photodesk.lab.figure import Figure
from photodesk.lab.report_files import plot

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"

if __name__ == "__main__":
    for figure in (Figure(**json.loads(line)) for line in sys.stdin):
        if figure.key in sys.argv[1:]:
            (FOLDER / f"{figure.key}.svg").write_bytes(plot(figure))
