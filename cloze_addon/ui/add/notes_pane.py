"""The notes selected in the Browser as the source."""

from collections.abc import Sequence

from aqt.qt import QComboBox, qconnect

from ...core.cloze.patterns import pattern_of
from ...core.options import Options
from ...core.wanted import SourceNote
from ...sources.note_fields import FieldChoice
from ...sources.roles import guess_sentence_roles
from ...sources.text.adding import gather_notes
from ...sources.text.preview.draft import Adding, Draft
from ...sync.wording import counted
from ..widgets import combo_box, form_layout, plain_label, select
from .pane import Inputs, Pane


class NotesPane(Pane):
    """`sample` has some of the notes, and one of each of their note types."""

    def __init__(self, note_ids: Sequence[int], sample: Sequence[SourceNote]) -> None:
        super().__init__()
        self._note_ids = note_ids
        self._names = list(dict.fromkeys(name for note in sample for name in note.fields))
        guess = guess_sentence_roles([note.fields for note in sample])
        self._form = form_layout(self)
        stay = "It stays as it is." if len(note_ids) == 1 else "They stay as they are."
        self._form.addRow(plain_label(f"From {counted(len(note_ids), 'selected note')}. {stay}"))
        self.text = self._add_picker("Se&ntence", guess.text, None, "The field to hide words in")
        self.prompt = self._add_picker(
            "P&rompt", guess.prompt, "None", "Shown on the front, such as a translation"
        )
        self.extra = self._add_picker(
            "Bac&k", "".join(guess.back[:1]), "None", "Shown on the back only"
        )
        self.target = self._add_picker(
            "Tar&get", guess.target, "The bold words", "The field with the word to hide"
        )
        self.setFocusProxy(self.text)
        self._sentence_field = guess.text
        qconnect(self.text.currentIndexChanged, self._swap_with_prompt)

    def draft(self, inputs: Inputs) -> Draft:
        target = self.target.currentData() if pattern_of(inputs.options).takes_target else ""
        names = (box.currentData() for box in (self.text, self.prompt, self.extra))
        text, prompt, extra = names
        fields = FieldChoice(text, prompt, extra, target)
        ids = self._note_ids
        return Adding(
            lambda col, _: gather_notes(col, ids, fields, inputs.options, inputs.tags), inputs.deck
        )

    def has_several_sentences(self) -> bool:
        return len(self._note_ids) > 1

    def follow(self, options: Options) -> None:
        self._form.setRowVisible(self.target, pattern_of(options).takes_target)

    def _add_picker(self, label: str, guess: str, nothing: str | None, tip: str) -> QComboBox:
        box = combo_box([(nothing, "")] if nothing else [])
        for name in self._names:
            box.addItem(name, name)
        select(box, guess)
        box.setToolTip(tip)
        qconnect(box.currentIndexChanged, lambda _index: self.changed.emit())
        self._form.addRow(label, box)
        return box

    def _swap_with_prompt(self) -> None:
        """Choosing the prompt's field as the sentence means that the guess was the wrong way."""
        if self.prompt.currentData() == self.text.currentData():
            select(self.prompt, self._sentence_field)
        self._sentence_field = self.text.currentData()
