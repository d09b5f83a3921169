"""A question card asks about the selected photos, and lists what the typed answer would do."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.editing import MOST_OPTIONS, Option, Question
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ids
from photodesk.model.i18n import tr
from photodesk.ui.session.requests import LatestRead, Write
from photodesk.ui.session.session import Session
from photodesk.ui.style.rows import InputCard


class QuestionCard(InputCard):
    answered = Signal(str)  # It carries the title of the chosen option.

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        question: Question,
        title: str,
        hint: str,
        text: str,
        photos: Ids,
    ) -> None:
        super().__init__(parent, partial(session.action_requested.emit, "photos"), title, hint)
        self._session, self._question, self._photos = session, question, photos
        self._options_read = LatestRead()
        self._edit: Write[str | None] | None = None
        self.field.setText(text)
        self.field.selectAll()
        self.refill()

    def refill(self) -> None:
        def show(options: list[Option]) -> None:
            note = tr("Nothing matches.") if text and not options else ""
            self.offer([option[:2] for option in options], note)

        text = self.field.text()
        read = self._session.bridge.read(self._options, text)
        self._options_read.replace(read).then(show, partial(self.offer, []))

    def choose(self) -> None:
        """The card stays open until the edit is made, so that a refusal shows here and no text is lost."""
        if self._edit and self._edit.pending:
            return
        text, highlight = self.field.text(), self.rows.highlight

        def apply(state: OpenLibrary) -> str | None:
            options = self._options(state, text)
            if highlight >= len(options):
                return None
            options[highlight].apply(state, self._photos)
            return options[highlight][0]

        def done(applied: str | None) -> None:
            if applied is not None:
                self._session.selection.touched = True
                self._session.views.reload()
                self.answered.emit(applied)
                self.close()

        self._options_read.cancel()
        self._edit = self._session.bridge.write(apply).then(done, partial(self.offer, []))
        self._session.before_next_key(self._edit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # An arrow that is typed ahead must meet the list that it is meant for.
        if not self._session.type_ahead.postpone(event, self._options_read.is_answered):
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._options_read.cancel()
        if self._edit:
            self._edit.ignore_answer()

    def _options(self, state: OpenLibrary, text: str) -> list[Option]:
        return list(islice(self._question(state, self._photos, text), MOST_OPTIONS))
