"""These tests hold three promises, whatever happens on the disk.

No original changes, no name is on the wrong photo, and the user's facts change only through the journal. Each
picture has names of its own ('Ada 3' is only ever given to picture 3), so a name that strays shows.

A failure prints its steps, from `state = Household()` to `state.teardown()`. To reproduce it, paste them into
a test function in this file. Running the test again may not do, since the examples depend on which modules
are loaded. HOUSEHOLDS sets the number of examples.
"""

import json
import os
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from photodesk.catalog import journal
from photodesk.library.core import health
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import keywords, naming, people, rating
from photodesk.library.imports import run
from photodesk.media.decoding.processes import Decoders
from photodesk.media.metadata import xmp as reading
from photodesk.model.change import Table
from tests import files
from tests.files import picture, sidecar, write_photo
from tests.libraries import add, listing, rescan, sync

COUNT = 4
pictures, first_names = st.integers(0, COUNT - 1), st.sampled_from(["Ada", "Ben"])
drives, file_names = st.integers(0, 1), st.integers(0, 3)


class InProcess(Decoders):
    """This stands in for the decoder processes, whose start would take most of each example's time."""

    def run_slow(self, extra_seconds, function, *arguments):
        return function(*arguments)

    def prepare(self):
        pass


def number_of(name):
    return int(name.split()[-1])


def users_facts(state):
    """Return the user's rows, and each step of history with whether it is undone."""
    rows = {(table, key): row for table in Table for key, row in journal.rows_of(state.db, table).items()}
    return rows, state.db.execute("SELECT id, rows, undone FROM history").fetchall()


