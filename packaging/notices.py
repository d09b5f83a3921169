"""This module writes the bundle's third-party notices from the metadata of the installed packages."""

import platform
import re
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PREFACE = """\
photodesk's own code is under the MIT licence. This bundle also holds the software below.

What the GPL parts mean: pillow-heif brings x265, and PyAV brings an FFmpeg with x264 and x265. These are
under the GNU General Public License, version 2 or later, and pillow-jxl-plugin is under version 3. Beside
them are libraries under the LGPL version 3 and the Apache License 2.0.
So the bundle as a whole may be passed on only under the GPL, version 3 or later.
Whoever passes it on must offer the complete source of photodesk and of those parts, and may add no
restriction. Using it yourself obliges you to nothing. Each part's source is with the project named below.

Qt and PySide6 are used under the LGPL version 3. They are separate files in _internal, which you may replace.
On Linux the bundle also holds system libraries of the computer that built it, under their own licences.

Town names are from GeoNames (CC BY 4.0), time zones from OpenStreetMap (ODbL), and the map from Natural
Earth (public domain). No model is in the bundle.
"""


def needed(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    """Add to `found` every package that this one needs, directly or not, and return it."""
    for each in map(Requirement, metadata.requires(name) or ()):
        if (key := canonicalize_name(each.name)) not in found and (
            not each.marker or each.marker.evaluate({"extra": ""})
        ):
            found[key] = metadata.distribution(key)
            needed(key, found)
    return found


def text() -> str:
    root = Path(__file__).resolve().parent.parent
    parts = [
        PREFACE,
        (root / "LICENSE").read_text("utf-8"),
        f"Python {platform.python_version()}: PSF License, https://www.python.org",
    ]
    for _, package in sorted(needed("photodesk", {}).items()):
        fields = package.metadata
        files = [
            file
            for file in package.files or ()
            if re.match(r"(?i)licen[cs]e|copying|notice|thirdpartynotices", file.name)
            and file.suffix not in (".py", ".pyc")
        ]
        texts = dict.fromkeys(Path(file.locate()).read_text("utf-8", "replace") for file in files)
        about = [
            *(fields.get_all("License-Expression") or fields.get_all("License") or ()),
            *(fields.get_all("Project-URL") or fields.get_all("Home-page") or ()),
        ]
        parts.append("\n".join([f"{package.name} {package.version}", *about, "", *texts]))
    return f"\n{'=' * 78}\n".join(parts)
