"""This module writes one made-up photo, as a JPEG with the metadata that a phone would give it."""

import colorsys
from pathlib import Path
from random import Random

from PIL import ImageFont

from photodesk.demo.scenery import Canvas, mix, paint_scene
from photodesk.demo.shot import Shot
from photodesk.media.writing import xmp
from photodesk.media.writing.exif import exif_block
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.photo import Box, Description

CAPTION = "A made-up picture from the photodesk demo."
_SHAPES = ((3, 2), (3, 2), (4, 3), (4, 3), (3, 4), (2, 3), (16, 9))
_SKINS = ("#f6d2b4", "#e8b48c", "#c68a5e", "#8d5a3c", "#f1c39f")
_HAIR = ("#2d2320", "#6b4226", "#d9a441", "#b5502c", "#d8d5d0", "#3f3128", "#8a6a45")


def write_photo(path: Path, shot: Shot, names: list[str], named: bool, side: int) -> None:
    """Draw the shot. Its people wear their `names` on their shirts, so that a user can check a suggestion.

    The names and their boxes also go into the file's metadata if `named` is set.
    """
    random = Random(str(shot))
    across, down = random.choice(_SHAPES)
    canvas = Canvas((side * across // max(across, down), side * down // max(across, down)), random)
    paint_scene(canvas, shot.scene, shot.wall.hour, shot.event)
    gap = min(canvas.width / (len(names) + 0.3), canvas.unit * random.uniform(0.38, 0.6))
    first = canvas.width / 2 - gap * (len(names) - 1) / 2
    first += random.uniform(-0.3, 0.3) * (canvas.width - gap * len(names))
    faces = {
        name: _draw_person(canvas, person, name, first + at * gap, gap * 0.26)
        for at, (person, name) in enumerate(zip(shot.people, names, strict=True))
    }
    people = faces if named else {}
    packet = xmp.packet(Description(canvas.image.size, people=people, caption=CAPTION))
    exif = exif_block(
        1, CaptureTime(shot.wall, TimeSource.EXIF, shot.offset), shot.position, "Made-up camera"
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas.image.save(path, quality=88, exif=exif, xmp=packet)


def _draw_person(canvas: Canvas, person: int, name: str, x: float, head: float) -> Box | None:
    """Draw one person, whose head has this radius, and return the box around the face."""
    pen, skin, hair = canvas.pen, _SKINS[person * 3 % len(_SKINS)], _HAIR[person % len(_HAIR)]
    shirt = tuple(round(255 * part) for part in colorsys.hsv_to_rgb(person * 0.382 % 1, 0.6, 0.72))
    y = canvas.height - head * canvas.random.uniform(3.5, 4.1)

    def area(left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
        return x + left * head, y + top * head, x + right * head, y + bottom * head

    pen.rounded_rectangle(area(-1.14, -1.2, 1.14, 1.5 if person % 2 == 0 else 0.4), head, hair)
    pen.rounded_rectangle(area(-1.7, 1.3, 1.7, 7), head * 1.1, shirt)
    pen.rounded_rectangle(area(-0.36, 0.5, 0.36, 1.7), head * 0.35, mix(skin, "#5a3020", 0.15))
    pen.ellipse(area(-0.95, -1, 0.95, 1.1), skin)
    pen.chord(area(-1, -1.15, 1, 0.5), 185 + person % 3 * 8, 340, hair)
    for eye in (-0.36, 0.36):
        pen.ellipse(area(eye - 0.08, -0.05, eye + 0.08, 0.14), "#2b2226")
    pen.arc(area(-0.36, 0.15, 0.36, 0.7), 25, 155, "#8c3b33", max(round(head * 0.08), 1))
    font = ImageFont.load_default(max(head * 0.85, 1))
    pen.text((x, y + head * 2.4), name.split()[0], "white", font, "mm")
    return Box.at(
        (x - head) / canvas.width,
        (y - head) / canvas.height,
        2 * head / canvas.width,
        2.1 * head / canvas.height,
    )
