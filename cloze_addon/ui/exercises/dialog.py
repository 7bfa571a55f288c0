"""Gathers a request for exercises, shows its total and preview, and starts adding."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from anki.collection import Collection
from anki.decks import DeckId
from aqt import gui_hooks
from aqt.deckchooser import DeckChooser
from aqt.main import AnkiQt
from aqt.qt import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QKeySequence,
    QLabel,
    QPushButton,
    QShortcut,
    Qt,
    QTimer,
    QVBoxLayout,
    QWidget,
    qconnect,
)
from aqt.tagedit import TagEdit
from aqt.utils import disable_help_button, restoreGeom, saveGeom, tr

from ...core.errors import ClozeError
from ...core.progress import Progress
from ...exercises.exercise import Refusal
from ...exercises.wordnet import load_wordnet
from ...sources.vocabulary.adding import ADD_EXERCISES, Draft, Request, plan_exercises
from ...sources.vocabulary.notes import read_own_notes
from ...store.stored import StoredNote
from ...sync.executor import Outcome
from ..background import read_in_background
from ..config_store import load_config
from ..operations import announce, puts_work_at_risk, run_job
from ..plan.wording import counted
from .form import ExerciseForm
from .preview import ExercisePreview

_GEOMETRY_KEY = "multiWordClozeExercises"
_SAMPLES = 100
# For more notes than this a draft takes seconds, so it waits for the Preview button.
_MOST_FOLLOWED = 500
_PAUSE_MS = 300


def open_exercises(parent: QWidget, mw: AnkiQt, note_ids: Sequence[int]) -> None:
    def sample(col: Collection, _: Progress) -> list[StoredNote]:
        load_wordnet()  # here, off the UI thread
        if notes := read_own_notes(col, note_ids):
            return notes[:: len(notes) // _SAMPLES + 1]
        raise ClozeError("These are generated notes. Select your vocabulary notes.")

    def show(samples: list[StoredNote]) -> None:
        ExerciseDialog(parent, mw, note_ids, samples).show()

    read_in_background(parent, mw, sample, show)


class ExerciseDialog(QDialog):
    """Add is offered only while the total that is shown matches the form."""

    def __init__(
        self, parent: QWidget, mw: AnkiQt, note_ids: Sequence[int], samples: Sequence[StoredNote]
    ) -> None:
        super().__init__(parent)
        self._mw = mw
        self._parent = parent
        self._note_ids = note_ids
        self._request: Request | None = None
        self._draft: Draft | None = None
        self.setWindowTitle(ADD_EXERCISES)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        disable_help_button(self)
        config = load_config(mw)
        self.form = ExerciseForm(mw.col, samples, config.exercises)
        self.preview = ExercisePreview()
        self._build(mw.col.decks.id_for_name(config.deck), config.tags)
        restoreGeom(self, _GEOMETRY_KEY, default_size=(900, 580))
        self.form.fields["word"].setFocus()

        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        qconnect(self._pause.timeout, self._make_draft)
        qconnect(self.form.changed, self._on_change)
        qconnect(self.preview.struck_changed, self._show_total)
        self._on_change()

        deck = self.deck

        def give_up() -> None:
            self.close()

        def let_go() -> None:
            gui_hooks.profile_will_close.remove(give_up)
            deck.cleanup()

        gui_hooks.profile_will_close.append(give_up)
        qconnect(self.destroyed, let_go)

    def done(self, result: int) -> None:
        self._pause.stop()
        saveGeom(self, _GEOMETRY_KEY)
        super().done(result)
        self.deleteLater()

    def _build(self, deck_id: DeckId | None, tags: Sequence[str]) -> None:
        self.total = QLabel()
        self.total.setTextFormat(Qt.TextFormat.PlainText)
        self.total.setWordWrap(True)
        self.total.setStyleSheet("font-weight: bold")
        right = QVBoxLayout()
        right.addWidget(self.total)
        right.addWidget(self.preview, 1)
        middle = QHBoxLayout()
        middle.addWidget(self.form)
        middle.addLayout(right, 1)

        deck_area = QWidget()
        starting = deck_id or self._mw.col.decks.get_current_id()
        self.deck = DeckChooser(self._mw, deck_area, starting_deck_id=starting)
        self.tags = TagEdit(self)
        self.tags.setCol(self._mw.col)
        self.tags.setText(" ".join(tags))
        tags_label = QLabel(tr.editing_tags())
        tags_label.setBuddy(self.tags)
        self.go_button = QPushButton()
        self.go_button.setAutoDefault(False)  # Enter in a text box must not add thousands of notes.
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.go_button, QDialogButtonBox.ButtonRole.ActionRole)
        for button in buttons.findChildren(QPushButton):
            button.setAutoDefault(False)
        qconnect(self.go_button.clicked, self._go)
        qconnect(buttons.rejected, self.reject)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            qconnect(QShortcut(QKeySequence(keys), self).activated, self.go_button.click)
        bottom = QHBoxLayout()
        for widget, stretch in ((deck_area, 1), (tags_label, 0), (self.tags, 1), (buttons, 0)):
            bottom.addWidget(widget, stretch)

        layout = QVBoxLayout(self)
        layout.addLayout(middle, 1)
        layout.addLayout(bottom)

    def _on_change(self) -> None:
        try:
            request = self.form.request(self._note_ids)
        except ClozeError as error:
            self._request = None
            self._drop_draft(str(error))
            return
        if request != self._request:
            self._request = request
            self._drop_draft(f"{counted(len(self._note_ids))} selected. Preview gives the total.")
            if len(self._note_ids) <= _MOST_FOLLOWED:
                self._pause.start(_PAUSE_MS)

    def _drop_draft(self, message: str) -> None:
        self._pause.stop()
        self._draft = None
        self.preview.show_draft(None)
        self.total.setText(message)
        self.go_button.setText(tr.actions_preview())
        self.go_button.setEnabled(self._request is not None)

    def _make_draft(self) -> None:
        asked, struck = self._request, self.preview.struck
        if asked is None:
            return
        self._pause.stop()

        def draft(col: Collection, progress: Progress) -> Draft | ClozeError:
            try:
                return Draft(col, replace(asked, struck=struck), progress)
            except ClozeError as error:
                return error

        def show(result: Draft | ClozeError) -> None:
            if asked is not self._request:
                return
            if isinstance(result, ClozeError):
                self._drop_draft(str(result))
            else:
                self._draft = result
                self.preview.show_draft(result)
                self._show_total()

        read_in_background(self, self._mw, draft, show)

    def _show_total(self) -> None:
        assert self._draft is not None
        results = self._draft.results.values()
        new = sum(not isinstance(made, Refusal) for made in results)
        others = {
            "already added": sum(map(len, self._draft.existing.values())),
            "skipped": len(results) - new + len(self._draft.skipped),
        }
        parts = [f"{counted(new, 'exercise')} from {counted(len(self._note_ids))}"]
        parts += [f"{number:,} {what}" for what, number in others.items() if number]
        self.total.setText(", ".join(parts))
        self.go_button.setText(tr.actions_add())
        self.go_button.setEnabled(new > 0)

    def _go(self) -> None:
        self._on_change()  # Takes in text that is still being typed.
        if self._request is None or self._draft is None:
            self._make_draft()
            return
        job = partial(
            plan_exercises,
            request=replace(self._request, struck=self.preview.struck),
            deck=self.deck.selected_deck_name(),
            tags=tuple(self._mw.col.tags.split(self.tags.text())),
        )
        self.go_button.setEnabled(False)
        run_job(
            self,
            self._mw,
            job,
            ask_if=puts_work_at_risk,
            on_done=self._on_added,
            on_abandoned=lambda: self.go_button.setEnabled(True),
        )

    def _on_added(self, outcome: Outcome) -> None:
        announce(self._parent, outcome)
        self.accept()
