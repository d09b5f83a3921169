"""The three-way merge compares what a source says now with what it said last time, and updates the library.

What the source adds is stored as the file's fact. What it takes away is a step of history, which can be
undone.
"""

from collections.abc import Callable

from photodesk.catalog import ingest, journal, people
from photodesk.catalog.database import Database
from photodesk.catalog.files import Slot
from photodesk.library.imports.provenance import Accepted
from photodesk.media.metadata.xmp import KEYWORD_TREES
from photodesk.model import claims
from photodesk.model.change import AlbumOrKeyword, Row, RowChange, Table, Verdict
from photodesk.model.claims import NO_CLAIMS, Claims
from photodesk.model.i18n import tr
from photodesk.model.keywords import KeywordPath, with_branches
from photodesk.model.photo import Box, FoundName, Metadata

_WITHDRAWN_NAME, _WITHDRAWN_KEYWORD = (Verdict.WITHDRAWN.value, None), (Verdict.WITHDRAWN.value,)


def withdrawn_marks(slot: Slot, accepted: list[Accepted]) -> set[str]:
    """Return the marks, such as 'hidden', that an organizer has taken out of its entry for this file.

    A file that was renamed has no entry under its new name, and that takes nothing away.
    """
    return {
        mark
        for statement, baseline in accepted
        if baseline and baseline.slot == slot
        for mark in baseline.claims.marks
        if mark not in statement.claims.marks
    }


