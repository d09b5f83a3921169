"""This module knows the words with which programs mark people and nobody, and cameras fill a caption."""

import re
from functools import cache

from photodesk.model.resources import read_toml
from photodesk.model.text import fold

_PROGRAMS_FILLER = re.compile(
    r"[A-Z ]*(DIGITAL CAMERA|DSC|CAMERA PICTURES?)|DCIM\W.*|DCF \d\.\d|<.* / .*>|CREATOR: gd-jpeg.*"
    r"|(?i:default|exif_jpeg\w*|jpeg|binary comment|charset=\W?\w+\W?"
    r"|created with (the )?gimp|lead technologies.*)",
    re.DOTALL,
)


def is_people_branch(name: str) -> bool:
    return fold(name).strip() in _words("people")


def is_nobody(name: str) -> bool:
    return fold(name).strip() in _words("nobody")


def is_filler(caption: str) -> bool:
    """Tell whether only a camera or a program would write this. Organizers copy it to their own fields."""
    words = {word for word in re.findall(r"\w+", fold(caption)) if not re.search(r"\d", word)}
    is_brand = bool(words & _words("makers")) and words <= _words("makers") | _words("generic")
    return bool(_PROGRAMS_FILLER.fullmatch(caption)) or (is_brand and len(words) > 1)


def is_cameras_word(description: str) -> bool:
    """Tell whether this is a maker or a shooting mode. Outside EXIF, a person may have typed such a word."""
    return fold(description) in _words("makers") or (
        description[:1].islower() and fold(description) in _words("modes")
    )


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(map(fold, read_toml("vocabulary.toml")[kind]))
