"""Picks the blanks most worth a card when the language is unknown.

Function words are short and frequent in every language, so length and frequency stand in for
a dictionary.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from ..cloze.sentence import Sentence
from ..cloze.targets import comparable
from ..text.markup import FORMULA, Span

_FULL_WEIGHT_LETTERS = 8
_LETTERS_PER_IDEOGRAPH = 3
_FIRST_IDEOGRAPH = "\u3400"
_NUMBER_WEIGHT = 0.4  # a figure is rare, but tests neither the language nor the wording
_LEAST_CONTENT = 0.3

# Penalties, on the scale of a word's weight from 0 to 1.
_NO_CONTENT = 1.0
_GIVEN_AWAY = 0.9
_STRADDLES_PUNCTUATION = 0.5
_PER_EXTRA_WORD = 0.04
_OVERLAPS_PICK = 0.6
_SAME_SIZE_AS_PICK = 0.14


def longest_and_rarest(
    sentence: Sentence,
    candidates: Iterable[tuple[int, int]],
    count: int,
    *,
    frequencies: Counter[str],
    taken: Sequence[Span] = (),
    also_shown: str = "",
) -> list[tuple[int, int]]:
    """The best `count` of chunks given as first word and size, to go with the blanks `taken`."""
    words = [word.casefold() for word in sentence.words]
    weights = [_weight(word, frequencies[word]) for word in words]
    gaps = zip(sentence.spans, sentence.spans[1:], strict=False)
    breaks = [bool(sentence.visible[left[1] : right[0]].strip()) for left, right in gaps]
    in_sentence = Counter(words)
    shown = comparable(also_shown)
    exposed = [in_sentence[word] > 1 or word in shown for word in words]

    def merit(start: int, size: int) -> float:
        end = start + size
        best = max(weights[start:end])
        # A phrase may open with an article, but should not trail off on one.
        score = 0.55 * best + 0.15 * sum(weights[start:end]) / size + 0.3 * weights[end - 1]
        return (
            score
            - _NO_CONTENT * (best < _LEAST_CONTENT)
            - _GIVEN_AWAY * all(exposed[start:end])
            - _STRADDLES_PUNCTUATION * any(breaks[start : end - 1])
            - _PER_EXTRA_WORD * (size - 1)
        )

    scores = {chunk: merit(*chunk) for chunk in candidates}

    def discourage(first: int, size: int) -> None:
        scores.pop((first, size), None)
        for chunk in scores:
            start, other_size = chunk
            overlaps = start < first + size and first < start + other_size
            scores[chunk] -= _OVERLAPS_PICK * overlaps + _SAME_SIZE_AS_PICK * (size == other_size)

    for start, end in taken:
        if covered := [i for i, (a, b) in enumerate(sentence.spans) if a < end and start < b]:
            discourage(covered[0], len(covered))
    picks: list[tuple[int, int]] = []
    while scores and len(picks) < count:
        picks.append(max(scores, key=scores.__getitem__))
        discourage(*picks[-1])
    return sorted(picks, key=lambda chunk: (chunk[1], chunk[0]))


def _weight(word: str, occurrences: int) -> float:
    if FORMULA in word or "\\" in word:
        return 1.0
    if not any(map(str.isalpha, word)):
        return _NUMBER_WEIGHT
    letters = len(word)
    if not word.isascii():
        letters += sum(_LETTERS_PER_IDEOGRAPH - 1 for char in word if char >= _FIRST_IDEOGRAPH)
    length = min(letters, _FULL_WEIGHT_LETTERS) / _FULL_WEIGHT_LETTERS
    return length / (1 + math.log(max(occurrences, 1)) / 4)
