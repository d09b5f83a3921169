"""This module tells a file's format from its first bytes."""

import re
from enum import Enum, auto
from pathlib import Path

from photodesk.model.photo import VIDEO_SUFFIXES


class Family(Enum):
    STILL = auto()
    HEIF = auto()
    JPEG_XL = auto()
    PHOTOSHOP = auto()
    TIFF = auto()  # A TIFF is a picture, or one of the many RAW formats that are built on it.
    RAW = auto()
    VIDEO = auto()


def _suffixes(text: str) -> frozenset[str]:
    return frozenset(f".{suffix}" for suffix in text.split())


RAW_SUFFIXES = _suffixes(
    "dng cr2 cr3 crw nef nrw arw sr2 srf orf raf rw2 rwl pef srw mrw 3fr iiq erf kdc dcr x3f"
)
MEDIA_SUFFIXES = (
    RAW_SUFFIXES
    | VIDEO_SUFFIXES
    | _suffixes("jpg jpeg jpe jfif mpo png webp tif tiff gif bmp heic heif hif avif jxl psd")
)
# These are never opened: they are text, or they start like media but are previews, proxies or sound.
_PASSED_OVER = _suffixes("aae thm lrv lrf m4a m4b m4p m4r wma")
# These are downloads and copies that are under way, and get their real names when they are whole.
_UNFINISHED = _suffixes("part partial filepart crdownload download opdownload tmp temp !qb !sync")
_EXIFTOOL_LEFTOVERS = ("_original", "_exiftool_tmp")

# A video's row names FFmpeg's demuxer, which keeps FFmpeg from following playlists.
_SIGNATURES = [
    (re.compile(pattern, re.DOTALL), family, demuxer)
    for pattern, family, demuxer in (
        (rb"\xff\xd8\xff|\x89PNG\r\n|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0", Family.STILL, ""),
        (rb"....ftyp(....){0,8}?avi[fs]", Family.STILL, ""),
        (rb"....ftyp(hei[cxms]|hev[cxms]|mif[12]|msf1)", Family.HEIF, ""),
        (
            rb"....ftypcrx |FUJIFILMCCD|IIR[OS]|MMOR|IIU\0|II....HEAPCCDR|\0MRM|FOVb|II\*\0....CR",
            Family.RAW,
            "",
        ),
        (rb"\xff\x0a|\0\0\0\x0cJXL \r\n", Family.JPEG_XL, ""),
        (rb"8BPS\0\x01", Family.PHOTOSHOP, ""),
        (rb"II[*+]\0|MM\0[*+]", Family.TIFF, ""),
        (rb"....(ftyp|moov|mdat)|\0...(wide|free|skip|pnot)", Family.VIDEO, "mov"),
        (rb"RIFF....AVI ", Family.VIDEO, "avi"),
        (rb"\x1a\x45\xdf\xa3", Family.VIDEO, "matroska"),
        (rb"(G.{187}){3}G|(....G.{187}){3}", Family.VIDEO, "mpegts"),
        (rb"\0\0\x01\xba", Family.VIDEO, "mpeg"),
        (rb"\x30\x26\xb2\x75\x8e\x66", Family.VIDEO, "asf"),
    )
]


# Many files that are no photos begin as these do.
_TOO_COMMON = None, Family.TIFF, Family.JPEG_XL


def sniff(path: Path) -> tuple[Family | None, str]:
    with path.open("rb") as file:
        head = file.read(600)
    return next(
        ((family, demuxer) for pattern, family, demuxer in _SIGNATURES if pattern.match(head)), (None, "")
    )


def looks_like_media(path: Path) -> bool:
    """Judge a file by its name or, where that says nothing, by its first bytes."""
    suffix = path.suffix.lower()
    if suffix in MEDIA_SUFFIXES:
        return True
    if suffix in _UNFINISHED or suffix.endswith(_EXIFTOOL_LEFTOVERS):
        return False
    return suffix not in _PASSED_OVER and path.is_file() and sniff(path)[0] not in _TOO_COMMON
