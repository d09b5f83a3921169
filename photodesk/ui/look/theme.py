"""One accent colour and one spacing scale, light or dark after the system."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from photodesk.model.resources import resource

XS, S, M, L, XL = 4, 8, 12, 16, 24
RADIUS = 8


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
    """Sizes follow the system's."""
    scaled = QFont(QGuiApplication.font())
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(weight)
    return scaled


def follow_system(app: QApplication) -> None:
    app.setStyle("Fusion")
    hints = app.styleHints()
    hints.colorSchemeChanged.connect(lambda scheme: _apply(DARK if scheme == Qt.ColorScheme.Dark else LIGHT))
    _apply(DARK if hints.colorScheme() == Qt.ColorScheme.Dark else LIGHT)


def switch() -> None:
    _apply(LIGHT if _current is DARK else DARK)


def _apply(chosen: Colours) -> None:
    global _current
    _current = chosen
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
