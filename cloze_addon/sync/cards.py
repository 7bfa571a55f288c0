"""Decides what becomes of a note's cards when its cloze numbers change. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from anki.consts import QUEUE_TYPE_SUSPENDED

from ..store.stored import StoredCard


@dataclass(frozen=True, slots=True)
class Succession:
    # By new number: the old cards that hid what it hides, the one to carry on first.
    lines: Mapping[int, Sequence[StoredCard]]
    # Cards whose answer is no longer hidden.
    ended: Sequence[StoredCard]

    @property
    def merged(self) -> list[StoredCard]:
        return [card for line in self.lines.values() for card in line[1:]]

    def kept_in_place(self) -> list[StoredCard]:
        """The surviving cards that must be written, as they will be."""
        changed = []
        for number, line in self.lines.items():
            card = line[0]._replace(number=number, flags=_flags(line))
            if card != line[0]:
                changed.append(card)
        return changed

    def heirs(self) -> dict[int, StoredCard]:
        """For a rebuild: what each new card takes over."""
        heirs = {}
        for number, line in self.lines.items():
            is_suspended = any(card.queue == QUEUE_TYPE_SUSPENDED for card in line)
            queue = QUEUE_TYPE_SUSPENDED if is_suspended else line[0].queue
            heir, flags = line[0], _flags(line)
            is_same = heir.queue == queue and heir.flags == flags
            heirs[number] = heir if is_same else heir._replace(flags=flags, queue=queue)
        return heirs


def succession(cards: Sequence[StoredCard], numbers: Mapping[int, int]) -> Succession:
    """Where cards merge, the least-known studied one carries on: the merged card is no easier."""
    lines: dict[int, list[StoredCard]] = {}
    for card in sorted(cards, key=lambda card: (not card.is_studied, card.how_well_known)):
        lines.setdefault(numbers.get(card.number, 0), []).append(card)
    ended = lines.pop(0, [])
    return Succession(lines, ended)


def _flags(line: Sequence[StoredCard]) -> int:
    return next((card.flags for card in line if card.flags), 0)
