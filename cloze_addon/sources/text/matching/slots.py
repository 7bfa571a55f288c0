"""Hands the notes of a freshly tiled sentence to those that already stand for them. Pure."""

from collections.abc import Sequence

from ....core.cloze.patterns import Blanks, Layout


def fill_slots(slots: Sequence[Layout], *ranks: Sequence[Layout]) -> list[list[Layout | None]]:
    """For each claimant, the slot it gets.

    Equal blanks come first. Then, rank by rank, claimants get the slots of their size that are
    most like them.
    """
    free = {slot.blanks: slot for slot in slots}
    given = [[free.pop(claimant.blanks, None) for claimant in rank] for rank in ranks]
    for rank, results in zip(ranks, given, strict=True):
        bids = [
            (_likeness(claimant.blanks, slot.blanks), index, slot)
            for index, claimant in enumerate(rank)
            if results[index] is None
            for slot in free.values()
            if slot.size == claimant.size
        ]
        for likeness, index, slot in sorted(bids, key=lambda bid: -bid[0]):
            if likeness and results[index] is None and slot.blanks in free:
                results[index] = free.pop(slot.blanks)
    return given


def _likeness(ours: Blanks, theirs: Blanks) -> float:
    return sum(
        ((min(end, other_end) - max(start, other)) / (max(end, other_end) - min(start, other))) ** 2
        for start, end in ours
        for other, other_end in theirs
        if start < other_end and other < end
    )
