"""A plan: all that will be written, and all that will not, with the reasons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from anki.collection import Collection
from anki.decks import DeckId
from anki.notes import NoteId

from ..core.report import Report
from ..core.wanted import Json, Notice, WantedNote
from ..store.state import Shared
from ..store.stored import GeneratedNote, StoredCard, StoredNote


class Match(NamedTuple):
    """A wanted note and the stored one that it continues. Either may be missing."""

    wanted: WantedNote | None
    stored: GeneratedNote | None = None
    # The new cloze number of each old one that lives on. None when cards stay as they are.
    numbers: Mapping[int, int] | None = None


@dataclass(slots=True)
class Group:
    """What one source asks for, matched with what it has. This is the planner's input."""

    key: str
    origin: Json
    # Where new notes go. None puts them with the group's other notes.
    deck: str | None = None
    matches: list[Match] = field(default_factory=list)
    # Stored notes that are known to be up to date.
    untouched: list[GeneratedNote] = field(default_factory=list)
    # Stored notes that double another, and are to go.
    twins: list[GeneratedNote] = field(default_factory=list)
    # The user's own copies of notes, which take no part in anything.
    copies: list[GeneratedNote] = field(default_factory=list)
    # See `Shared`. None leaves what is recorded as it is.
    stamp: str | None = ""
    roster: str = ""
    # For a source that is the authority on the deck, and names one of its notes in a marker.
    owns_deck: bool = False
    has_marker: bool = False
    marker: int | None = None

    @property
    def stored(self) -> list[GeneratedNote]:
        return (
            [match.stored for match in self.matches if match.stored] + self.untouched + self.twins
        )


@dataclass(frozen=True, slots=True)
class Policy:
    """The user's answers. A conflict that has none is reported and left alone."""

    keep_studied: bool = True
    force: bool = False
    overwrite: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()


class Create(NamedTuple):
    wanted: WantedNote
    group: str
    shared: Shared
    deck: str | DeckId


class Update(NamedTuple):
    stored: StoredNote
    # Only those that change.
    fields: Mapping[str, str]
    tags: Sequence[str]
    # Cards that get another number or flag, as they will be.
    changed_cards: Sequence[StoredCard] = ()
    dropped_cards: Sequence[StoredCard] = ()


class Rebuild(NamedTuple):
    stored: StoredNote
    # Empty to keep the note type.
    kind: str
    fields: Mapping[str, str]
    tags: Sequence[str]
    deck: str | DeckId
    # By new number: the old card whose schedule it takes, with the flag and queue it gets.
    heirs: Mapping[int, StoredCard]


class Conflict(NamedTuple):
    stored: StoredNote
    reason: str
    # What overwriting would write. None when it would remove the note.
    wanted: WantedNote | None


class Move(NamedTuple):
    stored: StoredNote
    deck: str
    cards: Sequence[StoredCard]


@dataclass(slots=True)
class Plan:
    # The name of its Undo entry.
    name: str = ""
    # The state of the collection that it was made from.
    version: tuple[int, int] = (0, 0)
    # The keys of its groups, in the order of their sources.
    groups: list[str] = field(default_factory=list)
    create: list[Create] = field(default_factory=list)
    update: list[Update] = field(default_factory=list)
    rebuild: list[Rebuild] = field(default_factory=list)
    remove: list[StoredNote] = field(default_factory=list)
    conflict: list[Conflict] = field(default_factory=list)
    # Notes whose deck was checked and is right, and those whose deck is not.
    verify_deck: list[StoredNote] = field(default_factory=list)
    change_deck: list[Move] = field(default_factory=list)
    # By group: the note that its marker should name, or None for one that this plan adds.
    rewrite_marker: dict[str, NoteId | None] = field(default_factory=dict)
    # Writes those markers, given their ids, once the notes are safe. It returns what failed.
    write_back: Callable[[Collection, Mapping[str, NoteId]], Sequence[Notice]] | None = None
    orphan: list[StoredNote] = field(default_factory=list)
    unchanged: list[StoredNote] = field(default_factory=list)
    # Writes that change no card: tagging an orphan, recording a stamp or a declined change.
    bookkeeping: list[Update] = field(default_factory=list)
    # The user's edit to a source note, made in our dialog.
    edit_source: list[Update] = field(default_factory=list)
    skipped: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    # Of the notes that it touches, those with a studied card.
    studied: set[NoteId] = field(default_factory=set)

    @property
    def writes(self) -> bool:
        return any(
            (
                *(self.create, self.update, self.rebuild, self.remove),
                *(self.change_deck, self.bookkeeping, self.edit_source),
            )
        )

    def report(self) -> Report:
        moved = {move.stored.id for move in self.change_deck}
        return Report(
            created=len(self.create),
            updated=len(self.update),
            rebuilt=len(self.rebuild),
            removed=len(self.remove),
            moved=len(moved),
            orphaned=len(self.orphan),
            unchanged=sum(note.id not in moved for note in self.unchanged),
            skipped=tuple(self.skipped),
            conflicts=tuple(item.stored.notice(item.reason) for item in self.conflict),
            warnings=tuple(self.warnings),
        )
