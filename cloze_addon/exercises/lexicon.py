"""A vocabulary with what is known about each word, worked out once for all tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

from . import english
from .clusters import Place, place
from .errors import DuplicateIdError
from .fairness import Footprint, footprint
from .lookalike import appearance
from .neighbours import Neighbours
from .vocabulary import KnowledgePoint
from .wordnet import load_wordnet

_SHARE_WITH_TO = 0.05
_SHARE_IN_ENGLISH = 0.7  # Many words of other languages look English.


class Lexicon:
    """Points without a word or a meaning are left out."""

    def __init__(self, points: Iterable[KnowledgePoint]) -> None:
        given = list(points)
        for point_id, count in Counter(point.id for point in given).most_common(1):
            if count > 1:
                raise DuplicateIdError(point_id)
        self.points = {p.id: p for p in given if p.word.strip() and p.meaning.strip()}
        self.wordnet = load_wordnet()
        self._spellings = {p.id: appearance(p.word) for p in self.points.values()}
        words = [p.word for p in self.points.values() if len(p.word) > 1]  # WordNet has letters.
        in_english = sum(english.is_english(word, self.wordnet) for word in words)
        # For a learner of English it is the words that WordNet knows, and not their meanings.
        self._words_are_english = in_english > _SHARE_IN_ENGLISH * len(self.points)
        self._meanings: defaultdict[str, list[str]] = defaultdict(list)
        for point in self.points.values():
            self._meanings[self._spellings[point.id]].append(point.meaning)
            if self._words_are_english:
                self._meanings[self._spellings[point.id]].append(point.word)
        self._footprints: dict[str, Footprint] = {}

    @cached_property
    def places(self) -> dict[str, Place]:
        points = [self._in_english(point) for point in self.points.values()]
        with_to = sum(point.meaning.casefold().startswith("to ") for point in points)
        verbs_have_to = with_to > _SHARE_WITH_TO * len(points)
        return {p.id: place(p, self.wordnet, verbs_have_to=verbs_have_to) for p in points}

    def neighbours(self, clash: Callable[[str, str], bool]) -> Neighbours:
        """An untagged word with no fair company in its category falls back on its word class."""
        narrow = Neighbours(self.places)
        lonely = {
            point_id: replace(own, circles=(*own.circles, own.word_class))
            for point_id, own in self.places.items()
            if not self.points[point_id].tagged("cluster")
            and all(clash(point_id, other) for other in narrow.near(point_id))
        }
        return Neighbours(self.places | lonely) if lonely else narrow

    def clash(self, point_id: str, other_id: str) -> bool:
        """Whether one could be taken as right for the other. A word always clashes with itself."""
        one, other = self._spellings[point_id], self._spellings[other_id]
        return one == other or self._footprint(one).clashes(self._footprint(other))

    def _in_english(self, point: KnowledgePoint) -> KnowledgePoint:
        if self._words_are_english and not english.is_english(point.meaning, self.wordnet):
            return replace(point, meaning=point.word)
        return point

    def _footprint(self, spelling: str) -> Footprint:
        """By spelling, since a word entered twice can mean what either entry says."""
        if spelling not in self._footprints:
            self._footprints[spelling] = footprint(self._meanings[spelling], self.wordnet)
        return self._footprints[spelling]
