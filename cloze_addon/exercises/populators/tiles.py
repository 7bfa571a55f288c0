"""Cuts a sentence into the tiles of a reorder exercise."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...core.text.markup import Span
from ...language import Language
from ...language.phrases import Analysis
from ..schemas import ReorderTemplate, SlotFill, literal
from .sentences import Usage

MIN_TILES, MAX_TILES = 3, 9
_ENOUGH_TILES = 8
_SLOT = "word"
_ALONE = frozenset({"VERB", "AUX", "PRON", "SCONJ"})
_NOUN = ("NOUN", "PROPN", "ADJ", "NUM")
# A word of the first class shares its tile with the next word, if that is of one of these.
_BOUND_TO = {
    "ADP": (*_NOUN, "DET", "PRON"),
    "DET": (*_NOUN, "DET"),
    "NUM": ("NOUN", "ADJ"),
    "ADJ": ("NOUN",),
}
_JAPANESE_ENDING = re.compile("[ぁ-ゟ]|(?:で[すし]|だった|な?ので|よう|ござい|とか)[ぁ-ゟ]*")
_CLOSING = ".!?。！？…؟। "
_OPENING = "([{“‘«„¿¡「『（《〈【"


class Tiler:
    """A tile for each word. A language that knows better has a subclass."""

    def recut(self, usage: Usage) -> Usage:
        """The usage with the words that its tiles are made of."""
        return usage

    def starts(self, usage: Usage) -> Iterable[int]:
        """The indices of the words that begin a tile, after the first."""
        return range(1, len(usage.words))

    def is_awkward(self, usage: Usage) -> bool:
        """Whether another sentence would make better tiles."""
        return False

    def lowers_first(self, usage: Usage) -> bool:
        """Whether the first word is written in lower case inside a sentence."""
        return False


class PhraseTiler(Tiler):
    """A tile for each natural phrase. In a short sentence, verbs and pronouns stand alone."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._starts: dict[tuple[str, tuple[Span, ...]], Sequence[int]] = {}

    def starts(self, usage: Usage) -> Iterable[int]:
        sentence = usage.text, usage.words
        if sentence not in self._starts:
            self._starts[sentence] = self._phrase_starts(Analysis(self._language, *sentence))
        starts = self._starts[sentence]
        return starts if len(_cuts(usage, starts)) + 1 >= MIN_TILES else super().starts(usage)

    def lowers_first(self, usage: Usage) -> bool:
        word, language = usage.text[slice(*usage.words[0])], self._language
        if not word[0].isupper() or word[1:] != word[1:].lower() or re.match(r"I\b", word):
            return False
        analysis = Analysis(language, usage.text, usage.words)
        is_noun = language.traits.capital_nouns and analysis.classes[0] == "NOUN"
        return not (is_noun or analysis.classes[0] == "PROPN")

    def _phrase_starts(self, analysis: Analysis) -> list[int]:
        starts = {phrase.start for phrase in analysis.phrases()}
        pairs = {
            at: pair
            for at, pair in enumerate(pairwise(analysis.classes), 1)
            if analysis.marks[at]
            or not (at in analysis.joints or pair[1] in _BOUND_TO.get(pair[0], ()))
        }
        fine = [at for at, pair in pairs.items() if at in starts or _ALONE.intersection(pair)]
        return fine if len(fine) < _ENOUGH_TILES else [at for at in pairs if at in starts]


class JapaneseTiler(Tiler):
    """The splitter gives phrases, but may leave a particle or an ending on its own."""

    def starts(self, usage: Usage) -> Iterable[int]:
        ends = [bool(_JAPANESE_ENDING.fullmatch(usage.text, *span)) for span in usage.words]
        # An ending cannot come first, so there it is the start of a word: あ|そこ.
        return (at for at in range(1 + ends[0], len(ends)) if not ends[at])


def sentence_template(
    usage: Usage, prompt: str, tiler: Tiler
) -> tuple[ReorderTemplate, SlotFill] | None:
    """The sentence as a pattern whose one slot is the word. None if it has too few tiles."""
    start, end = usage.spans[0]
    length = max(end, len(usage.text.rstrip(_CLOSING)))
    edges = [0, *_cuts(usage, tiler.starts(usage)), length]
    if len(edges) - 1 < MIN_TILES:
        return None
    while len(edges) - 1 > MAX_TILES:
        del edges[min(range(1, len(edges) - 1), key=lambda at: edges[at + 1] - edges[at - 1])]
    chunks, fixed = [], []
    for first, last in pairwise(edges):
        if first <= start < last:
            before, after = literal(usage.cut(first, start)), literal(usage.cut(end, last))
            chunks.append(f"{before}{{{_SLOT}}}{after}")
        else:
            chunks.append(literal(usage.cut(first, last)))
            fixed.append(chunks[-1])
    ending = usage.cut(length)
    return (
        ReorderTemplate(
            usage.id,
            literal(prompt),
            (_SLOT,),
            tuple(fixed),
            tuple(chunks),
            ending,
            tiler.lowers_first(usage),
        ),
        SlotFill(usage.id, _SLOT, usage.cut(start, end), usage.point.meaning, usage.point.id),
    )


def _cuts(usage: Usage, starts: Iterable[int]) -> list[int]:
    """Never inside the word. Punctuation stays with the word before it, unless it opens."""
    cuts = []
    for index in starts:
        (_, before), (cut, _) = usage.words[index - 1 : index + 1]
        if not any(start < cut < end for start, end in usage.spans):
            gap = usage.text[before:cut]
            cuts.append(before + len(gap.rstrip(_OPENING + "\"'" if " " in gap else _OPENING)))
    return cuts
