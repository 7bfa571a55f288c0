"""Plans previews off the UI thread. Only the latest one asked for is finished."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Event

from anki.collection import Collection
from aqt.main import AnkiQt
from aqt.qt import QObject, pyqtSignal

from ...core.errors import ClozeError
from ...core.progress import Progress
from ...store.errors import CancelledError
from ..responsiveness import free_later, short_turns
from .listing import Listing

Work = Callable[[Collection, Progress], Listing]


class Previewer(QObject):
    finished = pyqtSignal(object)
    refused = pyqtSignal(str)

    def __init__(self, mw: AnkiQt, parent: QObject) -> None:
        super().__init__(parent)
        self._mw = mw
        self._cancelled = Event()

    def start(self, work: Work) -> None:
        self.cancel()
        self._cancelled = cancelled = Event()
        task = partial(_run, work, self._mw.col, cancelled)
        self._mw.taskman.run_in_background(task, partial(self._on_done, cancelled))

    def cancel(self) -> None:
        self._cancelled.set()

    def _on_done(self, cancelled: Event, future: Future[Listing | str]) -> None:
        if cancelled.is_set():
            # It may have failed for want of a collection, which is no matter now.
            if not future.exception() and isinstance(unwanted := future.result(), Listing):
                free_later(self._mw, unwanted.take_rows())
        elif isinstance(result := future.result(), str):
            self.refused.emit(result)
        else:
            self.finished.emit(result)


def _run(work: Work, col: Collection, cancelled: Event) -> Listing | str:
    def progress(done: int, total: int) -> None:
        if cancelled.is_set():
            raise CancelledError

    try:
        progress(0, 0)
        with short_turns():
            return work(col, progress)
    except ClozeError as error:
        return str(error)  # the error's traceback would keep the unfinished plan alive
