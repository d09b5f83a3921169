"""Where the figures go."""

from pathlib import Path

from photodesk.lab.figure import Figure
from photodesk.lab.report_files import write_report
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown


def write(path: Path, title: str, figures: list[Figure]) -> Path:
    try:
        return write_report(path.expanduser().absolute(), title, figures)
    except OSError as error:
        raise PhotodeskError(f"The report {shown(path)} cannot be written: {cause(error)}.") from error
