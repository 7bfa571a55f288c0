"""Typed or pasted text as the source."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aqt.qt import QHBoxLayout, QLabel, QVBoxLayout, qconnect

from ...core.cloze.units import split_units
from ...core.options import Options, Pattern, Split
from ...core.text.markup import text_to_html
from ...sources.text.adding import plan_typed
from ...sources.text.source import TextSource
from ...sync.plan import Job
from ..widgets import side_button
from .draft import Choices, Draft
from .pane import Inputs, Pane
from .text_box import TextBox

_ENOUGH_TO_TELL = 3000


class TextPane(Pane):
    asks_for = frozenset({"target", "prompt", "html"})

    def __init__(self, text: str = "", *, html: bool = False) -> None:
        super().__init__()
        self.box = TextBox(text, html=html)
        self.box.setPlaceholderText("Type or paste sentences, one on each line, or drop a file.")
        self._first_text = self.box.source()
        self._options = Options(html=html)
        self.heading = QLabel("Te&xt")
        self.heading.setBuddy(self.box)
        self.open_button = side_button("&Open File...", "A text, CSV or TSV file")
        top = QHBoxLayout()
        top.addWidget(self.heading, stretch=1)
        top.addWidget(self.open_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.box)
        self.setFocusProxy(self.box)
        qconnect(self.box.textChanged, self.changed.emit)

    def draft(self, inputs: Inputs) -> Draft:
        prompt = text_to_html(inputs.prompt)
        source = TextSource(self.box.source(), inputs.options, prompt=prompt, tags=inputs.tags)
        job = partial(typed_job, [source], inputs.deck)
        # A sentence that lacks the target can still be given blanks by hand.
        is_target = inputs.options.pattern is Pattern.TARGET
        return Draft(job, texts=[source] if is_target else ())

    def is_blank(self) -> bool:
        return not self.box.source().strip()

    def has_several_sentences(self) -> bool:
        return has_several_sentences(self.box.source(), self._options)

    def has_typing(self) -> bool:
        return not self.is_blank() and self.box.source() != self._first_text

    def still_holds(self, sentence: str) -> bool:
        # A sentence cut from HTML has had its tags closed and opened again.
        return sentence in self.box.source() or (self._options.html and "<" in sentence)

    def follow(self, options: Options) -> None:
        self._options = options
        self.box.set_html(options.html)
        self.heading.setText("Te&xt (HTML)" if options.html else "Te&xt")


def typed_job(sources: Sequence[TextSource], deck: str, choices: Choices) -> Job:
    texts = [replace(source, choices=choices) for source in sources]
    return partial(plan_typed, texts=texts, deck=deck)


def has_several_sentences(text: str, options: Options) -> bool:
    by_sentence = Options(split=Split.SENTENCES, html=options.html)
    start = text[:_ENOUGH_TO_TELL]
    return any(split_units(start, way)[1:] for way in (by_sentence, options))
