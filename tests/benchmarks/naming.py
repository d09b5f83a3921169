"""Names reached against keys, for a simulated user who follows the path of the Faces page to its end.

python -m tests.benchmarks.naming PORTRAITS ALBUMS.csv [--plot FILE.svg] [--keep DIR]

The albums are real and their pictures are pasted portraits (see `pasted`). PHOTODESK_MODELS names the models.
The user knows who is in each photo, hidden or not, and makes no mistakes. Every key is counted: arrows,
crosses, ticks and the letters of names. A key with Shift or Ctrl counts once.
 When the path has nothing more to ask, the user goes through the
photos in order, and gives the names that are still missing through the popup.
"""

import pickle
import shutil
import tempfile
from argparse import ArgumentParser
from collections import Counter
from itertools import accumulate
from pathlib import Path

import numpy as np

from photodesk.lab.figure import Figure
from photodesk.lab.report_files import plot
from photodesk.lab.tables import read_collections
from photodesk.library.analysis import running
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.imports.importing import import_paths
from photodesk.library.naming.name_question import name_question
from photodesk.library.naming.naming_path import NamingPath
from photodesk.library.naming.prompt import Prompt
from photodesk.library.naming.review import Answer, Naming, Room
from tests.benchmarks.pasted import write_album
from tests.libraries import listing

MOST_PHOTOS = 2000
COLUMNS = 10
ROOM = Room(faces=70, photos=24)  # This many fit in a window of 1440 by 900.


class User:
    def __init__(self, library, people, whose_face):
        """`people` has the names of each photo id, and `whose_face` gives a cell's name or None."""
        self.library, self.people, self.whose_face = library, people, whose_face
        self.keys, self.screens, self.curve = Counter(), 0, []
        self.proposals = []  # This says of each guess that Enter would have confirmed whether it was right.
        self._cursor = 0

    def follow_the_path(self):
        path = NamingPath()
        self.keys["confirming"] += 1  # This key opens the page.
        while (screen := self.library.call(path.screenful, ROOM)).cells or screen.is_interim:
            if screen.is_interim:
                continue
            self.screens, self._cursor = self.screens + 1, 0
            if screen.cells[0].face < 0:
                self._photos(screen)
            elif screen.naming == Naming.CHOSEN:
                self._group(screen)
            else:
                self._single_faces(screen)
            self.mark()

    def finish_in_the_popup(self):
        """Go to each photo that lacks a name with one arrow key for every photo on the way."""
        prompt = Prompt()
        for record in listing(self.library):
            self.keys["arrows"] += 1
            if missing := self.people[record.id] - {named.name for named in record.people}:
                offer = self.library.call(prompt.show, [record.id])
                for name in sorted(missing):
                    numbers = {choice.name: choice.number for choice in offer.choices}
                    if numbers.get(name):
                        self.keys["confirming"] += 1
                        offer = self.library.call(prompt.pick, numbers[name])
                    else:
                        self._spell(name, lambda text: self.library.call(prompt.type, text).choices[0].name)
                        offer = self.library.call(prompt.enter)
                self.mark()

    def mark(self):
        given = {record.id: {named.name for named in record.people} for record in listing(self.library)}
        assert all(names <= self.people[photo] for photo, names in given.items())
        self.curve.append((self.keys.total(), sum(map(len, given.values()))))

    def _group(self, screen):
        who = [self.whose_face(cell) for cell in screen.cells]
        name = Counter(who).most_common(1)[0][0]
        wrong = [at for at, each in enumerate(who) if each != name]
        for at in wrong:
            self._press_on(at)
        if screen.verb:
            self.proposals += [each == screen.names[0].name for each in who]
        answer = _answer(screen.cells, set(wrong))
        if name is None:
            self._command(screen.review.ignore, answer)
        else:
            self._name(screen, screen.names, answer, name)

    def _single_faces(self, screen):
        cells, toggled, settled = screen.cells, set(), set()
        for at, cell in enumerate(cells):
            name, guess = self.whose_face(cell), cell.names[0].name if cell.person >= 0 else None
            if cell.chosen:
                self.proposals.append(name == guess)
            if name and name != guess:
                self._go_to(at)
                self._name(screen, cell.names, Answer([], [], cell), name)
                self._cursor = at + 1
                settled.add(at)
            elif bool(name) != cell.chosen:
                self._press_on(at)
                toggled.add(at)
        if len(settled) < len(cells):
            self._command(screen.review.ignore, _answer(cells, toggled, settled))

    def _photos(self, screen):
        name = screen.verb.removesuffix(" is in the ticked photos")
        wrong = {
            at for at, cell in enumerate(screen.cells) if (name in self.people[cell.photo]) != cell.chosen
        }
        self.proposals += [at not in wrong for at, cell in enumerate(screen.cells) if cell.chosen]
        # Each photo has its own key. It may be quicker to start from all of them, or from none.
        there = sum(name in self.people[cell.photo] for cell in screen.cells)
        self.keys["ticks and crosses"] += min(len(wrong), 1 + there, 1 + len(screen.cells) - there)
        self._command(screen.review.confirm, _answer(screen.cells, wrong))

    def _name(self, screen, offered, answer, name):
        def options(text):
            return self.library.call(
                lambda state: list(name_question(screen.review, answer, state, [], text))
            )

        if person := next((choice.person for choice in offered if choice.name == name), None):
            self._command(screen.review.name, answer, person)
        else:
            text = self._spell(name, lambda text: options(text)[0][0])
            self.library.call(options(text)[0].apply, [])

    def _spell(self, name, first_match):
        """Type letters until the name heads the list, and then Enter. Return what was typed."""
        text = next(text for text in accumulate(name) if text.strip() == text and first_match(text) == name)
        self.keys["letters"] += len(text) + 1
        return text

    def _command(self, operation, *arguments):
        self.keys["confirming"] += 1
        self.library.call(operation, *arguments)

    def _go_to(self, at):
        """Take the shortest way with the arrows. Left and Right wrap around the ends of the rows."""
        rows, across = divmod(abs(at - self._cursor), COLUMNS)
        self.keys["arrows"] += min(rows + across, rows + 1 + COLUMNS - across)

    def _press_on(self, at):
        self._go_to(at)
        self.keys["ticks and crosses"] += 1
        self._cursor = at + 1


