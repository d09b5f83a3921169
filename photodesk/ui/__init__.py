"""This package is the window. `app.py` starts it, and `window.py` assembles it from panes and controllers."""

import builtins

_plain_import = builtins.__import__

import PySide6.QtCore  # noqa: E402, F401

# PySide's import hook reads and keeps the source of every later module, for the unused `__feature__`.
builtins.__import__ = _plain_import
