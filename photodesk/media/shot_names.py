"""Phones and downloads give the files of one shot names that differ in more than their suffixes."""

import re

from photodesk.media.companions import name_key
from photodesk.media.decoding.formats import MEDIA_SUFFIXES

# A Pixel adds marks such as '.MP', '.NIGHT' or '.RAW-01.COVER' after its time stamp.
_PIXEL = re.compile(r"(pxl_\d{8}_\d{9})\.[\w.-]+?(\(\d+\)|~\d+|-[^\W\d][^.]*)?")


def shot_name(file_name: str) -> str:
    """Return the part of a file's name that the other files of its shot share, with any mark of an edit."""
    stem = name_key(file_name.rpartition(".")[0] or file_name)
    if pixel := _PIXEL.fullmatch(stem):
        return pixel[1] + (pixel[2] or "")
    inner, dot, suffix = stem.rpartition(".")
    if inner and dot + suffix in MEDIA_SUFFIXES | {".mp"}:  # The clip of 'a.heic' may be 'a.heic.mp4'.
        return inner
    return stem.removesuffix("_hevc")
