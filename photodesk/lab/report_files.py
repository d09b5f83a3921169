"""This module draws figures as plots, and writes them to one self-contained web page."""

import base64
import html
import re
from pathlib import Path

from photodesk.lab.figure import Figure
from photodesk.media.writing.files import draft_in, publish
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown

_COLOURS = (
    "#1f6fe5 #e5541f #2a9d5c #9b51e0 #d4a017 #17a2b8 #d63384 #795548 #8bc34a #3f51b5 #ff9f80 #555555 #b0b0b0"
)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em }}
td {{ padding: 1px 12px; text-align: right }} td:first-child {{ text-align: left }} img {{ width: 100% }}
tr:first-child {{ font-weight: 600 }} h2 {{ margin-top: 2.5em }}</style><h1>{title}</h1>{body}</html>"""


def plot(figure: Figure) -> bytes:
    import pygal
    from pygal.style import Style

    style = Style(
        background="white",
        plot_background="white",
        colors=_COLOURS.split(),
        font_family="sans-serif",
        label_font_size=12,
        major_label_font_size=12,
        opacity=1,
    )
    options = {
        "style": style,
        "js": [],
        "width": 860,
        "truncate_legend": -1,
        "truncate_label": -1,
        "no_prefix": True,
        "title": f"{figure.title}\n({figure.source})",
    }
    if figure.lines:
        chart, series = pygal.Line(height=420, **options), figure.rows
        chart.x_labels = figure.columns
    else:
        chart = pygal.HorizontalBar(height=130 + 36 * len(figure.rows), include_x_axis=True, **options)
        chart.x_labels = list(figure.rows)[::-1]
        series = {
            name: [row[at] for row in figure.rows.values()][::-1] for at, name in enumerate(figure.columns)
        }
    for name, values in series.items():
        chart.add(name, [round(value, 3) for value in values])
    return re.sub(rb"<script.*?</script>|<desc.*?</desc>|<!--.*?-->", b"", chart.render(), flags=re.DOTALL)


def page(title: str, figures: list[Figure]) -> str:
    def section(figure: Figure) -> str:
        picture = base64.b64encode(plot(figure)).decode()
        rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in figure.cells())
        paper = f"<p>The paper: {html.escape(figure.paper)}</p>" if figure.paper else ""
        return (
            f"<h2>{html.escape(figure.title)}</h2><p>Measured on {html.escape(figure.source)}.</p>{paper}"
            f'<img alt="The table below as a plot" src="data:image/svg+xml;base64,{picture}">'
            f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
        )

    return _PAGE.format(title=html.escape(title), body="".join(map(section, figures)))


def write_report(path: Path, title: str, figures: list[Figure]) -> Path:
    """Write the page and return its path, which gets a number if a file of that name exists."""
    target = path.expanduser().absolute()
    try:
        with draft_in(target.parent) as draft:
            draft.write_text(page(title, figures), "utf-8")
            return publish(draft, target)
    except OSError as error:
        raise PhotodeskError(f"The report {shown(path)} cannot be written: {cause(error)}.") from error
