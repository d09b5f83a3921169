"""The theme has one accent colour and one spacing scale, and is light or dark as the system is."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from photodesk.model.resources import resource
from photodesk.ui.platform import settings

XS, S, M, L, XL = 4, 8, 12, 16, 24
RADIUS = 8
CHOICES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    canvas: str
    panel: str
    raised: str
    well: str
    line: str
    text: str
    muted: str
    accent: str
    tint: str
    danger: str
    sea: str
    land: str
    border: str


LIGHT = Colours(
    canvas="#ffffff",
    panel="#f6f6f8",
    raised="#ffffff",
    well="#e9e9ed",
    line="#dedee3",
    text="#1c1c20",
    muted="#6b6b75",
    accent="#1f6fe5",
    tint="#e2edfd",
    danger="#c8322b",
    sea="#cfe3f3",
    land="#f5f3ed",
    border="#bdb6ad",
)
DARK = Colours(
    canvas="#141416",
    panel="#1c1c1f",
    raised="#29292e",
    well="#2d2d32",
    line="#35353b",
    text="#ececf0",
    muted="#9b9ba6",
    accent="#3f8cff",
    tint="#233858",
    danger="#ff7a70",
    sea="#161f2b",
    land="#2a2d31",
    border="#585c66",
)
_current = LIGHT


def colours() -> Colours:
    return _current


def font(scale: float = 1, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """Return the system's font at this scale and weight."""
    return QFont(_scaled_font(scale, weight))


@cache
def _scaled_font(scale: float, weight: QFont.Weight) -> QFont:
    scaled = QFont(QGuiApplication.font())
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(weight)
    return scaled


def follow_system(app: QApplication) -> None:
    app.setStyle("Fusion")
    QDir.addSearchPath("resources", str(resource("tick.svg").parent))
    app.styleHints().colorSchemeChanged.connect(refresh)
    refresh()


def switch() -> None:
    choose("light" if _current is DARK else "dark")


def choose(name: str) -> None:
    """Save and apply the theme of this name, which is one of CHOICES."""
    settings.put("theme", name)
    refresh()


def refresh() -> None:
    name, dark = (
        settings.get("theme", ""),
        QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark,
    )
    _apply(DARK if name == "dark" or (dark and name != "light") else LIGHT)


def _apply(chosen: Colours) -> None:
    global _current
    _current = chosen
    _scaled_font.cache_clear()
    role, palette = QPalette.ColorRole, QPalette(QColor(chosen.well), QColor(chosen.panel))
    for roles, colour in (
        ((role.Base,), chosen.canvas),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight, role.Accent, role.Link), chosen.accent),
        ((role.HighlightedText,), "white"),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(palette)
    sizes = {
        name: f"{font(scale).pointSizeF():.1f}pt"
        for name, scale in (("small", 0.9), ("large", 1.2), ("heading", 1.5), ("huge", 1.9))
    }
    app.setStyleSheet(Template(resource("style.qss").read_text("utf-8")).substitute(asdict(chosen) | sizes))
