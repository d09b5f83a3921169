"""A gallery is one self-contained web page of photos."""

import base64
import html
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from photodesk.media.decoding import pictures
from photodesk.model.transform import Size, Transform

SIDE = 1400
_HEAD = """<!doctype html><html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title><style>
:root {{ color-scheme: light dark }} body {{ font: 15px/1.4 system-ui, sans-serif; margin: 2em 3vw }}
main {{ display: flex; flex-wrap: wrap; gap: 18px 6px }} main::after {{ content: ""; flex: 999 }}
figure {{ margin: 0 }} img {{ width: 100%; display: block }}
figcaption {{ padding: 4px 12px 0 0; opacity: .75 }}
</style><h1>{0}</h1><main>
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


def write_page(path: Path, title: str, photos: Iterable[GalleryPhoto]) -> None:
    with path.open("w", encoding="utf-8", errors="replace") as page:
        page.write(_HEAD.format(html.escape(title)))
        for jpeg, aspect, text in photos:
            page.write(f'<figure style="flex: {aspect:.3f} 1 {aspect * 300:.0f}px">')
            page.write(f'<img alt="" src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}">')
            page.write(f"<figcaption>{html.escape(text)}</figcaption></figure>\n")
        page.write("</main></html>\n")
