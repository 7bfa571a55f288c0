"""Which spans of a sentence each note hides, and the cloze text that hides them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..options import Hint, Mode, Options, Pattern
from ..text.markup import Span
from .budget import best_chunks
from .chunks import ChunkSize, blanks_at, numbers_in_mode, slide, tile
from .hints import hint_html
from .sentence import Sentence
from .targets import comparable, target_blanks

Blanks = tuple[Span, ...]


class Layout(NamedTuple):
    """The blanks of one note, and the rung of the ladder it stands on."""

    size: int
    blanks: Blanks


def all_layouts(sentence: Sentence, options: Options) -> list[Layout]:
    """Every note that the pattern gives, smallest chunks first. Marked text has no layout."""
    if options.pattern is Pattern.TARGET:
        return [Layout(1, target_blanks(sentence, options.target))]
    return [
        Layout(size, blanks_at(sentence, starts, size))
        for size, starts in _tilings(sentence, options)
    ]


def note_count(sentence: Sentence, options: Options) -> int:
    """Of the ladder or the sliding pattern, without a budget."""
    return sum(1 for _ in _tilings(sentence, options))


def _tilings(sentence: Sentence, options: Options) -> Iterator[tuple[int, Sequence[int]]]:
    arrange = slide if options.pattern is Pattern.SLIDING else tile
    for size in ChunkSize.between(sentence, options.min_size, options.max_size):
        for starts in arrange(sentence, size.value):
            yield size.value, starts


def card_count(layouts: Iterable[Layout], mode: Mode) -> int:
    return sum(1 if mode is Mode.ALL else len(layout.blanks) for layout in layouts)


def exceeds_budget(layouts: Sequence[Layout], options: Options) -> bool:
    if options.max_cards is None or options.pattern is Pattern.TARGET:
        return False
    return card_count(layouts, options.mode) > options.max_cards


def best_layouts(
    sentence: Sentence,
    layouts: Sequence[Layout],
    count: int,
    *,
    frequencies: Counter[str],
    taken: Sequence[Span] = (),
    also_shown: str = "",
) -> list[Layout]:
    """The best chunks of `layouts`, one to a note, so that each is one card in either mode."""
    index_at = {start: index for index, (start, _) in enumerate(sentence.spans)}
    chunks = [(index_at[start], layout.size) for layout in layouts for start, _ in layout.blanks]
    best = best_chunks(
        sentence, chunks, count, frequencies=frequencies, taken=taken, also_shown=also_shown
    )
    return [Layout(size, blanks_at(sentence, [start], size)) for start, size in best]


def natural_numbers(sentence: Sentence, blanks: Blanks, options: Options) -> Sequence[int]:
    if options.pattern is not Pattern.TARGET or options.mode is Mode.ALL:
        return numbers_in_mode(len(blanks), options.mode)
    # Each occurrence of a target would give the others away, so they share a card.
    numbers: dict[str, int] = {}
    answers = (comparable(sentence.markup.read(*blank)) for blank in blanks)
    return [numbers.setdefault(answer, len(numbers) + 1) for answer in answers]


def cloze_text(
    sentence: Sentence, blanks: Blanks, options: Options, numbers: Sequence[int] = ()
) -> str:
    numbers = numbers or natural_numbers(sentence, blanks, options)
    if options.hint is Hint.NONE:
        return sentence.writer.write(blanks, numbers)
    hints = [hint_html(sentence, blank, options.hint) for blank in blanks]
    return sentence.writer.write(blanks, numbers, hints)
