"""Notes and cards as they are in the collection."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from anki.cards import CardId
from anki.consts import CARD_TYPE_REV
from anki.decks import DeckId
from anki.notes import NoteId

from ..core.options import Mode
from ..core.report import Notice
from ..core.text.canonical import canonical
from ..core.text.notation import excerpt
from ..core.wanted import UNIT_ID_LENGTH
from .notetypes import KINDS, MODE_FIELD, NoteType
from .state import Shared, State, field_digest

ORPHAN_TAG = "multi-word-cloze::orphan"
MODE_TAGS = {mode: f"{MODE_FIELD}::{mode}" for mode in Mode}


class StoredCard(NamedTuple):
    id: CardId
    number: int
    # Its home deck, also while it is in a filtered one.
    deck: DeckId
    type: int
    queue: int
    due: int
    interval: int
    lapses: int
    flags: int
    is_studied: bool

    @property
    def how_well_known(self) -> tuple[bool, int, int, int]:
        return self.type == CARD_TYPE_REV, self.interval, -self.lapses, self.number


Cards = Mapping[NoteId, Sequence[StoredCard]]


@dataclass(slots=True, eq=False)
class StoredNote:
    """Any note. One that we did not generate has no state."""

    id: NoteId
    guid: str
    note_type: NoteType
    values: Sequence[str]
    tags: Sequence[str]
    state: State | None

    @property
    def fields(self) -> dict[str, str]:
        return dict(zip(self.note_type.fields, self.values, strict=False))

    @property
    def mode(self) -> Mode:
        if self.note_type.kind:
            is_all = canonical(self.fields.get(MODE_FIELD, "")).lower() == Mode.ALL
        else:
            is_all = self.has_tag(MODE_TAGS[Mode.ALL])
        return Mode.ALL if is_all else Mode.SEQUENTIAL

    def has_tag(self, tag: str) -> bool:
        return bool(self.tags) and tag.casefold() in map(str.casefold, self.tags)

    def notice(self, reason: str) -> Notice:
        kind = KINDS.get(self.note_type.kind)
        first = self.fields.get(kind.generated[0], "") if kind else self.values[0]
        return Notice(excerpt(first), reason, self.id)


@dataclass(slots=True, eq=False)
class GeneratedNote(StoredNote):
    state: State

    def edited_fields(self) -> set[str]:
        """The fields that hold the user's writing."""
        kind, fields = KINDS[self.note_type.kind], self.fields
        return {
            name
            for index, name in enumerate(kind.generated)
            if field_digest(fields[name]) != self.state.digest_at(index)
        } | {name for name in fields.keys() - kind.fields if canonical(fields[name])}


Groups = Sequence[Sequence[GeneratedNote]]


def newest(notes: Sequence[GeneratedNote]) -> Shared:
    """What the latest write to a group recorded about it."""
    return max(
        (note.state.shared for note in notes),
        key=lambda shared: (shared.revision, bool(shared.roster)),
    )


def known_units(notes: Sequence[GeneratedNote]) -> list[str]:
    """The units that the source had when its group was last written."""
    listed = [note for note in notes if note.state.shared.roster]
    roster = newest(listed).roster if listed else ""
    return [roster[at : at + UNIT_ID_LENGTH] for at in range(0, len(roster), UNIT_ID_LENGTH)]


def has_twins(notes: Sequence[GeneratedNote]) -> bool:
    return len({(note.state.unit, note.state.key) for note in notes}) < len(notes)


def is_current(notes: Sequence[GeneratedNote], stamp: str) -> bool:
    """Whether a group needs no work, given the stamp that its source has now."""
    if newest(notes).stamp != stamp or has_twins(notes):
        return False
    known = set(known_units(notes))
    return not any(
        note.has_tag(ORPHAN_TAG)
        # Another device can bring back a note from before the latest write.
        or (known and note.state.unit not in known and not note.state.declined)
        for note in notes
    )
