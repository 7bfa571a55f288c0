"""Cuts a text for reciting: a long line at its clauses, and a line into its phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...language import Language
from ...language.phrases import Analysis
from ...language.unspaced import has_unspaced
from ..cloze.sentence import Sentence
from ..text.markup import BLOCK_EDGE, Span
from ..text.sentence_ends import sentence_ends


class _Shape(NamedTuple):
    """How many words a piece should have, and what a cut must be worth to be made unforced."""

    fewest: int
    most: int
    cost: float


_CLAUSE = _Shape(3, 16, 4.0)
_PHRASE = _Shape(2, 6, 1.3)
# How good a place for a cut the punctuation before a word makes, or else the word's class.
_SENTENCE_END = 4.0
_PAUSES = (
    (re.compile(f"[;:—–…；：\n{BLOCK_EDGE}]|--| - "), 3.0),
    (re.compile("[,，、،()（）]"), 2.0),
)
_OPENERS = {"SCONJ": 1.5, "CCONJ": 1.0, "SUBJECT": 0.8, "ADP": 0.5, "AUX": 0.4, "PART": 0.4}
_CONNECTIVES = frozenset({"and", "or", "und", "oder", "et", "ou"})
FEWEST_TO_CUT = 5
_PER_SEAM = 1.5
_TOO_SHORT = 4.0
_LETTERS_PER_UNSPACED_WORD = 2
_PER_UNEVENNESS = 1.5


def is_connective(text: str) -> bool:
    """True for the lone "or" between two paragraphs of a statute, which is not worth a card."""
    return text.strip(" ,;").lower() in _CONNECTIVES


def clauses(
    text: str,
    words: Sequence[Span],
    language: Language,
    labels: Sequence[Span] = (),
    longest: int = _CLAUSE.most,
) -> list[Span]:
    """Stretches of at most `longest` words, which hold every word of `text` but its labels."""
    found = []
    for stretch in _between_labels(words, labels):
        if len(stretch) > longest:
            found += _pieces(text, stretch, language, _CLAUSE._replace(most=longest))
        else:
            found.append((stretch[0][0], stretch[-1][1]))
    return [span for span in found if not is_connective(text[slice(*span)])]


def natural_phrases(sentence: Sentence, language: Language, within: Span) -> list[Span]:
    """A few phrases that together hold the words of `within`. Under five words make one."""
    start, end = within
    words = [(max(a, start), min(b, end)) for a, b in sentence.spans if a < end and start < b]
    if sum(_lengths(sentence.visible, words)) < FEWEST_TO_CUT or len(words) == 1:
        return [(words[0][0], words[-1][1])] if words else []
    shape = _PHRASE._replace(most=min(_PHRASE.most, len(words) - 1))
    return _pieces(sentence.visible, words, language, shape)


def _between_labels(words: Sequence[Span], labels: Sequence[Span]) -> Iterator[list[Span]]:
    if not labels:
        yield from [list(words)] if words else []
        return
    # A verse number may be written as one with its word: ²He.
    rests = [
        (max([start, *(last for first, last in labels if first <= start < last)]), end)
        for start, end in words
    ]
    askable = [(start, end) for start, end in rests if start < end]
    for _, stretch in groupby(askable, lambda word: sum(end <= word[0] for _, end in labels)):
        yield list(stretch)


def _cut_worths(text: str, words: Sequence[Span], language: Language) -> list[float]:
    """Of a cut before each word."""
    analysis = Analysis(language, text, words)
    ends = sentence_ends(text)
    worths = [0.0]
    for at in range(1, len(words)):
        start, end = words[at - 1][1], words[at][0]
        pause = next((worth for marks, worth in _PAUSES if marks.search(text, start, end)), 0)
        if end > start + (text[start:end] == " ") and any(start <= stop <= end for stop in ends):
            pause = _SENTENCE_END
        opening = 0 if analysis.tokens[at].form == "of" else _OPENERS.get(analysis.tags[at], 0)
        worths.append(pause + opening / 2 if pause else opening + _PER_SEAM * analysis.seam(at))
    return worths


def _lengths(text: str, words: Sequence[Span]) -> list[int]:
    """In words, for a Chinese saying is as long as several."""
    return [
        max(1, (end - start) // _LETTERS_PER_UNSPACED_WORD) if has_unspaced(text[start:end]) else 1
        for start, end in words
    ]


def _pieces(text: str, words: Sequence[Span], language: Language, shape: _Shape) -> list[Span]:
    """Few cuts, at the strongest pauses, into pieces of about even length."""
    worths, lengths = _cut_worths(text, words, language), _lengths(text, words)
    best = [(0.0, 0)]  # for the words before each place: the best total, and the last piece's start
    for stop in range(1, len(worths) + 1):
        totals = []
        for start in range(max(0, stop - shape.most), stop):
            size = stop - start
            cost = shape.cost + _TOO_SHORT * (sum(lengths[start:stop]) < shape.fewest)
            cost += _PER_UNEVENNESS * (size / shape.most) ** 2
            totals.append((best[start][0] + worths[start] - cost, start))
        best.append(max(totals))
    pieces, stop = [], len(words)
    while stop:
        start = best[stop][1]
        pieces.append((words[start][0], words[stop - 1][1]))
        stop = start
    return pieces[::-1]
