"""Reference cycles are collected on the window's thread alone.

Python collects on whichever thread allocates. A worker that frees a widget takes Qt's signal lock and then
waits for the interpreter, while another thread may hold the interpreter and wait for that lock, for ever.
"""

import gc

from PySide6.QtCore import QObject, QTimer

LOOK_EVERY_MS = 500
YOUNG_OBJECTS = 2000
FULL_EVERY = 100  # A full collection stalls the window, so it comes once in this many.


def collect_on_this_thread(owner: QObject) -> QTimer:
    gc.disable()
    timer = QTimer(owner, interval=LOOK_EVERY_MS)
    timer.timeout.connect(_collect_if_due)
    timer.start()
    return timer


def _collect_if_due() -> None:
    young, _, since_full = gc.get_count()
    if young > YOUNG_OBJECTS:
        gc.collect(2 if since_full >= FULL_EVERY else 1)
