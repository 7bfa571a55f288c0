"""Gathers what sources ask for, reads the cards concerned, and runs the planner."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from anki.collection import Collection
from anki.notes import NoteId

from ..core.cloze.same_fronts import warn_of_same_fronts
from ..core.errors import MAX_NOTES, TooManyNotesError
from ..core.report import Notice, Progress, no_progress, tracked
from ..core.wanted import WantedNote
from ..store.collection import check_deck, collection_version
from ..store.notetypes import KINDS
from ..store.reading import read_cards
from ..store.stored import GeneratedNote, StoredCard, StoredNote, has_twins
from .plan import Group, Match, Plan, Policy, Update
from .planner import Planner


class Planning:
    """Start one before reading notes: its plan is good for the collection as it was then."""

    def __init__(
        self, col: Collection, name: str, policy: Policy, progress: Progress = no_progress
    ) -> None:
        self.col = col
        self.progress = progress
        self.groups: list[Group] = []
        self.orphans: list[StoredNote] = []
        self.skipped: list[Notice] = []
        self.warnings: list[Notice] = []
        self.bookkeeping: list[Update] = []
        self.edit_source: list[Update] = []
        self._name = name
        self._policy = policy
        self._version = collection_version(col)
        self._cards: dict[NoteId, Sequence[StoredCard]] = {}
        self._wanted = 0

    def add_keyed(
        self, group: Group, wanted: Iterable[WantedNote], stored: Sequence[GeneratedNote] = ()
    ) -> None:
        """Add a group whose notes continue the stored one with their unit and key."""
        kept = self.set_twins_aside(group, stored)
        by_name = {(note.state.unit, note.state.key): note for note in kept}
        group.matches += [Match(note, by_name.pop((note.unit, note.key), None)) for note in wanted]
        group.matches += [Match(None, note) for note in by_name.values()]
        self.add(group)

    def add_unchanged(self, stored: Sequence[GeneratedNote]) -> None:
        """For a group that stays as it is, but for its twins."""
        group = Group(stored[0].state.group, stored[0].state.shared.origin, stamp=None)
        kept = self.set_twins_aside(group, stored)
        group.untouched += kept
        self.add(group)

    def set_twins_aside(self, group: Group, stored: Sequence[GeneratedNote]) -> list[GeneratedNote]:
        """The notes that are left to match."""
        kept, group.twins, group.copies = find_twins(stored, Studied(self, stored))
        return kept

    def add(self, group: Group) -> None:
        self._wanted += sum(not match.stored for match in group.matches)
        if self._wanted > MAX_NOTES:
            raise TooManyNotesError
        self.groups.append(group)

    def cards(self, notes: Iterable[StoredNote]) -> dict[NoteId, Sequence[StoredCard]]:
        """All cards read so far, which now include those of `notes`."""
        missing = [note.id for note in notes if note.id not in self._cards]
        self._cards |= dict.fromkeys(missing, ())
        self._cards |= read_cards(self.col, missing)
        return self._cards

    def planner(self) -> Planner:
        """A planner that has been given all that was gathered."""
        warn_of_same_fronts(m.wanted for group in self.groups for m in group.matches if m.wanted)
        busy = (group for group in self.groups if group.matches or group.twins or group.owns_deck)
        cards = self.cards([*(note for group in busy for note in group.stored), *self.orphans])
        names = {group.deck for group in self.groups if group.deck is not None}
        start = Plan(
            self._name,
            self._version,
            groups=[group.key for group in self.groups],
            orphan=self.orphans,
            bookkeeping=self.bookkeeping,
            edit_source=self.edit_source,
            skipped=self.skipped,
            warnings=self.warnings,
        )
        decks = {name: check_deck(self.col, name) for name in names}
        planner = Planner(start, self._policy, cards, decks)
        for group in tracked(self.groups, self.progress):
            planner.add_group(group)
        planner.add_orphans(self.orphans)
        return planner

    def finish(self) -> Plan:
        return self.planner().finish()


class Studied:
    """The ids of a group's studied notes, read only if someone asks."""

    def __init__(self, planning: Planning, notes: Sequence[StoredNote]) -> None:
        self._planning = planning
        self._notes = notes
        self._ids: set[int] | None = None

    def __contains__(self, note_id: object) -> bool:
        if self._ids is None:
            cards = self._planning.cards(self._notes)
            self._ids = {n.id for n in self._notes if any(c.is_studied for c in cards[n.id])}
        return note_id in self._ids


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
