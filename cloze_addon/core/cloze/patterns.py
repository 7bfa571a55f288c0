"""The table of patterns, and those that need no file of their own."""

from collections.abc import Iterable, Mapping, Sequence

from ...language import Language
from ..errors import NothingToHideError
from ..options import Mode, Options
from ..text.markup import Span
from .chunks import Arrangement, ChunkSize, ClozeSet, Pattern, Setting
from .recite import Recite
from .sentence import Sentence
from .targets import comparable, headword_for_back, target_chunks
from .unknown import Unknown


class Ladder(Pattern):
    name = "ladder"
    label = "Ladder: chunks back to back"
    has_sizes = True

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> Iterable[Arrangement]:
        return (each for rung in self._rungs(sentence, options) for each in rung.arrangements)

    def note_count(self, sentence: Sentence, options: Options) -> int:
        return sum(rung.count for rung in self._rungs(sentence, options))

    def _rungs(self, sentence: Sentence, options: Options) -> list[ClozeSet]:
        sizes = ChunkSize.between(sentence, options.min_size, options.max_size)
        return [ClozeSet(sentence, size, self.is_sliding) for size in sizes]


class Sliding(Ladder):
    name = "sliding"
    label = "Sliding: a chunk at every position"
    is_sliding = True


class Target(Pattern):
    name = "target"
    label = "Target: one word or phrase"
    takes_target = True

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        return [Arrangement(1, tuple(target_chunks(sentence, options.target, setting.language)))]

    def numbers(self, sentence: Sentence, arrangement: Arrangement, mode: Mode) -> Sequence[int]:
        """Each occurrence of a target would give the others away, so they share a card."""
        if mode is Mode.ALL:
            return arrangement.numbers(mode)
        by_answer: dict[str, int] = {}
        numbers: dict[Span, int] = {}
        for chunk in arrangement.chunks:
            answer = comparable(" ".join(sentence.markup.read(*part) for part in chunk.parts))
            numbers |= dict.fromkeys(chunk.parts, by_answer.setdefault(answer, len(by_answer) + 1))
        return [numbers[blank] for blank in arrangement.blanks]

    def headword(
        self, sentence: Sentence, arrangement: Arrangement, options: Options, language: Language
    ) -> str:
        return headword_for_back(sentence, arrangement.chunks, options.target)


class ByHand(Pattern):
    name = "by-hand"
    label = "By hand: what you click in the preview"

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        raise NothingToHideError("Click the words to hide in the preview, or drag across several.")


class Marked(Pattern):
    name = "marked"
    label = "Marked: what is in {braces}"
    reads_marks = True

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        return []


PATTERNS: Mapping[str, Pattern] = {
    pattern.name: pattern
    for pattern in (Ladder(), Sliding(), Target(), Marked(), Unknown(), ByHand(), Recite())
}


def pattern_of(options: Options) -> Pattern:
    return PATTERNS[options.pattern]


def exceeds_budget(arrangements: Sequence[Arrangement], options: Options) -> bool:
    if options.max_cards is None or not pattern_of(options).has_sizes:
        return False
    return sum(each.card_count(options.mode) for each in arrangements) > options.max_cards
