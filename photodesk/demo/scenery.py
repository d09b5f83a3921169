"""This module paints flat illustrations of rooms, towns and landscapes."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageColor, ImageDraw

from photodesk.demo.shot import Scene

Colour = tuple[int, ...]

# Each row gives the hour at which it starts, and the colours of the zenith, the horizon and the sun.
_SKIES = (
    (0, "#141b3c", "#3d4a86", "#f1f0dc"),
    (7, "#7fb2e0", "#fde6cf", "#fff6dd"),
    (11, "#4d9be0", "#d3ecf8", "#fffbe6"),
    (16, "#6a96d2", "#ffdca4", "#fff0b8"),
    (18, "#54519b", "#ff9f6e", "#ffe2a0"),
    (21, "#141b3c", "#3d4a86", "#f1f0dc"),
)
_WALLS = ("#f0dcc4", "#cfe0d8", "#e9cfd0", "#d3dcec", "#f3e6b8", "#ddd3e6")
_HOUSES = ("#e8a87c", "#f4d58d", "#d97b66", "#f2e8da", "#8fb8c9", "#c9a0b4")


def mix(one: str | Colour, other: str | Colour, share: float) -> Colour:
    a, b = (ImageColor.getrgb(colour) if isinstance(colour, str) else colour for colour in (one, other))
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


class Canvas:
    """Positions are fractions of the picture; sizes are fractions of its shorter side."""

    def __init__(self, size: tuple[int, int], random: Random) -> None:
        self.image = Image.new("RGB", size)
        self.pen, self.random = ImageDraw.Draw(self.image), random
        self.width, self.height, self.unit = *size, min(size)

    def gradient(self, top: float, bottom: float, upper: str | Colour, lower: str | Colour) -> None:
        first, last = round(top * self.height), round(bottom * self.height)
        for y in range(first, last, 4):
            self.pen.rectangle((0, y, self.width, y + 3), mix(upper, lower, (y - first) / (last - first)))

    def disc(self, x: float, y: float, radius: float, colour: str | Colour, stretch: float = 1) -> None:
        x, y, radius = x * self.width, y * self.height, radius * self.unit
        self.pen.ellipse((x - radius * stretch, y - radius, x + radius * stretch, y + radius), colour)

    def block(self, left: float, top: float, right: float, bottom: float, colour: str | Colour) -> None:
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def shape(self, corners: list[tuple[float, float]], colour: str | Colour) -> None:
        self.pen.polygon([(x * self.width, y * self.height) for x, y in corners], colour)

    def ridge(self, level: float, swing: float, colour: str | Colour, steps: int = 80) -> None:
        """Paint a range of hills. With few steps, the hills have peaks."""
        waves = [(self.random.uniform(2, 6) * n, self.random.uniform(0, 7), swing / n) for n in (1, 2, 4)]
        xs = [step / steps for step in range(steps + 1)]
        line = [(x, level + sum(size * math.sin(x * rate + at) for rate, at, size in waves)) for x in xs]
        self.shape([*line, (1, 1), (0, 1)], colour)


def paint_scene(canvas: Canvas, scene: Scene, hour: int, event: int) -> None:
    if scene == Scene.ROOM:
        _room(canvas, hour, _WALLS[event % len(_WALLS)])
    else:
        _OUTDOORS[scene](canvas, _sky(canvas, hour))


def _sky_colours(hour: int) -> tuple[str, str, str]:
    return max(sky for sky in _SKIES if sky[0] <= hour)[1:]


def _sky(canvas: Canvas, hour: int) -> str:
    """Paint the sky and return the horizon's colour, which distant things take on."""
    top, horizon, sun = _sky_colours(hour)
    between = canvas.random.uniform
    canvas.gradient(0, 0.7, top, horizon)
    canvas.disc(between(0.1, 0.9), 0.12 + min(abs(hour - 13), 6) * 0.05, between(0.05, 0.08), sun)
    for _ in range(canvas.random.randrange(4)):
        x, y, size = between(0, 1), between(0.08, 0.3), between(0.02, 0.035)
        canvas.disc(x, y, size, mix(horizon, "white", 0.6), stretch=4)
        canvas.disc(x, y - size * 0.6, size, mix(horizon, "white", 0.6), stretch=2)
    return horizon


def _hills(canvas: Canvas, haze: str) -> None:
    for layer in range(4):
        canvas.ridge(0.47 + layer * 0.12, 0.06 - layer * 0.01, mix(haze, "#285c48", 0.3 + layer * 0.22))


