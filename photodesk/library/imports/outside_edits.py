"""This module keeps a photo's facts true to its picture after another program has edited its file."""

from photodesk.catalog import ingest, journal, people
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database
from photodesk.library.imports.lineage import Edit
from photodesk.model.change import Row, RowChange, Table, Verdict
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.model.transform import Transform

_CONFIRMED_WITHOUT_BOX = (Verdict.CONFIRMED.value, None)


def inherit(db: Database, step: journal.Step, photo: int, original: int) -> None:
    """Give an edited copy all that is known of its original. It keeps the facts that it already has."""
    ingest.inherit(db, photo, original)
    for table in (table for table in Table if table.of_photos):
        own, theirs = (journal.rows_of(db, table, [each]) for each in (photo, original))
        wanted = {(photo, *key[1:]): row for key, row in theirs.items()}
        step.set(table, {key: row for key, row in wanted.items() if key not in own})


def follow_picture(db: Database, step: journal.Step, photo: int, edit: Edit) -> list[str]:
    """Turn or drop the boxes, and take back a turn or crop that the file now has. Describe the changes."""
    changes = []
    own = stored.details(db, [edit.photo])[edit.photo].transform
    # A tilt or a crop would now cut into another picture than the one that it was made for.
    fitting = Transform(1 if edit.turned else own.orientation, repaired=own.repaired)
    if (edit.turned or edit.cropped) and fitting != own:
        step.set(Table.TRANSFORMS, {(photo,): (fitting.text(),)})
        changes.append(
            tr("rotated there, so no longer here") if edit.turned else tr("cropped there, so no longer here")
        )
    if edit.orientation == 1 and not edit.cropped:
        return changes

    def moved(box: Box) -> Box | None:
        return None if edit.cropped else box.oriented(edit.orientation)

    decided = journal.rows_of(db, Table.DECISIONS, [photo])
    # The journal cannot write a file's box, so undo brings it back as one of the user's.
    from_files = [
        RowChange(Table.DECISIONS, key, (Verdict.CONFIRMED.value, box.text()), decided.get(key))
        for _, person, box in people.boxes(db, [photo])
        if decided.get(key := (photo, person)) in (None, _CONFIRMED_WITHOUT_BOX)
    ]
    step.apply(from_files)
    people.set_found_boxes(db, photo, {who: moved(box) for who, box in people.found_boxes(db, photo).items()})
    decisions: dict[Row, Row | None] = {}
    for key, (verdict, text) in decided.items():
        if text and verdict == Verdict.CONFIRMED:
            box = moved(Box.from_text(text))
            decisions[key] = verdict, box and box.text()
    before = journal.rows_of(db, Table.FACE_MARKS, [photo])
    marks: dict[Row, Row | None] = dict.fromkeys(before)
    for (_, text), row in before.items():
        if box := moved(Box.from_text(text)):
            marks[photo, box.text()] = row
    if any([from_files, step.set(Table.DECISIONS, decisions), step.set(Table.FACE_MARKS, marks)]):
        changes.append(
            tr("cropped, so its boxes are off") if edit.cropped else tr("its boxes turned with it")
        )
    return changes
