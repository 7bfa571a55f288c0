"""Gathers a request for exercises, shows its total and preview, and starts adding."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from anki.collection import Collection
from aqt.main import AnkiQt
from aqt.qt import QHBoxLayout, QLabel, Qt, QVBoxLayout, QWidget, qconnect
from aqt.utils import tr

from ...core.errors import ClozeError
from ...core.report import Progress
from ...exercises.exercise import Refusal
from ...exercises.wordnet import load_wordnet
from ...sources.vocabulary.adding import ADD_EXERCISES, Draft, plan_exercises
from ...sources.vocabulary.notes import read_own_notes
from ...store.stored import StoredNote
from ...sync.executor import Outcome
from ...sync.wording import counted
from ..background import LivePreview, Work, read_in_background
from ..config_store import load_config
from ..operations import announce, puts_work_at_risk, run_job
from ..widgets import DeckButton, TagsBox, plain_label
from ..window import Window
from .form import SAMPLES, ExerciseForm
from .preview import ExercisePreview


def open_exercises(parent: QWidget, mw: AnkiQt, note_ids: Sequence[int]) -> None:
    def sample(col: Collection, _: Progress) -> list[StoredNote]:
        load_wordnet()  # here, off the UI thread
        if notes := read_own_notes(col, note_ids):
            return notes[:: len(notes) // SAMPLES + 1]
        raise ClozeError("These are generated notes. Select your vocabulary notes.")

    def show(samples: list[StoredNote]) -> None:
        ExerciseDialog(parent, mw, note_ids, samples).show()

    read_in_background(parent, mw, sample, show)


class ExerciseDialog(Window):
    """Add is offered only while the total that is shown matches the form."""

    def __init__(
        self, parent: QWidget, mw: AnkiQt, note_ids: Sequence[int], samples: Sequence[StoredNote]
    ) -> None:
        super().__init__(mw, parent, title=ADD_EXERCISES, name="Exercises", size=(900, 580))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._parent = parent
        self._note_ids = note_ids
        self._new = 0
        config = load_config(mw)
        self.form = ExerciseForm(mw.col, samples, config.exercises)
        self.preview = ExercisePreview()
        self.total = plain_label()
        self.total.setStyleSheet("font-weight: bold")
        self.deck = DeckButton(mw, config.deck)
        self.tags = TagsBox(mw, self, config.tags)
        self._lay_out()
        self.form.fields["word"].setFocus()

        self.live = LivePreview(self, self._prepare, self._show, self._refuse)
        qconnect(self.form.changed, self.live.outdate)
        qconnect(self.live.state_changed, self._enable)
        qconnect(self.live.progressed, self._show_progress)
        qconnect(self.preview.struck_changed, self._show_total)
        self.live.start()

    def _lay_out(self) -> None:
        right = QVBoxLayout()
        right.addWidget(self.total)
        right.addWidget(self.preview, 1)
        middle = QHBoxLayout()
        middle.addWidget(self.form)
        middle.addLayout(right, 1)
        bottom = QHBoxLayout()
        for text, widget in ((tr.decks_deck(), self.deck), (tr.editing_tags(), self.tags)):
            label = QLabel(text)
            label.setBuddy(widget)
            bottom.addWidget(label)
            bottom.addWidget(widget, 1)
        bottom.addWidget(self.make_buttons(tr.actions_add(), self._go))
        layout = QVBoxLayout(self)
        layout.addLayout(middle, 1)
        layout.addLayout(bottom)

    def _prepare(self) -> Work[Draft]:
        request = replace(self.form.request(self._note_ids), struck=self.preview.struck)
        return lambda col, progress: Draft(col, request, progress)

    def _show(self, draft: Draft) -> None:
        self._draft = draft
        self.preview.show_draft(draft)
        self._show_total()

    def _refuse(self, message: str) -> None:
        self._new = 0
        self.preview.show_draft(None)
        self.total.setText(message)

    def _show_progress(self, done: int, total: int) -> None:
        if done:
            self.total.setText(f"Working: {done:,} of {total:,}")

    def _show_total(self) -> None:
        results = self._draft.results.values()
        self._new = sum(not isinstance(made, Refusal) for made in results)
        others = {
            "already added": sum(map(len, self._draft.existing.values())),
            "skipped": len(results) - self._new + len(self._draft.skipped),
        }
        parts = [f"{counted(self._new, 'exercise')} from {counted(len(self._note_ids))}"]
        parts += [f"{number:,} {what}" for what, number in others.items() if number]
        self.total.setText(", ".join(parts))
        self._enable()

    def _enable(self) -> None:
        self.go_button.setEnabled(self.live.is_current and self._new > 0)

    def _go(self) -> None:
        job = partial(
            plan_exercises,
            request=replace(self._draft.request, struck=self.preview.struck),
            deck=self.deck.deck,
            tags=self.tags.value(),
        )
        self.live.stop()
        self.go_button.setEnabled(False)
        run_job(
            self,
            self.mw,
            job,
            ask_if=puts_work_at_risk,
            on_done=self._on_added,
            on_abandoned=self.live.start,
        )

    def _on_added(self, outcome: Outcome) -> None:
        announce(self._parent, outcome)
        self.accept()
