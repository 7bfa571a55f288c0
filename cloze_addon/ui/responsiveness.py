"""Keeps the UI thread moving while a large plan is made, and when it is let go.

Python runs one thread at a time, and cannot leave one that is freeing a container.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aqt.main import AnkiQt
from aqt.qt import QTimer

_SHORT_TURN_SECONDS = 0.0002
_FREED_AT_ONCE = 20
# Beside a busy thread, Qt takes several times as long to draw or close a window.
_DRAWING_SECONDS = 0.08
_CLOSING_MS = 300


@contextmanager
def short_turns() -> Iterator[None]:
    """For work on Anki's one collection thread.

    The UI thread waits out a turn, by default 5 ms, after each of its many calls into Qt.
    """
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, _SHORT_TURN_SECONDS))
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def free_later(mw: AnkiQt, items: list[Any]) -> None:
    """Empty a list bit by bit, a moment later and off the UI thread."""

    def empty() -> None:
        with short_turns():
            while items:
                del items[-_FREED_AT_ONCE:]

    if items:
        QTimer.singleShot(_CLOSING_MS, lambda: mw.taskman.run_in_background(empty))


def let_window_draw() -> None:
    """For work that a click has just started off the UI thread."""
    time.sleep(_DRAWING_SECONDS)
