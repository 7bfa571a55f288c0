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
from ..core.text.clozes import cloze_numbers
from ..core.text.notation import excerpt
from ..core.wanted import TEXT
from .notetypes import KINDS, MODE_FIELD, NoteType
from .state import Shared, State, field_digest, owner_of

MATURE_DAYS = 21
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
            named = canonical(self.fields.get(MODE_FIELD, "")).lower()
            is_all = named == Mode.ALL
            if named and named not in MODE_TAGS:  # Find and Replace has run over it
                text = self.fields[TEXT]
                is_all = len(cloze_numbers(text)) == 1 and text.count("{{c") > 1
        else:
            is_all = self.has_tag(MODE_TAGS[Mode.ALL])
        return Mode.ALL if is_all else Mode.SEQUENTIAL

    def values_with(self, changed: Mapping[str, str]) -> list[str]:
        """The values of all its fields in stored order, with these changed."""
        return list({**self.fields, **changed}.values())

    def has_tag(self, tag: str) -> bool:
        return bool(self.tags) and tag.casefold() in map(str.casefold, self.tags)

    def notice(self, reason: str) -> Notice:
        kind = KINDS.get(self.note_type.kind)
        first = self.fields.get(kind.generated[0], "") if kind else self.values[0]
        return Notice(excerpt(first), reason, self.id)


@dataclass(slots=True, eq=False)
class GeneratedNote(StoredNote):
    state: State

    @property
    def owns_its_state(self) -> bool:
        """True if the state was written for this note. A copy's was not, and format 1 cannot
        tell.
        """
        return self.state.owner == owner_of(self.guid)

    def edited_fields(self) -> set[str]:
        """The fields that hold the user's writing."""
        kind, fields = KINDS[self.note_type.kind], self.fields
        return {
            name
            for index, name in enumerate(kind.generated)
            if field_digest(fields[name]) != self.state.digest_at(index)
        } | {name for name in fields.keys() - kind.fields if canonical(fields[name])}

    def added_tags(self) -> set[str]:
        """The tags that the user gave it, in lower case."""
        given = {ORPHAN_TAG, *map(str.casefold, self.state.shared.tags)}
        return {tag.casefold() for tag in self.tags} - given


Groups = Sequence[Sequence[GeneratedNote]]


def newest(notes: Sequence[GeneratedNote]) -> Shared:
    """The shared part of the group's most recently written note."""
    return max(
        (note.state.shared for note in notes),
        key=lambda shared: (shared.revision, bool(shared.roster)),
    )


def by_unit(notes: Sequence[GeneratedNote]) -> dict[str, list[GeneratedNote]]:
    units: dict[str, list[GeneratedNote]] = {}
    for note in notes:
        units.setdefault(note.state.unit, []).append(note)
    return units


def has_twins(notes: Sequence[GeneratedNote]) -> bool:
    return len({(note.state.unit, note.state.key) for note in notes}) < len(notes)