def replayed(rows, steps_before, steps_now):
    """Return the rows after the steps that were made, undone or redone between two looks at the history."""
    rows, before = dict(rows), {step[:2]: step[2] for step in steps_before}
    for number, text, undone in steps_now:
        if before.get((number, text), 1) != undone:
            for table, stored in json.loads(text).items():
                for key, old, new in stored["rows"]:
                    rows[Table(table), tuple(key)] = old if undone else new
    return {key: tuple(row) for key, row in rows.items() if row is not None}


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.root = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.library = self.cleanup.enter_context(Library(self.root / "library"))
        self.library.backs_up_at_close = False
        self.library.decoders = self.library.pictures._decoders = InProcess()
        self.drives = [self.root / "photos" / name for name in "ab"]
        self.unplugged, self.paths, self.bytes = set(), {}, {}
        self.facts, self.has_unseen_edit = self.library.call(users_facts), False

    def teardown(self):
        with self.cleanup:
            if self.paths:
                self.everything_settles()

    @initialize(named=st.sets(pictures), batch=st.sampled_from([run.BATCH, 1, 2]))
    def begin(self, named, batch):
        """Write look-alike photos, with the same capture time, size and modification time.

        The example decides where a scan's batches end. If the clock did, a failure might not come again.
        """
        self.cleanup.enter_context(patch.object(run, "BATCH", batch))
        self.cleanup.enter_context(patch.object(run.ImportRun, "show_if_due"))
        for number in range(COUNT):
            path = write_photo(
                self.drives[number % 2] / f"{number}.jpg", "2019:07:01 10:00:00", image=picture(number)
            )
            path.write_bytes(path.read_bytes().ljust(3000, b"\1"))
            os.utime(path, (1e9, 1e9))
            self.paths[number], self.bytes[number] = path, path.read_bytes()
            if number in named:
                sidecar(path).write_bytes(files.xmp(files.people(f"Cleo {number}")))
        add(self.library, *self.drives)
        digests = {files.file_digest(path): number for number, path in self.paths.items()}
        self.ids = {digests[record.digest]: record.id for record in listing(self.library)}

    def at_hand(self, *numbers):
        return all(self.paths[number].parent not in self.unplugged for number in numbers)

    def names_of(self, number):
        [record] = (each for each in listing(self.library) if each.id == self.ids[number])
        return {named.name: named.person for named in record.people}

    @rule(number=pictures, name=first_names)
    def tag_or_untag(self, number, name):
        edit = naming.untag if f"{name} {number}" in self.names_of(number) else naming.tag
        self.library.call(edit, [self.ids[number]], f"{name} {number}")

    @rule(number=pictures)
    def rename_a_person(self, number):
        for name, person in list(self.names_of(number).items())[:1]:
            self.library.call(people.rename, person, f"New {name}")

    @rule(number=pictures, stars=st.integers(0, 2))
    def rate_and_set_keyword(self, number, stars):
        self.library.call(rating.rate, [self.ids[number]], stars)
        self.library.call(
            keywords.set_keywords,
            [self.ids[number]],
            [("Places", f"sea {number}")],
            stars > 0,
        )

    @rule(step=st.sampled_from(["undo", "undo", "redo"]))
    def undo_or_redo(self, step):
        self.library.call(getattr(OpenLibrary, step))

    @rule()
    def write_sidecars(self):
        assert sync(self.library).skipped == []

    @rule()
    def scan(self):
        rescan(self.library)
        self.has_unseen_edit = False

    @rule(number=pictures, drive=drives, name=file_names, with_sidecar=st.booleans())
    def move(self, number, drive, name, with_sidecar):
        """A move onto another photo's name is a swap."""
        old, new = self.paths[number], self.drives[drive] / f"{name}.jpg"
        if old == new or not self.at_hand(number) or new.parent in self.unplugged:
            return
        if self.has_unseen_edit:  # Within one second, nothing would tell whose sidecar was edited.
            self.scan()
        pairs = [(old, new)]
        if with_sidecar:
            pairs.append((sidecar(old), sidecar(new)))
        for one, other in pairs:
            if one.exists() and other.exists():
                files.swap(one, other)
            elif one.exists():
                one.rename(other)
            elif other.exists():
                other.rename(one)
        self.paths = {n: {old: new, new: old}.get(path, path) for n, path in self.paths.items()}

    @rule(moves=st.lists(st.tuples(pictures, drives, file_names, st.booleans()), min_size=3, max_size=12))
    def move_many(self, moves):
        """It takes several moves between two scans to carry a sidecar from one photo to another."""
        for move in moves:
            self.move(*move)

    @rule(number=pictures, how=st.sampled_from(["correct", "replace", "strip", "delete"]))
    def edit_a_sidecar_elsewhere(self, number, how):
        """The other program first has photodesk see the disk as it is, as an open window would."""
        if not self.at_hand(number):
            return
        rescan(self.library)
        self.check_the_journal()
        path, before = sidecar(self.paths[number]), self.names_of(number)
        said = (
            {each.name for each in reading.read_sidecar(path.read_bytes()).names} if path.exists() else set()
        )
        is_own = (
            all(number_of(name) == number for name in re.findall(r"\w+ \d(?=<)", path.read_text()))
            if said
            else True
        )
        if how == "correct" and said and is_own:
            path.write_text(re.sub(r">(\w[\w ]* \d)<", r">Fixed \1<", path.read_text()))
        elif how == "replace":
            path.write_bytes(files.xmp(files.people(f"Dan {number}")))
        elif how == "strip":
            path.write_bytes(files.xmp(attributes=f'xmp:Label="{number}"'))
        elif how == "delete":
            path.unlink(missing_ok=True)
        self.has_unseen_edit = True
        if how in ("strip", "delete"):
            rescan(self.library)
            assert self.names_of(number) == before

    @rule(drive=drives)
    def unplug_or_plug_in(self, drive):
        folder, away = self.drives[drive], self.root / f"away {drive}"
        if folder in self.unplugged:
            away.rename(folder)
        else:
            folder.rename(away)
        self.unplugged ^= {folder}

    @invariant()
    def no_original_has_changed(self):
        for number, path in self.paths.items():
            if self.at_hand(number):
                assert (path.read_bytes(), path.stat().st_mtime) == (self.bytes[number], 1e9)

    @invariant()
    def no_name_is_on_the_wrong_photo(self):
        numbers = {photo: number for number, photo in self.ids.items()}
        records = listing(self.library)
        assert len(records) == COUNT
        for record in records:
            texts = [*(named.name for named in record.people), *record.keywords]
            assert all(number_of(text) == numbers[record.id] for text in texts), (texts, record.files)

    @invariant()
    def no_sidecar_mixes_two_photos(self):
        for path in self.root.rglob("*.xmp"):
            assert len(set(re.findall(r"[a-z] (\d)<", path.read_text()))) <= 1

    @invariant()
    def check_the_journal(self):
        (rows, steps), self.facts = self.facts, self.library.call(users_facts)
        assert self.facts[0] == replayed(rows, steps, self.facts[1])

    def everything_settles(self):
        """With every drive plugged in, a scan and a sync find each photo and leave nothing to do."""
        for drive, folder in enumerate(self.drives):
            if folder in self.unplugged:
                self.unplug_or_plug_in(drive)
        rescan(self.library)
        assert (sync(self.library).pending, rescan(self.library).corrected) == (0, [])
        self.no_name_is_on_the_wrong_photo()
        located = {record.id: [file.path for file in record.files] for record in listing(self.library)}
        assert located == {self.ids[number]: [path] for number, path in self.paths.items()}
        assert health.check_health(self.library).faults == []


def test_the_promises_hold():
    examples = int(os.environ.get("HOUSEHOLDS", "25"))
    chosen = settings(
        max_examples=examples,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # Shrinking a failure would take minutes.
    )
    run_state_machine_as_test(Household, settings=chosen)
