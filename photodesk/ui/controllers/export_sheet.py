"""The export sheet asks how to export, and shows a preview."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from photodesk.library import exporting
from photodesk.library.exporting import ExportOptions, ExportReport, Folders, Story, Wording, Writer
from photodesk.library.operations import Job, OpenLibrary
from photodesk.model.i18n import counted, tr
from photodesk.model.query import parse
from photodesk.model.text import MAX_NAME_LENGTH
from photodesk.presenting.book import book
from photodesk.presenting.contact_sheet import contact_sheet
from photodesk.presenting.movie import shots, write_movie
from photodesk.presenting.pages import Design
from photodesk.presenting.papers import PAPERS
from photodesk.presenting.pdf import write_pdf
from photodesk.presenting.phone_screens import phone_screens
from photodesk.ui.panes.music import MusicChoice
from photodesk.ui.panes.preview import Preview
from photodesk.ui.session.images import Images
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import button, choice, column, label, row, with_properties

_SIZES = {
    tr("Full size"): None,
    tr("Large, 3840 pixels"): 3840,
    tr("Medium, 2048 pixels"): 2048,
    tr("Small, 1024 pixels"): 1024,
}
_FOLDERS = {
    tr("All in one"): Folders.NONE,
    tr("One for each day"): Folders.DATE,
    tr("One for each album"): Folders.ALBUM,
    tr("One for each person"): Folders.PERSON,
}
_FIELDS_WIDTH = 340


class Form(Enum):
    COPIES = tr("Copies in a folder")
    BOOK = tr("A book (PDF)")
    MOVIE = tr("A movie (MP4)")
    PAGE = tr("One web page")
    SHEET = tr("A contact sheet (PDF)")


_SUFFIXES = {Form.BOOK: ".pdf", Form.MOVIE: ".mp4", Form.PAGE: ".html", Form.SHEET: ".pdf"}


class Material(NamedTuple):
    photos: list[int]
    query: str
    title: str
    clips: list[int]  # A summary has no videos, so a movie of it may take these.


class Export(NamedTuple):
    form: Form
    write_to: Callable[[Path, Job], ExportReport]  # It takes the folder.


class ExportSheet(Sheet):
    chosen = Signal(object)  # It carries an Export.

    def __init__(
        self, material: Material, form: Form, session: Session, window: QWidget, images: Images
    ) -> None:
        self._material, self._session, self._cover = material, session, 0
        self._stories = LatestRead()
        self.preview, self.refusal = Preview(images), label(wrap=True)
        fields = with_properties(QWidget(), minimumWidth=_FIELDS_WIDTH)
        fields.setLayout(column(self._make_fields(), self.refusal, None))
        body = row(fields, self.preview, gap=theme.XL)
        title = tr("Export {}", counted(len(material.photos), "photo"))
        super().__init__(window, title, tr("Choose a folder…"), self._choose, body)
        self.music.changed.connect(self._check_music)
        self.finished.connect(self._stories.cancel)
        self.forms.setCurrentText(form.value)
        self.forms.currentIndexChanged.connect(self._on_form)
        for changed in (self.title.textChanged, self.papers.currentIndexChanged):
            changed.connect(self._load_preview)
        for box in (self.captions, self.private, self.clips):
            box.toggled.connect(self._load_preview)
        self._on_form()

    @property
    def _form(self) -> Form:
        return Form(self.forms.currentText())

    def _make_fields(self) -> QFormLayout:
        material = self._material
        self.forms = choice(tr("Form"), *(form.value for form in Form))
        self.sizes, self.folders = choice(tr("Size"), *_SIZES), choice(tr("Folders"), *_FOLDERS)
        self.papers = choice(tr("Paper"), *(paper.title for paper in PAPERS.values()))
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.papers.setCurrentText(PAPERS["letter"].title)
        self.title = with_properties(QLineEdit(), accessibleName=tr("Title"), maxLength=MAX_NAME_LENGTH)
        self.title.setText(material.title or tr("Photos"))
        self.music, self.next_cover = MusicChoice(), button(tr("Another cover"), self._try_next_cover)
        self.metadata = QCheckBox(tr("Include names, position, captions and keywords"))
        self.captions = QCheckBox(tr("Show captions and the titles of events"))
        self.private = QCheckBox(tr("Show names and places"))
        self.clips = QCheckBox(tr("Add {}", counted(len(material.clips), "video clip")))
        self.clips.setChecked(True)
        note = label(tr("Otherwise the copies say only when they were taken."), "caption")
        copies, stories = {Form.COPIES}, set(_SUFFIXES)
        # Each row has its title, if any, its field, and the forms for which it shows.
        self._rows: list[tuple[str, QWidget, set[Form]]] = [
            (tr("As"), self.forms, set(Form)),
            (tr("Size"), self.sizes, copies),
            (tr("Folders"), self.folders, copies),
            ("", self.metadata, copies),
            ("", note, copies),
            (tr("Title"), self.title, stories),
            (tr("Paper"), self.papers, {Form.BOOK, Form.SHEET}),
            ("", self.next_cover, {Form.BOOK}),
            (tr("Music"), self.music, {Form.MOVIE}),
            ("", self.clips, {Form.MOVIE} if material.clips else set()),
            ("", self.captions, stories),
            ("", self.private, stories),
        ]
        self._fields = QFormLayout()
        self._fields.setSpacing(theme.M)
        for title, field, _ in self._rows:
            if title:
                self._fields.addRow(name := label(title), field)
                name.setMinimumHeight(field.sizeHint().height())  # This centres it beside its field.
            else:
                self._fields.addRow(field)
        return self._fields

    def _on_form(self) -> None:
        for _, field, forms in self._rows:
            self._fields.setRowVisible(field, self._form in forms)
        self.preview.setVisible(self._form != Form.COPIES)
        self._load_preview()
        self.fit_and_centre()

    def _load_preview(self) -> None:
        self._refuse("")
        self._stories.cancel()
        if self._form != Form.COPIES:
            photos, wording = self._ordered_photos(), self._wording()
            read = self._session.bridge.read(lambda state: exporting.story(state, photos(state), wording))
            self._stories.replace(read).then(self._show_preview, self._refuse)

    def _show_preview(self, story: Story) -> None:
        if self._form == Form.MOVIE:
            self.preview.show_movie(shots(story))
        else:
            self.preview.show_document(self._design()(story))

    def _try_next_cover(self) -> None:
        self._cover += 1
        self.preview.position.setValue(0)
        self._load_preview()

    def _check_music(self) -> None:
        def reject(reason: str) -> None:
            self.music.set_path(None)
            self.refusal.setText(reason)

        self.refusal.clear()
        if path := self.music.path:
            check = self._session.bridge.run_aside(exporting.read_music, self._session.library, path, 1)
            self.finished.connect(check.ignore_answer)
            check.then(lambda sound: None, reject)

    def _refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self.confirm.setEnabled(not reason)

    def _ordered_photos(self) -> Callable[[OpenLibrary], list[int]]:
        photos, query = self._material.photos, parse(self._material.query)
        if self._form == Form.MOVIE and self.clips.isChecked():
            photos = photos + self._material.clips
        return lambda state: exporting.in_story_order(state, photos, query)

    def _wording(self) -> Wording:
        return Wording(self.title.text(), self.captions.isChecked(), self.private.isChecked())

    def _design(self) -> Design:
        if self._form == Form.PAGE:
            return phone_screens
        paper = list(PAPERS.values())[self.papers.currentIndex()]
        if self._form == Form.BOOK:
            return partial(book, paper=paper, cover=self._cover)
        return partial(contact_sheet, paper=paper)

    def _writer(self) -> Writer:
        if self._form == Form.PAGE:
            return exporting.write_page
        if self._form == Form.MOVIE:
            return partial(write_movie, self.music.path)
        return partial(write_pdf, self._design())

    def _work(self) -> Callable[[Path, Job], ExportReport]:
        """Return the job for the fields as they are now. It takes the folder to write to."""
        library = self._session.library
        if self._form == Form.COPIES:
            size, folders = _SIZES[self.sizes.currentText()], _FOLDERS[self.folders.currentText()]
            photos, options = self._material.photos, ExportOptions(size, self.metadata.isChecked(), folders)
            return lambda folder, job: exporting.export(library, photos, folder, options, job)
        ordered, wording, writer = self._ordered_photos(), self._wording(), self._writer()
        name = exporting.folder_name(wording.title.strip() or tr("Photos")) + _SUFFIXES[self._form]
        return lambda folder, job: exporting.publish_as(
            library, library.call(ordered), folder / name, wording, writer, job
        )

    def _choose(self) -> None:
        self.chosen.emit(Export(self._form, self._work()))
