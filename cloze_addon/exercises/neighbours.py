"""Finds a word's near and far companions without comparing it with every other word."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from .clusters import Place

# A query gives up after this many candidates, so that a deck of near-synonyms stays linear.
_PATIENCE = 300


class Neighbours:
    """Words in one of a word's circles are near it. A word class is a circle that all join."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        self._places = places
        self._everyone = list(places)
        self._members: defaultdict[str, list[str]] = defaultdict(list)
        self._seats: dict[str, dict[str, int]] = {}
        for point_id, place in places.items():
            seats = self._seats[point_id] = {}
            for circle in dict.fromkeys((*place.circles, place.word_class)):
                seats[circle] = len(self._members[circle])
                self._members[circle].append(point_id)

    def are_near(self, point_id: str, other_id: str) -> bool:
        return not self._seats[other_id].keys().isdisjoint(self._places[point_id].circles)

    def near(self, point_id: str) -> Iterator[str]:
        """Nearest first. In a circle the word's successors lead, so that all get their turn."""
        seats = self._seats[point_id]
        circles = self._places[point_id].circles
        rounds = (_from(self._members[circle], seats[circle]) for circle in circles)
        return islice(_distinct(chain.from_iterable(rounds), point_id), _PATIENCE)

    def far(self, point_id: str, start: float) -> Iterator[str]:
        """Words of the same class first, since others could be ruled out by their shape."""
        groups = self._members[self._places[point_id].word_class], self._everyone
        rounds = (islice(_spread(group, start), _PATIENCE) for group in groups)
        others = _distinct(chain.from_iterable(rounds), point_id)
        return (other for other in others if not self.are_near(point_id, other))


def _from(group: Sequence[str], first: int) -> Iterator[str]:
    return (group[(first + step) % len(group)] for step in range(len(group)))


def _spread(group: Sequence[str], start: float) -> Iterator[str]:
    """Every member once, in long strides: a deck sorted by topic has long runs of one cluster."""
    stride = len(group) // _PATIENCE + 1
    first = int(start * len(group))
    for offset in range(stride):
        for step in range(offset, len(group), stride):
            yield group[(first + step) % len(group)]


def _distinct(ids: Iterator[str], own_id: str) -> Iterator[str]:
    seen = {own_id}
    for point_id in ids:
        if point_id not in seen:
            seen.add(point_id)
            yield point_id
