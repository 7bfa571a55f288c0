"""The window: the form beside its preview, the total, and Add."""

from functools import partial
from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import (
    QDialog,
    QDragEnterEvent,
    QDropEvent,
    QHBoxLayout,
    QSplitter,
    QVBoxLayout,
    qconnect,
)
from aqt.utils import (
    restoreSplitter,
    saveSplitter,
    tr,
)

from ...core.options import Split
from ...sync.executor import Outcome
from ..background import LivePreview, Work
from ..operations import announce
from ..widgets import select
from ..window import Window
from .edit_pane import EditPane
from .form import Form
from .listing import Listing
from .pane import Inputs, Pane
from .preview import Preview
from .submission import Submission
from .total import Total


class AddDialog(Window):
    """Like Anki's Add window, it has no parent, and Anki asks it to close with the profile."""

    def __init__(self, mw: AnkiQt, pane: Pane, inputs: Inputs) -> None:
        editing = isinstance(pane, EditPane)
        title = "Edit Multi-Word Cloze Source" if editing else "Add Multi-Word Cloze Notes"
        super().__init__(mw, None, title=title, name="Add", size=(1000, 660))
        self._adds_when_current = False
        self._is_writing = False
        self.form = Form(mw, pane, inputs)
        self.preview = Preview(mw, is_editing=self.form.is_editing)
        self.live = LivePreview(
            self,
            self._prepare,
            self.preview.show_listing,
            partial(self.preview.show_listing, Listing()),
        )
        self._build()
        qconnect(self.live.state_changed, self._follow_preview)
        qconnect(self.preview.ticks_changed, self._show_total)
        qconnect(self.preview.action_chosen, self._split_by_sentence)
        qconnect(self.form.changed, self._forget_add)
        qconnect(self.form.changed, self.live.outdate)
        qconnect(self.preview.edited, self.live.outdate)
        qconnect(self.finished, self._tidy_up)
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
            Submission(self, self.mw, self.form, self.preview.picks, *callbacks).submit(
                self.preview.error
            )
        else:
            self._show_total()

    def has_unsaved_input(self) -> bool:
        self._forget_add()
        return self.form.has_typing() or bool(self.preview.picks)

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event and _dropped_file(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event and (path := _dropped_file(event)):
            event.acceptProposedAction()
            self.form.open_file(path)

    def _tidy_up(self) -> None:
        saveSplitter(self._splitter, self.state_key)
        self.preview.cleanup()

    def _prepare(self) -> Work[Listing]:
        if draft := self.form.draft():
            return partial(draft.preview, self.preview.picks.choices(self.form.pane.still_holds))
        return lambda _col, _progress: Listing()

    def _build(self) -> None:
        self.setAcceptDrops(self.form.takes_files)
        self._splitter = QSplitter()
        self._splitter.setChildrenCollapsible(False)
        self._splitter.addWidget(self.form)
        self._splitter.addWidget(self.preview)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([350, 650])
        self.total = Total()
        buttons = self.make_buttons(
            "Apply..." if self.form.is_editing else tr.actions_add(), self.add
        )
        bottom = QHBoxLayout()
        bottom.addWidget(self.total, stretch=1)
        bottom.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(self._splitter, stretch=1)
        layout.addLayout(bottom)
        restoreSplitter(self._splitter, self.state_key)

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
        announce(self.mw.app.activeWindow() or self.mw, outcome)

    def _on_abandoned(self) -> None:
        self._is_writing = False
        self._splitter.setEnabled(True)
        self.live.start()


def _dropped_file(event: QDropEvent) -> Path | None:
    data = event.mimeData()
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
    return Path(files[0]) if len(files) == 1 else None
