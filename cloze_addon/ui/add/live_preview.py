"""Keeps the preview in step with the form and the collection."""

from functools import partial

from anki.collection import OpChanges
from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.qt import QObject, QTimer, pyqtSignal, qconnect

from ...core.errors import ClozeError
from .form import Form
from .listing import Listing
from .preview import Preview
from .previewer import Previewer

_PAUSE_IN_TYPING_MS = 150


class LivePreview(QObject):
    # The preview has gone out of date, or has caught up.
    state_changed = pyqtSignal()

    def __init__(self, mw: AnkiQt, form: Form, preview: Preview) -> None:
        super().__init__(form)
        self._form = form
        self._preview = preview
        self.is_current = False
        self.error = ""
        self._is_watching = False
        self._previewer = Previewer(mw, self)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_PAUSE_IN_TYPING_MS)
        qconnect(self._pause.timeout, self._plan)
        qconnect(self._previewer.finished, self._show)
        qconnect(self._previewer.refused, partial(self._show, Listing()))
        qconnect(form.changed, self._outdate)
        qconnect(preview.edited, self._outdate)

    def start(self) -> None:
        if not self._is_watching:
            self._is_watching = True
            gui_hooks.operation_did_execute.append(self._on_operation)
        self._outdate()
        self._pause.stop()
        self._plan()

    def stop(self) -> None:
        self._pause.stop()
        self._previewer.cancel()
        self._is_watching = False
        gui_hooks.operation_did_execute.remove(self._on_operation)

    def _on_operation(self, changes: OpChanges, _handler: object) -> None:
        if changes.note_text or changes.notetype or changes.deck:
            self._outdate()

    def _outdate(self) -> None:
        if self._is_watching:
            self._previewer.cancel()
            self._pause.start()
            self.is_current = False
            self.state_changed.emit()

    def _plan(self) -> None:
        try:
            draft = self._form.draft()
        except ClozeError as error:
            self._show(Listing(), str(error))
            return
        if draft:
            choices = self._preview.picks.choices(self._form.pane.still_holds)
            self._previewer.start(partial(draft.preview, choices))
        else:
            self._show(Listing())

    def _show(self, listing: Listing, error: str = "") -> None:
        self._preview.show_listing(listing, error)
        self.is_current, self.error = True, error
        self.state_changed.emit()
