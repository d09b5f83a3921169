"""What a file's name says about its relatives."""

import re
import zlib
from pathlib import Path

from photodesk.media.organizers.takeout import EDITED_SUFFIXES, key

_EDIT = re.compile(rf"({'|'.join(EDITED_SUFFIXES)}|[-_ ]edit(ed)?(-\d+)?| ?\(edited\)|_v\d+|~\d)$")


def stem_of(path: Path, dated: bool) -> tuple[int, bool]:
    """A number that the files of one shot and its edits share, and whether this one is an edit."""
    stem = key(path.stem).removesuffix("_hevc")
    base = re.sub(r"^img_e(?=\d)", "img_", _EDIT.sub("", stem))
    # With no time to tell namesakes apart, the folder must.
    text = base if dated else f"{path.parent}/{base}"
    return zlib.crc32(text.encode(errors="replace")), base != stem
