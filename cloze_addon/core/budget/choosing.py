"""Spends a budget of cards on the blanks most worth asking.

For "She gave up smoking in spite of the pressure." the offers are, best first: the expressions
"in spite of" and "gave up", then "the pressure", "smoking" and "pressure". They are taken in turn,
unless they share a word with one that was taken before.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...language import Language
from ...language.known import Known
from ...language.phrase_expressions import Expression
from ...language.phrase_model import has_frequencies
from ...language.phrases import Analysis
from ..cloze.chunks import Blanks, ChunkSize, ClozeSet
from ..cloze.sentence import Sentence
from ..cloze.targets import bold_spans
from ..text.markup import Span
from .by_length import longest_and_rarest
from .offers import Offer, Offers, word_worths

# On the scale of a word's worth, from 0 to 1.
_LIKE_A_PICK = 0.12

# Every sentence of a batch comes with the same words.
_learner = lru_cache(maxsize=1)(Known)


class Clues(NamedTuple):
    """What else a choice of blanks goes by."""

    language: Language
    # How often each word occurs in the whole text.
    frequencies: Counter[str]
    # Blanks that other notes have, and spans that are never hidden.
    taken: Sequence[Span] = ()
    labels: Sequence[Span] = ()
    # The rest of the card's front.
    also_shown: str = ""
    # How many earlier sentences of the text have all of these words, up to a few.
    earlier: Callable[[Sequence[str]], int] = lambda _: 0


def count_words(sentences: Iterable[Sentence]) -> Counter[str]:
    """How often each word occurs in the text at hand."""
    return Counter(word.casefold() for sentence in sentences for word in sentence.words)


def best_blanks(
    sentence: Sentence,
    count: int,
    *,
    language: Language,
    frequencies: Counter[str],
    min_size: int = 1,
    max_size: int | None = None,
    known: frozenset[str] = frozenset(),
    taken: Sequence[Span] = (),
    also_shown: str = "",
    labels: Sequence[Span] = (),
    sliding: bool = False,
) -> list[Blanks]:
    """What each of at most `count` cards hides, to go with the blanks `taken`.

    `also_shown` is the rest of the card's front. `labels` are never hidden.
    """
    sizes = ChunkSize.between(sentence, min_size, max_size)
    analysis = None
    if has_frequencies(language):
        analysis = Analysis(language, sentence.visible, sentence.spans, known)
    cards: list[Blanks] = []
    barred = _words_in(sentence, labels)
    used = barred | _words_in(sentence, taken)
    for blanks in _bold_blanks(sentence, analysis.expressions if analysis else ()):
        if len(cards) < count and used.isdisjoint(words := _words_in(sentence, blanks)):
            cards.append(blanks)
            used |= words
    if analysis is None:
        chunks = [c for c in _chunks(sentence, sizes, sliding) if barred.isdisjoint(_run(*c))]
        best = longest_and_rarest(
            sentence,
            chunks,
            count - len(cards),
            frequencies=frequencies,
            taken=[*taken, *(span for card in cards for span in card)],
            also_shown=also_shown,
        )
        return [*cards, *(_spans_of(sentence, _run(*chunk)) for chunk in best)]

    worths = word_worths(sentence, analysis, frequencies, also_shown)
    learner = _learner(language, known)
    new = {at for at, word in enumerate(sentence.words) if known and word not in learner}
    offers = Offers(analysis, worths, new, used)
    picks = _pick(list(offers.good(min_size, sizes[-1].value, max_size)), count - len(cards))
    if count > 0 and not (picks or cards or taken):
        picks = offers.last_resort(min_size, sentence.blocks)
    return sorted([*cards, *(_spans_of(sentence, words) for words in picks)])


def _pick(offers: list[Offer], count: int) -> list[Sequence[int]]:
    """Take the best offers that share no word, preferring a mix of words and phrases."""
    picks: list[Sequence[int]] = []
    while offers and len(picks) < count:
        like = Counter(len(words) > 1 for words in picks)
        best = max(offers, key=lambda o: o.worth - _LIKE_A_PICK * like[len(o.words) > 1]).words
        picks.append(best)
        # A word between the parts of an expression is still free.
        offers = [offer for offer in offers if set(best).isdisjoint(offer.words)]
    return picks


def _bold_blanks(sentence: Sentence, expressions: Sequence[Expression]) -> Iterator[Blanks]:
    """Each bold stretch, or the expression that it is part of, unless the whole line is bold."""
    for span in bold_spans(sentence) if sentence.markup.open_tags else ():
        words = _words_in(sentence, [span])
        if whole := [e.words for e in expressions if words < set(e.words)]:
            yield _spans_of(sentence, whole[0])
        elif len(words) < sentence.word_count:
            yield (span,)


def _chunks(sentence: Sentence, sizes: Sequence[ChunkSize], sliding: bool) -> list[tuple[int, int]]:
    """The first word and size of each chunk of the ladder."""
    word_at = {start: index for index, (start, _) in enumerate(sentence.spans)}
    return [
        (word_at[start], size.value)
        for size in sizes
        for arrangement in ClozeSet(sentence, size, sliding).arrangements
        for start, _ in arrangement.blanks
    ]


def _run(start: int, size: int) -> range:
    return range(start, start + size)


def _words_in(sentence: Sentence, spans: Sequence[Span]) -> set[int]:
    words = list(enumerate(sentence.spans))
    return {at for start, end in spans for at, word in words if word[0] < end and start < word[1]}


def _spans_of(sentence: Sentence, words: Sequence[int]) -> Blanks:
    """One span for each run of neighbours."""
    starts = [sentence.spans[word][0] for word in words if word - 1 not in words]
    ends = [sentence.spans[word][1] for word in words if word + 1 not in words]
    return tuple(zip(starts, ends, strict=True))
