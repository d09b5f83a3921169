"""A file's name shows which other files belong to the same shot, and whether it is an edit."""

import re
import zlib
from pathlib import Path

from photodesk.media.shot_names import shot_name
from photodesk.media.sources import registry

_FROM_SOURCES = "|".join(map(re.escape, registry.edit_suffixes()))
_EDIT = re.compile(rf"({_FROM_SOURCES}|[-_ ]edit(ed)?(-\d+)?| ?\(edited\)|_v\d+|~\d)$")


def stem_of(path: Path, dated: bool) -> tuple[int, bool]:
    """Return a number that the files of one shot and its edits share, and whether this one is an edit."""
    stem = shot_name(path.name)
    base = re.sub(r"^img_e(?=\d)", "img_", _EDIT.sub("", stem))
    # Without a capture time, only the folder can tell unrelated files of one name apart.
    text = base if dated else f"{path.parent}/{base}"
    return zlib.crc32(text.encode(errors="replace")), base != stem
