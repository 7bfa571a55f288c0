"""Option tables that answer queries from an index of neighbours."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from .neighbours import Neighbours
from .schemas import DISTRACTOR, NONDISTRACTOR, BlankFill, BlankOption, Option, PromptValue

OPTION_TYPES = (DISTRACTOR, NONDISTRACTOR)
_RECENT = 3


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
    could_fill: Callable[[str, str], bool]  # Of a template id and a point id.

    def where(
        self, question: BlankFill, option_type_id: str, start: float = 0.0
    ) -> Iterator[BlankOption]:
        others = self.offer.candidates(question.knowledge_point_id, option_type_id, start)
        return filter(None, (self.find(question, other) for other in others))

    def find(self, question: BlankFill, knowledge_point_id: str) -> BlankOption | None:
        option_type = self.offer.option_type(question.knowledge_point_id, knowledge_point_id)
        if option_type is None or self.could_fill(question.template_id, knowledge_point_id):
            return None
        value = self.offer.values[knowledge_point_id]
        return BlankOption(
            question.template_id, question.correct_answer, option_type, value, knowledge_point_id
        )
