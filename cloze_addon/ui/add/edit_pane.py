"""The text behind existing notes, reopened by Edit Source."""

from dataclasses import replace
from functools import partial

from ...core.text.markup import text_to_html
from ...core.text.notation import plain_text
from ...sources.note_fields import FieldChoice
from ...sources.text.editing import EDIT, plan_edit
from ...sources.text.preview.counting import Choices
from ...sources.text.preview.draft import Draft, Editing
from ...sources.text.source import TextSource
from ...sync.plan import Job
from .pane import Inputs
from .text_pane import TextPane


class EditPane(TextPane):
    title = EDIT
    is_editing = True

    def __init__(self, note_id: int, source: TextSource) -> None:
        super().__init__(source.text, html=source.options.html)
        self._note_id = note_id
        self.source = source
        self.prompt = plain_text(source.prompt)
        self.open_button.hide()
        if fields := FieldChoice.from_origin(source.origin):
            has_target = fields.target
            self.asks_for = frozenset(() if has_target else {"target"})

    def draft(self, inputs: Inputs) -> Draft:
        source = replace(
            self.source, text=self.box.source(), options=inputs.options, tags=inputs.tags
        )
        if inputs.prompt != self.prompt:  # otherwise it keeps its formatting
            source = replace(source, prompt=text_to_html(inputs.prompt))
        return Editing(partial(_edit_job, self._note_id, self.source, source), inputs.options)


def _edit_job(note_id: int, opened: TextSource, source: TextSource, choices: Choices) -> Job:
    source = replace(source, choices=choices)
    return partial(plan_edit, note_id=note_id, opened=opened, source=source)
