"""These benchmarks time the real window on one library. speed.py runs each in a process of its own."""

import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from photodesk.library.edits import naming
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.model.query import with_term
from photodesk.ui.app import WindowManager, start_application
from tests.benchmarks.launch import screen_is_full
from tests.benchmarks.timing import line, megabytes, seconds, spread


class Bench:
    def __init__(self, library):
        sys.setswitchinterval(0.0005)  # The program's __main__ sets this too.
        self.app, self.manager = start_application(), WindowManager()
        self.window = self.manager.open_library(Path(library), [])
        self.session, self.grid, self.random = self.window.session, self.window.central_view.grid, Random(0)
        self.window.resize(1440, 900)
        self.window.activateWindow()
        self.beats = []
        self.heart = QTimer(interval=10, timeout=lambda: self.beats.append(time.perf_counter()))
        self.heart.start()

    def until(self, done):
        """Process events until `done()` holds, and return the seconds that it took."""
        start = time.perf_counter()
        while not done():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        return time.perf_counter() - start

    def rest(self, duration=0):
        end = time.perf_counter() + duration
        self.until(
            lambda: time.perf_counter() > end and self.session.idle and not self.session.learning.running
        )

    def key(self, key):
        """Return the seconds from the key press to the painted popup."""
        popup, start = self.window.popup, time.perf_counter()
        QTest.keyClick(popup.field, key)
        self.until(lambda: popup._answered == popup._asked)
        self.app.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        taken, end = time.perf_counter() - start, time.perf_counter() + 0.08
        self.until(lambda: time.perf_counter() > end)
        return taken

    def naming(self, going_on):
        self.session.move(self.random.randrange(3000))
        self.window.dispatcher.run("name")
        times = []
        while going_on(times):
            times += [self.key(Qt.Key.Key_Right), self.key(self.random.choice("2345"))]
        self.window.popup.dismiss()
        return times

    def frames(self, step, count=150):
        times = []
        for number in range(count):
            start = time.perf_counter()
            step(number)
            self.app.processEvents()
            self.app.processEvents()
            times.append(time.perf_counter() - start)
            time.sleep(max(0.016 - times[-1], 0))
        return times

    def edit(self, start, *arguments):
        """Return the seconds until the edit is stored and the window has been told."""
        told = []
        self.session.edited.connect(told.append, Qt.ConnectionType.SingleShotConnection)
        taken = seconds(start, *arguments) + self.until(lambda: told)
        self.settle()
        return taken

    def settle(self):
        """Wait for the panes' reads, but not for the faces, which are worked out in the background."""
        self.until(
            lambda: (
                self.session.views.idle
                and len(self.session.bridge._in_flight) <= self.session.learning.running
            )
        )

    def query(self, text):
        shown = self.window.map, self.window.timeline
        wanted = text, with_term(text, "date", None)
        taken = seconds(self.session.search, text) + self.until(
            lambda: tuple(pane._query for pane in shown) == wanted
        )
        self.settle()
        return taken