def _snow(canvas: Canvas, haze: str) -> None:
    canvas.ridge(0.42, 0.11, mix(haze, "white", 0.7), steps=9)
    canvas.ridge(0.58, 0.08, mix(haze, "#5f7fae", 0.65), steps=11)
    canvas.ridge(0.76, 0.025, "#f1f5fb")
    for _ in range(7):
        x, y = canvas.random.random(), canvas.random.uniform(0.78, 0.92)
        canvas.shape([(x, y - 0.17), (x + 0.035, y), (x - 0.035, y)], mix("#27524f", haze, 1 - y))


def _park(canvas: Canvas, haze: str) -> None:
    canvas.ridge(0.6, 0.03, mix(haze, "#5c9a62", 0.55))
    canvas.ridge(0.7, 0.015, "#79ad5b")
    for _ in range(6):
        x, y, size = (
            canvas.random.random(),
            canvas.random.uniform(0.72, 0.8),
            canvas.random.uniform(0.07, 0.14),
        )
        canvas.block(x - 0.007, y - 0.2, x + 0.007, y, "#6b4a35")
        canvas.disc(x, y - 0.2, size, canvas.random.choice(("#3f7d4e", "#569352", "#2f6b4a", "#d9903f")))


def _beach(canvas: Canvas, haze: str) -> None:
    level = canvas.random.uniform(0.48, 0.58)
    canvas.gradient(level, 0.9, mix(haze, "#1f6fa8", 0.8), "#63cbd0")
    canvas.ridge(0.76, 0.02, "#f2fafa")
    canvas.ridge(0.8, 0.015, mix("#efd6a0", haze, 0.15))
    x = canvas.random.uniform(0.1, 0.9)
    canvas.shape([(x, level - 0.09), (x + 0.04, level + 0.015), (x, level + 0.015)], "white")
    canvas.block(x - 0.015, level + 0.02, x + 0.045, level + 0.032, "#c4513f")


def _town(canvas: Canvas, haze: str) -> None:
    canvas.ridge(0.58, 0.04, mix(haze, "#56708f", 0.4))
    left = -0.05
    while left < 1:
        width = canvas.random.uniform(0.14, 0.22) * canvas.unit / canvas.width
        top, colour = canvas.random.uniform(0.36, 0.6), mix(canvas.random.choice(_HOUSES), haze, 0.15)
        canvas.block(left, top, left + width, 0.85, colour)
        canvas.shape([(left, top), (left + width / 2, top - 0.05), (left + width, top)], "#a8523e")
        for floor in range(int((0.8 - top) / 0.09)):
            for x in (left + width * 0.2, left + width * 0.6):
                y = top + 0.035 + floor * 0.09
                canvas.block(x, y, x + width * 0.2, y + 0.05, mix(colour, "#2c3550", 0.6))
        left += width
    canvas.gradient(0.85, 1, mix("#b7aca0", haze, 0.2), "#8d857e")


def _room(canvas: Canvas, hour: int, wall: str) -> None:
    canvas.gradient(0, 0.8, wall, mix(wall, "#8a6d58", 0.2))
    canvas.gradient(0.8, 1, "#b98a5e", "#96694a")
    x = canvas.random.uniform(0.03, 0.35)
    canvas.block(x, 0.12, x + 0.28, 0.55, "#fbf8f2")
    for left in (x + 0.012, x + 0.146):
        canvas.block(left, 0.138, left + 0.122, 0.532, mix(*_sky_colours(hour)[:2], 0.5))
    canvas.block(x + 0.4, 0.2, x + 0.52, 0.4, "#5d4a3f")
    canvas.block(x + 0.408, 0.212, x + 0.512, 0.388, canvas.random.choice(_HOUSES))
    sofa = mix(canvas.random.choice(("#3f6f78", "#b0564a", "#56608f")), wall, 0.1)
    canvas.block(x + 0.2, 0.6, x + 0.7, 0.8, sofa)
    canvas.block(x + 0.17, 0.72, x + 0.73, 0.87, mix(sofa, "black", 0.15))


_OUTDOORS: dict[Scene, Callable[[Canvas, str], None]] = {
    Scene.HILLS: _hills,
    Scene.SNOW: _snow,
    Scene.PARK: _park,
    Scene.BEACH: _beach,
    Scene.TOWN: _town,
}
