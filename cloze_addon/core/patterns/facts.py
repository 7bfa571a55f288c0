"""One note a sentence, which asks its names, numbers and terms as c1, c2 and c3."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from ...language import likely
from ...language.unspaced import has_unspaced
from ..budget.choosing import Clues
from ..cloze.chunks import Arrangement, Chunk
from ..cloze.sentence import Sentence
from ..cloze.units import Unit, split_units
from ..errors import NothingToHideError
from ..facts.choosing import FactChooser
from ..facts.things import WORDS
from ..options import Mode, Options, Split
from ..text.markup import Span
from ..text.notation import plain_text
from .pattern import Pattern, Piece, Setting, Upkeep

_LONGEST_HEADING = 10  # words
_ENDS_A_SENTENCE = re.compile(r"[.!?:;,。！？…][\W\d]*\Z")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_HEADING_MARKS = re.compile(r"\A#+ ")


class NoFactError(NothingToHideError):
    def __init__(self) -> None:
        super().__init__("It states no fact that a card could ask.")


class Facts(Pattern):
    name = "facts"
    options = frozenset({"max_cards"})
    upkeep = Upkeep.SINGLE

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        clues = setting.clues or Clues(setting.language, Counter())
        # One sentence of technical terms has too few common words to be sure of its language.
        if setting.is_alone and not clues.language.code and (guesses := likely([sentence.visible])):
            clues = clues._replace(language=guesses[0])
        chooser = FactChooser(sentence, clues)
        hides_all = options.mode is Mode.ALL and not options.max_cards
        chunks = chooser.chunks(options.max_cards, is_alone=setting.is_alone, hides_all=hides_all)
        if not chunks:
            raise NoFactError
        return [Arrangement(1, tuple(chunks))]

    def units(self, text: str, options: Options) -> list[Unit]:
        split = Split.SENTENCES if options.split is Split.AUTO else options.split
        return split_units(text, replace(options, split=split))

    def pieces(self, text: str, options: Options) -> Iterator[Piece]:
        """A heading gives no note. A sentence that starts with "It" shows the one before."""
        units, heading = self.units(text, options), ""
        texts = [plain_text(unit.text) if options.html else unit.text for unit in units]
        for at, unit in enumerate(units):
            if _is_heading(texts[at], texts[at + 1 : at + 3]) and "{{c" not in unit.text:
                heading = _HEADING_MARKS.sub("", texts[at])
                continue
            has_before = at and not texts[at - 1].endswith(heading or "\0")
            before = (units[at - 1],) if has_before and _refers_back(texts[at]) else ()
            yield Piece(unit, before, heading=heading)

    def reads_around(self, options: Options) -> bool:
        return True

    def with_clicks(
        self, chosen: Sequence[Arrangement], added: Sequence[Arrangement], removed: Set[Span]
    ) -> list[Arrangement]:
        """All blanks go into the one note, where a new one replaces those that it overlaps."""
        kept: list[Chunk] = []
        for chunk in (chunk for each in (*added[::-1], *chosen) for chunk in each.chunks):
            taken = [part for other in kept for part in other.parts]
            overlaps = any(a < d and c < b for a, b in chunk.parts for c, d in taken)
            if not overlaps and removed.isdisjoint(chunk.parts):
                kept.append(chunk)
        return [Arrangement(1, tuple(sorted(kept)))] if kept else []

    def size_of(self, sentence: Sentence, blank: Span) -> int:
        return 1


def _is_heading(line: str, following: Sequence[str]) -> bool:
    """True for a short line without a stop, above one with a stop. A list of facts has none."""
    is_short = len(line.split()) <= _LONGEST_HEADING and not _ENDS_A_SENTENCE.search(line)
    is_short &= len(line) <= 2 * _LONGEST_HEADING or not has_unspaced(line)
    return is_short and any(map(_ENDS_A_SENTENCE.search, following))


def _refers_back(sentence: str) -> bool:
    first = _FIRST_WORD.search(sentence)
    word = first[0].lower() if first else ""
    return (word[:1] if has_unspaced(word) else word) in WORDS["pronouns"]
