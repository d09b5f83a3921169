"""What the layers above the index keep beside it: costly answers, and the results of analysis."""

from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast, runtime_checkable

from photodesk.library.index.update import Update

T = TypeVar("T")
MOST_ANSWERS = 24


class Attachment(Protocol):
    def follow(self, update: Update) -> bool:
        """Take in an update. Return False to be dropped instead, and built again on next use."""


@runtime_checkable
class Saving(Protocol):
    def save(self) -> None:
        """Save what would take the next start long to work out."""


A = TypeVar("A", bound=Attachment | None)


class Attachments:
    """One object for each kind of analysis, whose arrays follow the rows of the index."""

    def __init__(self) -> None:
        self._by_kind: dict[str, Attachment | None] = {}

    def get(self, kind: str, build: Callable[[], A]) -> A:
        if kind not in self._by_kind:
            self._by_kind[kind] = build()
        return cast(A, self._by_kind[kind])

    def drop(self, kind: str) -> None:
        self._by_kind.pop(kind, None)

    def save(self) -> None:
        for attachment in self._by_kind.values():
            if isinstance(attachment, Saving):
                attachment.save()

    def follow(self, update: Update) -> None:
        for kind, attachment in list(self._by_kind.items()):
            if attachment and not attachment.follow(update):
                self.drop(kind)


class Answers:
    """The results of the last few costly searches, which hold until the next change."""

    def __init__(self) -> None:
        self._by_question: dict[Hashable, object] = {}

    def get(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self._by_question:
            answer = work()
            self._by_question = dict([*self._by_question.items(), (question, answer)][-MOST_ANSWERS:])
        return cast(T, self._by_question[question])

    def clear(self) -> None:
        self._by_question.clear()
