"""The window: the form beside its preview, the total, and Add."""

from collections.abc import Callable
from pathlib import Path

import aqt
from aqt.main import AnkiQt
from aqt.qt import (
    QDialog,
    QDialogButtonBox,
    QDragEnterEvent,
    QDropEvent,
    QHBoxLayout,
    QKeySequence,
    QMessageBox,
    QShortcut,
    QSplitter,
    Qt,
    QVBoxLayout,
    qconnect,
)
from aqt.utils import (
    ask_user_dialog,
    disable_help_button,
    restoreGeom,
    restoreSplitter,
    saveGeom,
    saveSplitter,
    shortcut,
    tr,
)

from ...core.options import Split
from ...sync.executor import Outcome
from ..operations import announce
from .form import Form
from .live_preview import LivePreview
from .pane import Inputs, Pane
from .preview import Preview
from .submission import Submission
from .total import Total
from .widgets import select, side_button

_KEY = "multiWordClozeAdd"
_AFTER_REDRAWING_MS = 150


class AddDialog(QDialog):
    """Like Anki's Add window, it has no parent, and Anki asks it to close with the profile."""

    def __init__(self, mw: AnkiQt, pane: Pane, inputs: Inputs) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._mw = mw
        self._adds_when_current = False
        self._is_writing = False
        self._is_closed = False
        self.form = Form(mw, pane, inputs)
        self.preview = Preview(mw, is_editing=self.form.is_editing)
        self.live = LivePreview(mw, self.form, self.preview)
        self._build()
        qconnect(self.live.state_changed, self._follow_preview)
        qconnect(self.preview.ticks_changed, self._show_total)
        qconnect(self.preview.action_chosen, self._split_by_sentence)
        qconnect(self.form.changed, self._forget_add)
        self._name = f"{_KEY}{id(self)}"
        aqt.dialogs.register_dialog(self._name, AddDialog, self)
        self.live.start()
        self.show()
        pane.setFocus()

    def add(self) -> None:
        """What is added is what the preview shows, so this waits for it."""
        if self._is_writing:
            return
        self._adds_when_current = not self.live.is_current
        if self.live.is_current:
            callbacks = self._on_writing, self._on_written, self._on_abandoned
            Submission(self, self._mw, self.form, self.preview.picks, *callbacks).submit(
                self.live.error
            )
        else:
            self._show_total()

    def reject(self) -> None:
        self.closeWithCallback(lambda: None)

    def closeWithCallback(self, on_closed: Callable[[], None]) -> None:
        def close(answer: int = 0) -> None:
            if answer == 0:
                self.done(QDialog.DialogCode.Rejected)
                on_closed()

        self._forget_add()
        if not self._is_closed and (self.form.has_typing() or self.preview.picks):
            keep = tr.adding_keep_editing(), QMessageBox.ButtonRole.RejectRole
            buttons = QMessageBox.StandardButton.Discard, keep
            ask_user_dialog(tr.adding_discard_current_input(), close, buttons, parent=self)
        else:
            close()

    def done(self, result: int) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self.live.stop()
        saveGeom(self, _KEY)
        saveSplitter(self._splitter, _KEY)
        aqt.dialogs.markClosed(self._name)
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            # Ending a web view takes a while, and so does Anki's redrawing after the write.
            # Unlike Qt's timer, Anki's keeps us alive until then.
            self._mw.progress.single_shot(
                _AFTER_REDRAWING_MS, self._dispose, requires_collection=False
            )
        else:
            self._dispose()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event and _dropped_file(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event and (path := _dropped_file(event)):
            event.acceptProposedAction()
            self.form.open_file(path)

    def _dispose(self) -> None:
        self.preview.cleanup()
        self.deleteLater()

    def _build(self) -> None:
        is_editing = self.form.is_editing
        self.setWindowTitle(
            "Edit Multi-Word Cloze Source" if is_editing else "Add Multi-Word Cloze Notes"
        )
        self.setWindowIcon(self._mw.windowIcon())
        disable_help_button(self)
        self.setAcceptDrops(self.form.takes_files)
        self._splitter = QSplitter()
        self._splitter.setChildrenCollapsible(False)
        self._splitter.addWidget(self.form)
        self._splitter.addWidget(self.preview)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([350, 650])
        self.total = Total()
        self.add_button = side_button("Apply..." if is_editing else tr.actions_add())
        self.add_button.setToolTip(shortcut("Ctrl+Enter"))
        close_button = side_button(tr.actions_close())
        buttons = QDialogButtonBox()
        # Not the accept role: that would make it the default, which Enter in any field presses.
        buttons.addButton(self.add_button, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.addButton(close_button, QDialogButtonBox.ButtonRole.RejectRole)
        bottom = QHBoxLayout()
        bottom.addWidget(self.total, stretch=1)
        bottom.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(self._splitter, stretch=1)
        layout.addLayout(bottom)
        qconnect(self.add_button.clicked, self.add)
        qconnect(buttons.rejected, self.reject)
        keys = {"Ctrl+Return": self.add, "Ctrl+Enter": self.add, "Ctrl+W": self.reject}
        for key, action in keys.items():
            qconnect(QShortcut(QKeySequence(key), self).activated, action)
        restoreGeom(self, _KEY, default_size=(1000, 660))
        restoreSplitter(self._splitter, _KEY)

    def _follow_preview(self) -> None:
        self._show_total()
        if self._adds_when_current and self.live.is_current:
            self.add()

    def _forget_add(self) -> None:
        self._adds_when_current = False

    def _show_total(self) -> None:
        if self.live.is_current:
            self.total.show_totals(self.preview.picks.totals())
        else:
            self.total.show_counting(then_adding=self._adds_when_current)

    def _split_by_sentence(self) -> None:
        select(self.form.options.split, Split.SENTENCES)

    def _on_writing(self) -> None:
        self._is_writing = True
        self._splitter.setEnabled(False)
        self.live.stop()

    def _on_written(self, outcome: Outcome) -> None:
        self.done(QDialog.DialogCode.Accepted)
        announce(self._mw.app.activeWindow() or self._mw, outcome)

    def _on_abandoned(self) -> None:
        self._is_writing = False
        self._splitter.setEnabled(True)
        if not self._is_closed:
            self.live.start()


def _dropped_file(event: QDropEvent) -> Path | None:
    data = event.mimeData()
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
    return Path(files[0]) if len(files) == 1 else None
