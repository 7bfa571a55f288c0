"""The blanks that the text itself marks, such as {this}."""

from ..cloze.chunks import Arrangement
from ..cloze.marked import marked_spans, render_marked
from ..cloze.sentence import Sentence
from ..cloze.units import Unit, split_units
from ..cloze.writer import inert_html
from ..options import Options
from .pattern import Pattern, Setting, Upkeep


class Marked(Pattern):
    name = "marked"
    upkeep = Upkeep.MARKED

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        return []

    def units(self, text: str, options: Options) -> list[Unit]:
        return split_units(text, options, keep_whole=marked_spans)

    def shown(self, text: str, options: Options, *, keep_sounds: bool = True) -> str:
        html = render_marked(text, options).html
        return inert_html(html, html=True, keep_sounds=keep_sounds)

    def source_of(self, card_text: str) -> str:
        return card_text