def use(library, camera_photos, minutes):
    bench = Bench(library)
    window, session, bar = bench.window, bench.session, bench.grid.verticalScrollBar()
    if window.map.isHidden():
        window.pane_layout.toggle("map")
    bench.rest(3)
    bare = QWidget(window, geometry=window.rect(), autoFillBackground=True, visible=True)
    line("Floor: a frame of an empty widget", spread(bench.frames(lambda n: bare.update()), 95))
    bare.hide()
    bench.rest()
    bench.beats.clear()
    line("Key press to updated popup", spread(bench.naming(lambda times: len(times) < 200), 99))
    moves = {
        "Scrolling": lambda n: bar.setValue(n * 90),
        "Resizing": lambda n: window.resize(1440 - abs(n % 60 - 30) * 8, 900),
        "Map": lambda n: window.map.zoom(1 if n < 75 else -1) if n % 15 == 0 else window.map.pan(0.2, 0),
        "Timeline": lambda n: window.timeline.zoom(0.1 if n < 75 else -0.1),
    }
    for name, step in moves.items():
        line(f"{name}, a frame", spread(bench.frames(step), 95))
        bench.settle()
    queries = [
        "person:Ada",
        "lisbon",
        "ada and ben in summer 2015",
        "date:2015",
        "is:unnamed",
        "rating:4.. -place:France",
        "",
    ]
    times = list(map(bench.query, queries))
    line(f"A query, to grid, map and timeline (slowest: `{queries[np.argmax(times)]}`)", spread(times, 100))
    line("`maybe:`", f"{bench.query('maybe:Ben'):.2f} s")
    bench.query("")
    session.choose(range(10_000))
    naming_time = bench.edit(session.edit, naming.tag, "Someone New")
    undo_time = bench.edit(partial(window.undo.step, back=True))
    line("Naming 10,000 photos; undoing it", f"{naming_time:.2f} s; {undo_time:.2f} s")
    window.imports.add([Path(camera_photos)])
    line(
        "Key press to updated popup, during an import",
        spread(bench.naming(lambda times: session.jobs.running), 99),
    )
    line("Longest stall of the window's thread", f"{np.diff(bench.beats).max() * 1000:.0f} ms")
    end, sizes = time.monotonic() + float(minutes) * 60, []
    while not sizes or time.monotonic() < end:
        bench.frames(lambda n: bar.setValue(bench.random.randrange(60_000) + n * 90), 100)
        bench.naming(lambda times: len(times) < 20)
        bench.query(bench.random.choice(queries[:-1]))
        bench.query("")
        sizes.append(megabytes())
    line(
        f"Memory halfway through {minutes} more minutes of use; at the end",
        f"{sizes[len(sizes) // 2]} MB; {sizes[-1]} MB",
    )
    bench.rest(17)
    line("Memory after a pause", f"{megabytes()} MB")
    bench.heart.stop()
    before = time.process_time()
    QTimer.singleShot(3000, (loop := QEventLoop()).quit)
    loop.exec()
    line("CPU when idle", f"{(time.process_time() - before) / 3:.1%}")
    bench.manager.close()


def drop(library, camera_photos):
    bench = Bench(library)
    session, viewer = bench.session, bench.window.central_view.viewer
    bench.rest(0.5)
    bench.window.imports.add([Path(camera_photos)])
    line("From the drop to a screen of pictures", f"{bench.until(lambda: screen_is_full(bench.grid)):.2f} s")
    session.jobs.cancel()
    bench.rest()
    bench.window.dispatcher.run("open")
    times = []
    for photo in range(1, 9):
        bench.rest(0.6)
        times.append(seconds(session.move, photo) + seconds(viewer.repaint))
        assert viewer.images.get(session.current).image
    line("Next photo in the viewer, preloaded", spread(times, 100))
    bench.manager.close()


def pages(library, real_photos):
    bench = Bench(library)
    window, session, viewer = bench.window, bench.session, bench.window.central_view.viewer

    def is_sharp():
        return (loaded := viewer.images.get(session.current)) and loaded.side > THUMBNAIL_SIDE

    bench.rest(3)
    for action in ("faces", "people", "overview", "all-similar"):
        line(
            f"The page '{action}'", f"{seconds(window.dispatcher.run, action) + seconds(bench.settle):.2f} s"
        )
    line("Duplicates", f"{seconds(session.search, 'is:duplicate') + seconds(bench.settle):.2f} s")
    for suffix in sorted({path.suffix for path in Path(real_photos).iterdir()}):
        largest = max(Path(real_photos).glob(f"*{suffix}"), key=lambda path: path.stat().st_size)
        session.search(f'path:"{largest}"')
        bench.rest(0.3)
        taken = seconds(window.dispatcher.run, "open")
        taken += bench.until(is_sharp)
        line(f"Opening a {suffix} file in the viewer", f"{taken:.2f} s")
        window.dispatcher.run("back")
    bench.manager.close()