class Merge:
    """This merges the sources of one file into that file's photo."""

    def __init__(
        self,
        db: Database,
        step: journal.Step,
        names: people.NameResolver,
        photo: int,
        accepted: list[Accepted],
    ) -> None:
        self._db, self._step, self._names, self._photo, self._accepted = db, step, names, photo, accepted
        self.new_names: list[FoundName] = []
        self.new_keywords: list[str] = []
        self.changes: list[str] = []  # The report lists these, each with a plus or a minus sign.

    def add(self, everything: Metadata, news: Metadata, orientation: int) -> None:
        """Store what is new since the baselines. `news` is `everything` without what photodesk wrote."""
        if not (everything.names or everything.keywords):
            return
        db, photo = self._db, self._photo
        said = [
            (statement.claims, baseline.claims if baseline else NO_CLAIMS)
            for statement, baseline in self._accepted
        ]
        old_names = _old([(before.names, now.names) for now, before in said], str.casefold)
        old_keywords = _old([(before.keywords, now.keywords) for now, before in said], str)
        for found in news.names:
            if found.name.casefold() in old_names:
                continue
            if people.add_found(db, photo, self._names.find_or_add(photo, found.name), found.source):
                self.new_names.append(found)
        listed = {found.name.casefold() for found in everything.names}
        # An unchanged box was taken before, and may since have been turned with an edit or dropped.
        boxes = {
            name: Box.from_text(box).oriented(orientation)
            for now, before in reversed(said)
            for name, box in now.boxes.items()
            if before.boxes.get(name) != box and name.casefold() in listed
        }
        if boxes:
            people.set_found_boxes(
                db, photo, {self._names.find_or_add(photo, name): boxes[name] for name in boxes}
            )
        repeats = {found.name for found in everything.names} - {path[-1] for path in everything.keyword_paths}
        words = [word for word in news.keywords if word not in old_keywords]
        repeated_people = {word: self._names.find(photo, word) if word in repeats else None for word in words}
        self.new_keywords = ingest.add_memberships(db, photo, AlbumOrKeyword.KEYWORD, repeated_people)
        # A word that has left the trees is at the top. Lightroom lists the branches as keywords too.
        paths: list[KeywordPath] = [(word,) for _, before in said for word in claims.texts(_in_trees(before))]
        paths += [branch for path in everything.keyword_paths for branch in with_branches(path)[:-1]]
        places = {path[-1]: path for path in (*paths, *everything.keyword_paths)}
        ingest.place_found_keywords(
            db, photo, (places[word] for word in everything.keywords if word in places)
        )

    def follow_corrections(self) -> None:
        """Take away what another program took away, and bring back what it put back."""
        for statement, baseline in self._accepted:
            # After a write that was cut short, the difference may be photodesk's own.
            if baseline and not baseline.writing and baseline.claims != statement.claims:
                self._follow_names(baseline.claims, statement.claims, baseline.ours)
                self._follow_keywords(baseline.claims, statement.claims)
                self._follow_values(baseline.claims, statement.claims, statement.source.is_sidecar)
        if self.changes:
            self._include_additions()

    def _follow_names(self, before: Claims, now: Claims, ours: claims.Lists) -> None:
        db, photo = self._db, self._photo
        gone = claims.withdrawn(before.names, now.names, ours, claims.renamed_regions(before, now))
        staying = {self._names.find(photo, name) for name in claims.texts(now.names) if name not in gone}
        _, named = people.confirmed(db, [photo])
        decisions = journal.rows_of(db, Table.DECISIONS, [photo])
        for name in gone:
            if (person := self._names.find(photo, name)) not in staying and person in named:
                self._set(Table.DECISIONS, (photo, person), _WITHDRAWN_NAME, f"−{name}")
        found = people.found(db, [photo])
        for name in claims.texts(claims.added(before.names, now.names)):
            if decisions.get(key := (photo, self._names.find(photo, name))) == _WITHDRAWN_NAME:
                row = None if key in found else (Verdict.CONFIRMED.value, None)
                self._set(Table.DECISIONS, key, row, f"+{name}")

    def _follow_keywords(self, before: Claims, now: Claims) -> None:
        db, photo = self._db, self._photo
        present, edits = ingest.keywords_of(db, photo), journal.rows_of(db, Table.LABEL_EDITS, [photo])
        # A program that knows no trees leaves a keyword in them, and that copy must not outvote it.
        for word in claims.withdrawn(before.keywords, now.keywords, _in_trees(before)):
            if word in present:
                self._set(
                    Table.LABEL_EDITS,
                    (photo, AlbumOrKeyword.KEYWORD.value, word),
                    _WITHDRAWN_KEYWORD,
                    f"−{word}",
                )
        found = ingest.found_keywords(db, [photo])
        for word in _gained(before.keywords, now.keywords):
            if edits.get(key := (photo, AlbumOrKeyword.KEYWORD.value, word)) == _WITHDRAWN_KEYWORD:
                row = None if (photo, word) in found else (Verdict.CONFIRMED.value,)
                self._set(Table.LABEL_EDITS, key, row, f"+{word}")

    def _follow_values(self, before: Claims, now: Claims, is_sidecar: bool) -> None:
        """Follow a changed rating, title or caption.

        The user's value gives way only if it is the one that the other program saw and replaced.
        """
        key = (self._photo,)
        sidecars = [each.statement.claims for each in self._accepted if each.statement.source.is_sidecar]
        for table, field, text in (
            (Table.RATINGS, "rating", tr("rating {}", now.rating)),
            (Table.TITLES, "title", tr("title")),
            (Table.CAPTIONS, "caption", tr("caption")),
        ):
            old, new = getattr(before, field), getattr(now, field)
            if new is None or new == old:
                continue
            own = journal.rows_of(self._db, table, [self._photo]).get(key)
            if own and own[0] != old:
                continue
            if not is_sidecar and old is not None and any(getattr(each, field) == old for each in sidecars):
                # The sidecar repeats the organizer's earlier value, and would hide the new one.
                self._set(table, key, (new, max(old, 0)) if table == Table.RATINGS else (new,), text)
            elif own:
                self._set(table, key, None, text)

    def _include_additions(self) -> None:
        """Put the names and keywords that came with a correction into its step, so undo reverses it all."""
        db, photo = self._db, self._photo
        decided = journal.rows_of(db, Table.DECISIONS, [photo])
        decided |= journal.rows_of(db, Table.LABEL_EDITS, [photo])
        additions: list[tuple[str, Table, Row, Row]] = [
            (found.name, Table.DECISIONS, (photo, self._names.find(photo, found.name)), _WITHDRAWN_NAME)
            for found in self.new_names
        ]
        additions += [
            (word, Table.LABEL_EDITS, (photo, AlbumOrKeyword.KEYWORD.value, word), _WITHDRAWN_KEYWORD)
            for word in self.new_keywords
        ]
        for text, table, key, undone in additions:
            if key not in decided:
                self._step.apply([RowChange(table, key, undone, None)])
                self.changes.append(f"+{text}")

    def _set(self, table: Table, key: Row, row: Row | None, text: str) -> None:
        if self._step.set(table, {key: row}):
            self.changes.append(text)


def _in_trees(said: Claims) -> claims.Lists:
    return {name: words for name, words in said.keywords.items() if name in KEYWORD_TREES}


def _gained(before: claims.Lists, now: claims.Lists) -> list[str]:
    known = set(claims.texts(before))
    return [text for text in claims.texts(now) if text not in known]


def _old(sources: list[tuple[claims.Lists, claims.Lists]], form: Callable[[str], str]) -> set[str]:
    """Return the texts that these sources had before, and that none of them has gained."""
    had = {form(text) for before, _ in sources for text in claims.texts(before)}
    return had.difference(form(text) for before, now in sources for text in _gained(before, now))
