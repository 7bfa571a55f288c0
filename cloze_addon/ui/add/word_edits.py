"""Joining and splitting the words of a sentence."""

from collections.abc import Iterator
from itertools import pairwise

from ...core.cloze.sentence import Sentence
from ...core.errors import MAX_WORDS
from ...core.text.markup import BLOCK_EDGE, Span
from ...core.text.words import is_mark, trim


def joins(sentence: Sentence) -> set[int]:
    """The ends of the words that can be joined to the next."""
    return {
        end
        for (_, end), (start, _) in pairwise(sentence.spans)
        if BLOCK_EDGE not in sentence.visible[end:start]
    }


def splits(sentence: Sentence, word: Span) -> Iterator[int]:
    """Where a word can be split: not under a reading, and not before an accent."""
    if sentence.word_count == MAX_WORDS:
        return
    for at in range(word[0] + 1, word[1]):
        if (
            not is_mark(sentence.visible[at])
            and not any(start < at < end for start, end in sentence.markup.atoms)
            and len(_halves(sentence, word, at)) == 2
        ):
            yield at


def recut(sentence: Sentence, at: int) -> tuple[Span, ...]:
    """The words after a click at this offset, which joins two of them or splits one."""
    words = list(sentence.spans)
    for index, (start, end) in enumerate(sentence.spans):
        if at == end and at in joins(sentence):
            words[index : index + 2] = [(start, words[index + 1][1])]
        elif start < at < end and at in splits(sentence, (start, end)):
            words[index : index + 1] = _halves(sentence, (start, end), at)
    return tuple(words)


def _halves(sentence: Sentence, word: Span, at: int) -> list[Span]:
    halves = trim(sentence.visible, word[0], at), trim(sentence.visible, at, word[1])
    return [half for half in halves if half]
