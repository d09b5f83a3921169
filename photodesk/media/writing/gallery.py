"""A gallery is one self-contained web page of photos."""

import base64
import hashlib
import html
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from photodesk.media.decoding import pictures
from photodesk.model.i18n import tr
from photodesk.model.resources import resource
from photodesk.model.transform import Size, Transform

SIDE = 1400
# The policy lets the page run its own script and nothing else, and lets it make no request.
_HEAD = """<!doctype html><html><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<title>{title}</title><style>{style}</style><header><h1>{title}</h1><p>{dates}</p></header><main>
"""
_FIGURE = """<figure style="--aspect: {aspect:.4f}"><button aria-label="{enlarge}"><img loading="lazy"
 alt="{text}" src="data:image/jpeg;base64,{jpeg}"></button>{caption}</figure>
"""
_FOOT = """</main><dialog autofocus tabindex="-1"><img alt=""><p aria-live="polite"></p>
<button id="previous" aria-label="{previous}">&lsaquo;</button>
<button id="next" aria-label="{next}">&rsaquo;</button>
<button id="close" aria-label="{close}">&times;</button>
</dialog><script>{script}</script></html>
"""


class GalleryPhoto(NamedTuple):
    jpeg: bytes
    aspect: float
    text: str


def clean_jpeg(path: Path, side: int, transform: Transform, original: Size) -> bytes:
    """Encode a JPEG from the pixels alone, so that it has no metadata."""
    encoded = io.BytesIO()
    pictures.render(path, side, transform, original).save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


def write_page(path: Path, title: str, dates: str, photos: Iterable[GalleryPhoto]) -> None:
    style, script = (resource(name).read_text("utf-8") for name in ("gallery.css", "gallery.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    with path.open("w", encoding="utf-8", errors="replace") as page:
        page.write(
            _HEAD.format(title=html.escape(title), dates=html.escape(dates), style=style, digest=digest)
        )
        before = ""
        for photo in photos:
            # A date that many photos share shows on the first of them, and on each when it is enlarged.
            page.write(_figure(photo, shows_text=photo.text not in ("", before)))
            before = photo.text
        labels = {"previous": tr("Previous"), "next": tr("Next"), "close": tr("Close")}
        page.write(_FOOT.format(script=script, **{name: html.escape(text) for name, text in labels.items()}))


def _figure(photo: GalleryPhoto, shows_text: bool) -> str:
    text = html.escape(photo.text)
    return _FIGURE.format(
        aspect=photo.aspect,
        enlarge=f"{html.escape(tr('Enlarge'))} {text}",
        text=text,
        jpeg=base64.b64encode(photo.jpeg).decode(),
        caption=f"<figcaption>{text}</figcaption>" if shows_text else "",
    )
