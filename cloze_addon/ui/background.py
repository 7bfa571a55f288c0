"""Runs work off the UI thread, under Anki's progress window, and words what goes wrong."""

import time
from collections.abc import Callable
from typing import TypeVar

from anki.collection import Collection
from aqt.errors import show_exception
from aqt.main import AnkiQt
from aqt.operations import QueryOp
from aqt.qt import Qt, QWidget, sip
from aqt.utils import show_warning, tooltip

from ..core.errors import ClozeError
from ..core.progress import Progress
from ..store.errors import CancelledError
from .responsiveness import short_turns

_SECONDS_BETWEEN_UPDATES = 0.1
Result = TypeVar("Result")


def read_in_background(
    parent: QWidget,
    mw: AnkiQt,
    work: Callable[[Collection, Progress], Result],
    on_done: Callable[[Result], object],
    *,
    on_failure: Callable[[], object] = lambda: None,
) -> None:
    """For work that writes nothing. Neither callback runs if `parent` has gone meanwhile."""

    def succeed(result: Result) -> None:
        if mw.col and not sip.isdeleted(parent):
            on_done(result)

    def fail(error: Exception) -> None:
        if mw.col and not sip.isdeleted(parent):
            show_error(parent, error)
            on_failure()

    @short_turns()
    def read(col: Collection) -> Result:
        return work(col, progress_of(mw))

    operation = QueryOp(parent=parent, op=read, success=succeed)
    operation.failure(fail).with_progress().run_in_background()


def progress_of(mw: AnkiQt) -> Progress:
    """Moves the bar of Anki's progress window, and cancels when the user closes that."""
    next_update = 0.0

    def report(done: int, total: int) -> None:
        nonlocal next_update
        if mw.progress.want_cancel():
            raise CancelledError
        if (now := time.monotonic()) >= next_update:
            next_update = now + _SECONDS_BETWEEN_UPDATES
            mw.taskman.run_on_main(lambda: mw.progress.update(value=done, max=total))

    return report


def show_error(parent: QWidget, error: Exception) -> None:
    if isinstance(error, CancelledError):
        tooltip(str(error), parent=parent)
    elif isinstance(error, ClozeError):
        plain = Qt.TextFormat.PlainText
        show_warning(str(error), parent=parent, title="Multi-Word Cloze", textFormat=plain)
    else:
        show_exception(parent=parent, exception=error)
