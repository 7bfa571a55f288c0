"""The pattern that asks whole lines, and on the way up to them their phrases."""

from collections.abc import Sequence

from ...language import Language
from ..errors import NothingToReciteError
from ..options import Options
from ..text.markup import LINE_BREAK, Span
from .chunks import Arrangement, Chunk, Pattern, Setting
from .clauses import natural_phrases
from .sentence import Sentence

# The steps, which stand where the ladder has sizes.
PHRASE, LINE, STANZA = 1, 2, 3


class Recite(Pattern):
    name = "recite"
    label = "Recite: whole lines, in order"
    is_passage = True

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        stretches = stretches_outside(sentence, setting.labels)
        if not stretches:
            raise NothingToReciteError(options.speaker)
        whole = Arrangement(STANZA if setting.is_stanza else LINE, (Chunk(tuple(stretches)),))
        if setting.is_stanza or not options.phrase_step:
            return [whole]
        phrases = phrases_in(sentence, stretches, setting.language)
        return [*phrases, whole] if phrases[1:] else [whole]

    def step_name(self, size: int) -> str:
        return {PHRASE: "Phrases", LINE: "Line", STANZA: "Stanza"}.get(size, "")


def stretches_outside(sentence: Sentence, left_out: Sequence[Span]) -> list[Span]:
    """The runs of words that no line break and nothing `left_out` interrupts."""
    stretches: list[Span] = []
    if not left_out and not LINE_BREAK.search(sentence.visible):
        return [(sentence.spans[0][0], sentence.spans[-1][1])]
    is_open = False
    for first, end in sentence.spans:
        # A verse number may be written as one with its word: ²He.
        start = max([first, *(b for a, b in left_out if a <= first < b)]) if left_out else first
        if start >= end:
            is_open = False
        elif (
            is_open
            and start == first
            and not LINE_BREAK.search(sentence.visible, stretches[-1][1], start)
        ):
            stretches[-1] = stretches[-1][0], end
        else:
            stretches.append((start, end))
            is_open = True
    return stretches


def phrases_in(
    sentence: Sentence, stretches: Sequence[Span], language: Language
) -> list[Arrangement]:
    """One to a note, which keeps them in reading order in either mode."""
    phrases = (span for each in stretches for span in natural_phrases(sentence, language, each))
    return [Arrangement.of(PHRASE, [phrase]) for phrase in phrases]
