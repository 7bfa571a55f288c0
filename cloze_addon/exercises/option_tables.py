"""Option tables, which find a word's near and far companions without trying every other word."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from .lexicon.clusters import Place
from .schemas import DISTRACTOR, NONDISTRACTOR, BlankFill, BlankOption, Option, PromptValue

# A query gives up after this many candidates, so that a deck of near-synonyms stays linear.
_PATIENCE = 300

OPTION_TYPES = (DISTRACTOR, NONDISTRACTOR)
_RECENT = 3


class Neighbours:
    """Words in one of a word's circles are near it. All join a word class and a look too."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        self._places = places
        self._everyone = list(places)
        self._members: defaultdict[str, list[str]] = defaultdict(list)
        self._seats: dict[str, dict[str, int]] = {}
        for point_id, place in places.items():
            seats = self._seats[point_id] = {}
            for circle in dict.fromkeys((*place.circles, place.word_class, place.look)):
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
        own = self._places[point_id]
        groups = self._members[own.word_class], self._members[own.look], self._everyone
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


@dataclass(frozen=True)
class Offer:
    """Which words may stand beside an answer, and how each is written. Keys are point ids."""

    neighbours: Neighbours
    values: Mapping[str, str]
    clash: Callable[[str, str], bool]

    def candidates(self, point_id: str, option_type_id: str, start: float) -> Iterator[str]:
        """Synonyms of earlier candidates come last: two alike can both be ruled out at sight."""
        near = option_type_id == DISTRACTOR
        others = self.neighbours.near(point_id) if near else self.neighbours.far(point_id, start)
        recent: deque[str] = deque(maxlen=_RECENT)
        held_back = []
        for other in others:
            if self.clash(point_id, other):
                continue
            if any(self.clash(earlier, other) for earlier in recent):
                held_back.append(other)
            else:
                recent.append(other)
                yield other
        yield from held_back

    def option_type(self, point_id: str, other_id: str) -> str | None:
        """None if the other word is no fair option."""
        if other_id not in self.values or self.clash(point_id, other_id):
            return None
        return DISTRACTOR if self.neighbours.are_near(point_id, other_id) else NONDISTRACTOR


@dataclass(frozen=True)
class PromptOptions:
    offers: Mapping[str, Offer]  # By prompt type.

    def where(
        self, question: PromptValue, option_type_id: str, start: float = 0.0
    ) -> Iterator[Option]:
        offer = self.offers[question.prompt_type_id]
        others = offer.candidates(question.knowledge_point_id, option_type_id, start)
        return filter(None, (self.find(question, other) for other in others))

    def find(self, question: PromptValue, knowledge_point_id: str) -> Option | None:
        offer = self.offers[question.prompt_type_id]
        option_type = offer.option_type(question.knowledge_point_id, knowledge_point_id)
        if option_type is None:
            return None
        value = offer.values[knowledge_point_id]
        return Option(
            question.prompt_type_id, question.value, option_type, value, knowledge_point_id
        )


@dataclass(frozen=True)
class BlankOptions:
    offer: Offer
    # How a word is offered for a blank, by template id and point id. None if it is not.
    value_of: Callable[[str, str], str | None]

    def where(
        self, question: BlankFill, option_type_id: str, start: float = 0.0
    ) -> Iterator[BlankOption]:
        others = self.offer.candidates(question.knowledge_point_id, option_type_id, start)
        return filter(None, (self.find(question, other) for other in others))

    def find(self, question: BlankFill, knowledge_point_id: str) -> BlankOption | None:
        option_type = self.offer.option_type(question.knowledge_point_id, knowledge_point_id)
        value = option_type and self.value_of(question.template_id, knowledge_point_id)
        if not option_type or not value:
            return None
        return BlankOption(
            question.template_id, question.correct_answer, option_type, value, knowledge_point_id
        )