def _answer(cells, toggled, settled=()):
    chosen, others = (
        [
            cell
            for at, cell in enumerate(cells)
            if at not in settled and (cell.chosen != (at in toggled)) == side
        ]
        for side in (True, False)
    )
    return Answer(chosen, others, cells[0])


def analysed_album(folder, rows, portraits):
    """Return the truth of an album, whose library is made in this folder unless it is there already."""
    if not (folder / "truth.pk").exists():
        truth = write_album(folder / "photos", rows, portraits, seed=7)
        with Library(folder / "lib") as library:
            import_paths(library, [folder / "photos"], Job())
            running.analyze(library, ["faces"], Job())
        (folder / "truth.pk").write_bytes(pickle.dumps(truth))
    return pickle.loads((folder / "truth.pk").read_bytes())


def name_album(folder, truth):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(shutil.copytree(folder / "lib", Path(scratch, "l"))) as library,
    ):
        running.analyze(library, ["faces"], Job())
        files = {record.id: record.files[0].path.name for record in listing(library)}
        people = {photo: truth.people[file] for photo, file in files.items()}
        user = User(library, people, lambda cell: truth.face(files[cell.photo], cell.box))
        user.follow_the_path()
        on_path, keys = user.curve[-1][1], dict(user.keys)
        user.finish_in_the_popup()
    return user, on_path, keys


def point_at(curve, share):
    """Return the keys and the names at the first moment that this share of the names is reached."""
    return next(point for point in curve if point[1] >= share * curve[-1][1])


def keys_per_name(curve, share):
    keys, names = point_at(curve, share)
    return keys / names


def figure(curves):
    steps, rows = np.arange(0, 21) / 20, {}
    for name, curve in curves.items():
        total = curve[-1][1]
        rows[name] = [
            max((names for keys, names in curve if keys <= step * total), default=0) / total for step in steps
        ]
    title = "Share of all names reached, by keys pressed for each name in the album"
    source = "real albums with pasted portraits, and a simulated user"
    return Figure("naming", title, source, [f"{step:g}" for step in steps], rows, lines=True)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("portraits", type=Path)
    parser.add_argument("albums", type=Path)
    parser.add_argument("--only", nargs="+", help="the names of some collections")
    parser.add_argument("--plot", type=Path)
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the analysed albums stay for the next run"
    )
    options, curves = parser.parse_args(), {}
    print("| Album | Names | With a face | Keys a name to 50%, 80%, 95%, 100% | By the path | Its keys |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, rows in read_collections(options.albums).items():
            if len(rows) <= MOST_PHOTOS and name in (options.only or [name]):
                folder = (options.keep or Path(scratch)) / name
                truth = analysed_album(folder, rows, options.portraits)
                user, on_path, keys = name_album(folder, truth)
                total, curves[name] = user.curve[-1][1], user.curve
                costs = ", ".join(f"{keys_per_name(user.curve, share):.2f}" for share in (0.5, 0.8, 0.95, 1))
                shown = sum(map(len, truth.portraits.values())) / total
                reached = (
                    f"{on_path / total:.1%} in {user.screens} screens, {np.mean(user.proposals):.0%} right"
                )
                spent = ", ".join(f"{count} {kind}" for kind, count in sorted(keys.items()))
                print(f"| {name} | {total:,} | {shown:.0%} | {costs} | {reached} | {spent} |")
    for share in (0.95, 1):
        keys, names = np.sum([point_at(curve, share) for curve in curves.values()], axis=0)
        print(f"All together, to {share:.0%} of the names: {keys / names:.2f} keys a name")
    if options.plot:
        options.plot.write_bytes(plot(figure(curves)))


if __name__ == "__main__":
    main()
