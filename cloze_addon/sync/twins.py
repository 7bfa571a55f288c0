"""Finds the doubles that two devices leave when both generate the same notes. Pure."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..store.kinds import KINDS
from ..store.stored import GeneratedNote, has_twins


class Sorted(NamedTuple):
    kept: list[GeneratedNote]
    twins: list[GeneratedNote]
    # Doubles whose text the user rewrote, as after Create Copy. They are left alone.
    copies: list[GeneratedNote]


def find_twins(notes: Sequence[GeneratedNote], studied: Container[int]) -> Sorted:
    """Every device keeps the same one of a pair, so that no pair loses both."""
    if not has_twins(notes):
        return Sorted(list(notes), [], [])

    def is_rewritten(note: GeneratedNote) -> bool:
        return not KINDS[note.note_type.kind].guarded.isdisjoint(note.edited_fields())

    def worth(note: GeneratedNote) -> tuple[int, ...]:
        work = len(note.edited_fields()), len(note.tags)
        return note.id in studied, not is_rewritten(note), *work, -note.id

    best = set({(n.state.unit, n.state.key): n for n in sorted(notes, key=worth)}.values())
    result = Sorted([], [], [])
    for note in notes:
        doubles = result.copies if is_rewritten(note) else result.twins
        (result.kept if note in best else doubles).append(note)
    return result
