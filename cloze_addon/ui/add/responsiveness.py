"""Keeps the UI thread moving while a large plan is made, and when it is let go.

Python runs one thread at a time, and cannot leave one that is freeing a container.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aqt.main import AnkiQt

_SHORT_TURN_SECONDS = 0.0002
_FREED_AT_ONCE = 20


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
    """Empty a list bit by bit, off the UI thread."""

    def empty() -> None:
        with short_turns():
            while items:
                del items[-_FREED_AT_ONCE:]

    if items:
        mw.taskman.run_in_background(empty)
