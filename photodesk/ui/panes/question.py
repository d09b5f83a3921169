"""A question about the selected photos, with what the typed answer would do."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.editing import MOST_OPTIONS, Option, Question
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ints
from photodesk.model.i18n import tr
from photodesk.ui.session.bridge import Latest
from photodesk.ui.session.session import Session
from photodesk.ui.style.rows import InputCard


class QuestionCard(InputCard):
    answered = Signal()

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        question: Question,
        title: str,
        hint: str,
        text: str,
        photos: Ints,
    ) -> None:
        super().__init__(parent, partial(session.action_requested.emit, "photos"), title, hint)
        self._session, self._question, self._photos = session, question, photos
        self._requests = Latest(session.bridge)
        self.field.setText(text)
        self.field.selectAll()
        self.refill()

    def refill(self) -> None:
        def show(options: list[Option]) -> None:
            self.offer(
                [option[:2] for option in options], tr("Nothing matches.") * bool(text and not options)
            )

        text = self.field.text()
        self._requests.ask(lambda state: self._options(state, text), show, partial(self.offer, []))

    def choose(self) -> None:
        """It waits for the edit, so that a refusal shows here and the text is not lost."""
        text, highlight = self.field.text(), self.rows.highlight

        def apply(state: OpenLibrary) -> bool:
            chosen = self._options(state, text)[highlight:][:1]
            for option in chosen:
                option.apply(state, self._photos)
            return bool(chosen)

        def done(applied: bool) -> None:
            if applied:
                self._session.selection.touched = True
                self._session.reload()
                self.answered.emit()
                self.close()

        self._requests.ask(apply, done, partial(self.offer, []))
        self._requests.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._requests.finish()  # an arrow typed ahead must meet the list that it is for
        super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._requests.drop()

    def _options(self, state: OpenLibrary, text: str) -> list[Option]:
        return list(islice(self._question(state, self._photos, text), MOST_OPTIONS))
