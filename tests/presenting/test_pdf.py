import subprocess
import sys
from functools import partial

import pypdfium2
import pytest
from PIL import Image

from photodesk.library import editing
from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming, organizing
from photodesk.library.exporting import Wording, publish_as
from photodesk.presenting.book import book
from photodesk.presenting.papers import PAPERS
from photodesk.presenting.pdf import write_pdf
from tests.files import write_photo
from tests.libraries import LISBON, add, found


def make_book(library, path, wording=None, paper="a5"):
    write = partial(write_pdf, partial(book, paper=PAPERS[paper]))
    return publish_as(library, found(library), path, wording or Wording("Trip"), write, Job())


def texts(path):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]


def pictures(path):
    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    return [image for page in pypdfium2.PdfDocument(path) for image in page.get_objects(kinds)]


def test_a_book_gives_only_dates_unless_more_is_asked_for(library, folder, tmp_path):
    add(library, write_photo(folder / "a.jpg", "2024:05:12 10:00:00", gps=LISBON))
    library.call(naming.tag, [1], "Zoë <b>")
    library.call(organizing.set_caption, [1], "Long " * 2000)
    library.call(editing.rename_event, [1], "Zoë's party")
    make_book(library, tmp_path / "plain.pdf")
    assert texts(tmp_path / "plain.pdf") == ["Trip 12 May 2024", "12 May 2024 2"]
    make_book(library, tmp_path / "captions.pdf", Wording("Trip", captions=True))
    page = texts(tmp_path / "captions.pdf")[1]
    assert page.startswith("Zoë's party 12 May 2024 Long Long") and "…" in page
    make_book(library, tmp_path / "names.pdf", Wording("Trip", names_and_places=True))
    assert "Zoë <b> · Lisbon" in texts(tmp_path / "names.pdf")[1]


def test_a_large_photo_prints_at_300_dots_per_inch(library, folder, tmp_path):
    add(library, write_photo(folder / "a.jpg", image=Image.new("RGB", (3000, 2000), "teal")))
    make_book(library, tmp_path / "a.pdf")
    resolutions = [image.get_metadata().horizontal_dpi for image in pictures(tmp_path / "a.pdf")]
    assert resolutions == pytest.approx([300, 300], abs=2)


def test_a_missing_photo_is_reported_and_leaves_no_hole(library, folder, tmp_path):
    paths = [write_photo(folder / f"{day}.jpg", f"2024:05:1{day} 10:00:00") for day in range(3)]
    add(library, *paths)
    paths[0].unlink()
    report = make_book(library, tmp_path / "a.pdf")
    assert [problem.path for problem in report.skipped] == paths[:1]
    assert texts(tmp_path / "a.pdf") == ["Trip 11–12 May 2024", "11 May 2024 2", "12 May 2024 3"]
    assert len(pictures(tmp_path / "a.pdf")) == 3


def test_the_command_makes_a_book_without_a_screen(library, folder, tmp_path, monkeypatch):
    add(library, write_photo(folder / "a.jpg"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    command = ["export", "--as", "book", "--paper", "Letter", "a.jpg", tmp_path / "new" / "Vol. 1"]
    subprocess.run([sys.executable, "-m", "photodesk", "--library", library.folder, *command], check=True)
    made = tmp_path / "new" / "Vol. 1.pdf"
    assert (texts(made), pypdfium2.PdfDocument(made)[0].get_size()) == (["Vol. 1", "2"], (792, 612))
