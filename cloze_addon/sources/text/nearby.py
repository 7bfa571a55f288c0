"""What the other sentences of a text tell about one of them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ...core.budget.choosing import count_words
from ...core.cloze.sentence import Sentence
from ...core.errors import ClozeError
from ...core.reciting.labels import find_labels
from ...core.text.markup import Span

_MOST_REPEATS = 3


class NearbySentences:
    """The sentences of a text, each with whether it is HTML."""

    def __init__(self, units: Sequence[tuple[str, bool]]) -> None:
        self._units = units

    @cached_property
    def counts(self) -> Counter[str]:
        return count_words(self._sentences)

    def labels(self, sentence: Sentence) -> Sequence[Span]:
        """The spans of a sentence's numbering and speaker, which only its neighbours can
        confirm.
        """
        found = self._labels.get(sentence.visible)
        return find_labels([sentence.visible])[0].spans if found is None else found

    @property
    def is_one(self) -> bool:
        return len(self._units) == 1

    def earlier(self, sentence: Sentence) -> Callable[[Sequence[str]], int]:
        """Counts the sentences before this one that have all of some words, in lower case."""
        own = self._places.get(sentence.visible, 0)

        def count(words: Sequence[str]) -> int:
            rarest = min((self._holding.get(word, []) for word in words), key=len)
            stop = bisect_left(rarest, own)
            nearest = rarest[max(0, stop - _MOST_REPEATS) : stop]
            return sum(self._words[at].issuperset(words) for at in nearest)

        return count

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return list(_sentences(self._units))

    @cached_property
    def _labels(self) -> dict[str, Sequence[Span]]:
        lines = [sentence.visible for sentence in self._sentences]
        return {line: found.spans for line, found in zip(lines, find_labels(lines), strict=True)}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {each.visible: at for at, each in reversed(list(enumerate(self._sentences)))}

    @cached_property
    def _words(self) -> list[set[str]]:
        return [set(map(str.lower, sentence.words)) for sentence in self._sentences]

    @cached_property
    def _holding(self) -> dict[str, list[int]]:
        """By word, the places of the sentences that have it."""
        holding: dict[str, list[int]] = {}
        for at, words in enumerate(self._words):
            for word in words:
                holding.setdefault(word, []).append(at)
        return holding


def _sentences(units: Iterable[tuple[str, bool]]) -> Iterator[Sentence]:
    for text, html in units:
        with suppress(ClozeError):  # reported when its notes are made
            yield Sentence(text, html)
