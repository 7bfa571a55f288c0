"""Finds the doubles that two devices leave when both generate the same notes. Pure."""

from collections.abc import Container, Sequence

from .stored import GeneratedNote, has_twins


def without_twins(
    notes: Sequence[GeneratedNote], studied: Container[int]
) -> tuple[list[GeneratedNote], list[GeneratedNote]]:
    """The notes to keep, and their twins. Every device picks the same, so no pair loses both."""
    if not has_twins(notes):
        return list(notes), []

    def worth(note: GeneratedNote) -> tuple[bool, bool, int, int]:
        return note.id in studied, bool(note.edited_fields()), len(note.tags), -note.id

    kept = {(note.state.unit, note.state.key): note for note in sorted(notes, key=worth)}
    keepers = set(kept.values())
    return [n for n in notes if n in keepers], [n for n in notes if n not in keepers]
