"""Turns what would hang a test, or pass unseen, into a failure."""

import contextlib
import io
import time

import aqt.errors
import pytest
from aqt.progress import ProgressDialog
from aqt.qt import QApplication, QLabel, QMessageBox, QThread, QTimer, sip

PATIENCE_SECONDS = 15
# What Anki's own pages say when they are left while loading. A test is quick enough to do that.
CUT_OFF = "TypeError: Failed to fetch"


class Watchdog:
    """Hands modal dialogs to the test that expects them, and closes those that block it."""

    def __init__(self):
        self.errors = []
        self.modal_handlers = []
        self._handled = []
        self._blocked_since = None
        self._timer = QTimer()
        self._timer.timeout.connect(self._look)
        self._timer.start(20)

    def stop(self):
        self._timer.stop()

    @contextlib.contextmanager
    def failing_on_errors(self):
        """Anki shows its error box for anything written to standard error."""
        written = io.StringIO()
        try:
            with contextlib.redirect_stderr(written):
                yield
        except BaseException as failure:
            for error in self._take_errors(written):
                failure.add_note(error)
            raise
        if errors := self._take_errors(written):
            pytest.fail("Anki reported:\n" + "\n".join(errors), pytrace=False)

    def _take_errors(self, written):
        # A failed background operation shows this box, and neither raises nor blocks.
        box = aqt.errors._mbox
        if box and not sip.isdeleted(box) and box.isVisible() and box not in self._handled:
            self.errors.append(f"Anki's error box says: {box.text()}")
            box.done(0)
        errors = [error for error in (*self.errors, written.getvalue()) if error]
        self.errors, self.modal_handlers, self._handled = [], [], []
        return errors

    def _look(self):
        modal = QApplication.activeModalWidget()
        if modal is None or isinstance(modal, ProgressDialog):
            self._blocked_since = None
        elif isinstance(modal, QMessageBox) and modal.text() == CUT_OFF:
            modal.done(0)
        elif self.modal_handlers and modal not in self._handled:
            self._handled.append(modal)
            handler = self.modal_handlers.pop(0)
            # On a timer of its own, so that we keep looking if the handler opens another dialog.
            QTimer.singleShot(0, lambda: self._hand_over(modal, handler))
        elif QThread.currentThread().loopLevel() == 0:
            self._blocked_since = None
        elif self._blocked_since is None:
            self._blocked_since = time.monotonic()
        elif time.monotonic() - self._blocked_since > PATIENCE_SECONDS:
            self._blocked_since = None
            text = " ".join(label.text() for label in modal.findChildren(QLabel))
            self.errors.append(f"Nobody answered the dialog {modal.windowTitle()!r}: {text}")
            modal.done(0)

    @staticmethod
    def _hand_over(modal, handler):
        try:
            handler(modal)
        except BaseException:
            modal.done(0)
            raise
