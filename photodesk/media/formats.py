"""Which files are photos."""

import re
from pathlib import Path

PILLOW_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
FORMAT_NAMES = "JPEG, PNG, WebP or TIFF"

PHOTO_SUFFIXES = frozenset(".jpg .jpeg .jpe .jfif .mpo .png .webp .tif .tiff".split())  # noqa: SIM905
# Named in the report when skipped, so that nobody takes them for imported.
UNSUPPORTED_SUFFIXES = frozenset(
    ".heic .heif .avif .gif .bmp .jxl .psd .dng .cr2 .cr3 .nef .arw .orf .raf .rw2 .pef .srw"  # noqa: SIM905
    " .mp4 .mov .m4v .avi .mts .m2ts .3gp .mkv".split()
)
COMPANION_SUFFIXES = frozenset({".xmp", ".json", ".aae", ".thm", ".ini", ".xml"})

_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n|RIFF....WEBP", re.DOTALL)


def looks_like_media(path: Path) -> bool:
    """By its name or, where that says nothing, by its first bytes."""
    suffix = path.suffix.lower()
    if suffix in PHOTO_SUFFIXES or suffix in UNSUPPORTED_SUFFIXES:
        return True
    if suffix in COMPANION_SUFFIXES or not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_SIGNATURE.match(file.read(16)))
