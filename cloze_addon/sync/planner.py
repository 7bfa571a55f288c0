"""Sorts wanted and stored notes into the queues of a plan. Pure: it never sees a collection."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

from anki.decks import DEFAULT_DECK_ID, DeckId
from anki.notes import NoteId

from ..core.options import Mode
from ..core.report import Notice
from ..core.text.clozes import cloze_numbers
from ..core.text.notation import excerpt
from ..core.wanted import CLOZE, TEXT, WantedNote
from ..store.notetypes import KINDS, STATE_FIELD
from ..store.state import State, field_digest, field_digests
from ..store.stored import ORPHAN_TAG, Cards, GeneratedNote, StoredNote
from .merging import Succession, merge, succession
from .plan import (
    Conflict,
    Create,
    Group,
    Match,
    Move,
    Plan,
    Policy,
    Rebuild,
    Update,
    in_study_order,
)
from .revision import Revision

_REMOVAL = "gone"
_TWIN = "It is the twin of another note. "


class Planner:
    """Fills the queues that `finish` freezes into a plan, on top of what `start` holds.

    `cards` covers every stored note that may change; `decks` has the id of existing decks.
    """

    def __init__(
        self, start: Plan, policy: Policy, cards: Cards, decks: Mapping[str, DeckId | None]
    ) -> None:
        self.remove: list[StoredNote] = []
        self.unchanged: list[StoredNote] = []
        self.skipped = list(start.skipped)
        self.warnings = list(start.warnings)
        self._create: list[Create] = []
        self._update: list[Update] = []
        self._rebuilds: list[Rebuild] = []
        self._conflict: list[Conflict] = []
        self._bookkeeping = list(start.bookkeeping)
        # Notes whose source names their deck, each with that deck.
        self._verify_deck: list[tuple[StoredNote, str]] = []
        self._studied: set[NoteId] = set()
        self._start = start
        self._policy = policy
        self._cards = cards
        self._decks = decks

    def finish(self) -> Plan:
        moves = [
            Move(note, deck, astray)
            for note, deck in self._verify_deck
            if (astray := [c for c in self._cards[note.id] if c.deck != self._decks[deck]])
        ]
        return replace(
            self._start,
            create=in_study_order(self._create),
            update=self._update,
            rebuild=self._rebuilds,
            remove=self.remove,
            conflict=self._conflict,
            change_deck=moves,
            unchanged=self.unchanged,
            bookkeeping=self._bookkeeping,
            skipped=self.skipped,
            warnings=self.warnings,
            studied=frozenset(self._studied),
        )

    def add_group(self, group: Group) -> None:
        first_gone = len(self.remove), len(self._rebuilds)
        earlier_conflicts = len(self._conflict)
        matches = [match for match in group.matches if not match.stored or self._may_apply(match)]
        twins = (Match(None, twin) for twin in group.twins)
        matches += (match for match in twins if self._may_apply(match, _TWIN))
        revision = Revision(group, is_complete=len(self._conflict) == earlier_conflicts)
        deck = group.deck or self._deck_of(group.stored)
        for wanted, stored, numbers in matches:
            if wanted and stored:
                self._continue(wanted, stored, numbers, revision)
            elif wanted:
                self._create.append(Create(wanted, group.key, revision.shared_for(wanted), deck))
                self._warn(wanted)
            elif stored:
                self.remove.append(stored)
        self.unchanged += group.untouched + group.copies
        gone = {*self.remove[first_gone[0] :], *(r.stored for r in self._rebuilds[first_gone[1] :])}
        staying = [note for note in group.stored if note not in gone]
        if record := revision.record_on(staying, self._bookkeeping):
            self._bookkeeping.append(record)
        if group.owns_deck and group.deck:
            self._verify_deck += ((note, group.deck) for note in staying)

    def add_orphans(self, notes: Sequence[StoredNote]) -> None:
        self._bookkeeping += (
            Update(note, {}, [*note.tags, ORPHAN_TAG])
            for note in notes
            if not note.has_tag(ORPHAN_TAG)
        )
        for note in notes:
            self._is_studied(note)

    def add_change(
        self,
        stored: StoredNote,
        fields: Mapping[str, str],
        tags: Sequence[str],
        numbers: Mapping[int, int] | None,
        *,
        shrinks_to_all: bool = False,
        deck: str | None = None,
    ) -> None:
        """Queue a change that is agreed on, as an update or as a rebuild."""
        is_studied = self._is_studied(stored)
        if numbers is None:
            self._update.append(Update(stored, fields, tags))
            return
        cards = succession(self._cards.get(stored.id, ()), numbers)
        if shrinks_to_all and not (is_studied and self._policy.keep_studied):
            self._rebuild(stored, "", {**stored.fields, **fields}, tags, cards, deck)
        else:
            dropped = [*cards.ended, *cards.merged]
            self._update.append(Update(stored, fields, tags, cards.kept_in_place(), dropped))

    def _may_apply(self, match: Match, preface: str = "") -> bool:
        """Whether the change costs the user nothing, or they agreed to it."""
        wanted, stored, _ = match
        assert stored is not None
        reason = self._objection(match, stored)
        if not reason or self._policy.force or stored.id in self._policy.overwrite:
            return True
        change = field_digest(field_digests(wanted.kind, wanted.fields)) if wanted else _REMOVAL
        if stored.id in self._policy.keep:
            state = stored.state._replace(declined=change)
            self._bookkeeping.append(Update(stored, {STATE_FIELD: state.encode()}, stored.tags))
        elif stored.state.declined != change:
            self._conflict.append(Conflict(stored, preface + reason, wanted))
            return False
        self.unchanged.append(stored)
        return False

    def _objection(self, match: Match, stored: GeneratedNote) -> str:
        is_studied = self._is_studied(stored)
        if match.wanted is None:
            if is_studied:
                return "You have studied this note, and the change would remove it."
            if stored.edited_fields():
                return "You edited this note, and the change would remove it."
            return ""
        merged, losses = merge(match.wanted, stored), []
        if merged.overwritten:
            losses.append(f"replace your edit to {' and '.join(merged.overwritten)}")
        if match.numbers is not None and TEXT in merged.fields and stored.note_type.kind == CLOZE:
            cards = succession(self._cards.get(stored.id, ()), match.numbers)
            lost = [*cards.ended, *([] if _goes_to_all(match.wanted, stored) else cards.merged)]
            if any(card.is_studied for card in lost):
                losses.append("remove a card that you have studied")
        return f"The change would {', and '.join(losses)}." if losses else ""

    def _continue(
        self,
        wanted: WantedNote,
        stored: GeneratedNote,
        numbers: Mapping[int, int] | None,
        revision: Revision,
    ) -> None:
        merged, old, group = merge(wanted, stored), stored.state, revision.group
        new = State(group.key, wanted.unit, wanted.key, wanted.size, merged.digests, "", old.shared)
        shared = replace(old.shared, origin=group.origin, recipe=wanted.recipe, tags=wanted.tags)
        if not merged.fields and merged.tags == stored.tags and (new, shared) == (old, old.shared):
            self.unchanged.append(stored)
            return
        state = new._replace(shared=revision.shared_for(wanted))
        revision.is_witnessed = True
        fields = {**merged.fields, STATE_FIELD: state.encode()}
        deck = group.deck if group.owns_deck else None
        if wanted.kind != stored.note_type.kind:
            self._change_kind(wanted, stored, fields, merged.tags, deck)
            return
        shrinks = False
        if TEXT in merged.fields and KINDS[wanted.kind].is_cloze:
            self._warn(wanted)
            before, after = cloze_numbers(stored.fields[TEXT]), cloze_numbers(fields[TEXT])
            shrinks = _goes_to_all(wanted, stored) and len(after) < len(before)
        else:
            numbers = None
        self.add_change(stored, fields, merged.tags, numbers, shrinks_to_all=shrinks, deck=deck)

    def _change_kind(
        self,
        wanted: WantedNote,
        stored: GeneratedNote,
        fields: Mapping[str, str],
        tags: Sequence[str],
        deck: str | None,
    ) -> None:
        cards = self._cards.get(stored.id, ())
        first = min(cloze_numbers(fields.get(TEXT, "")), default=1)
        numbers = {card.number: first for card in cards}
        self._rebuild(stored, wanted.kind, fields, tags, succession(cards, numbers), deck)

    def _rebuild(
        self,
        stored: StoredNote,
        kind: str,
        fields: Mapping[str, str],
        tags: Sequence[str],
        cards: Succession,
        deck: str | None,
    ) -> None:
        heirs = cards.heirs()
        home = next((card.deck for card in heirs.values()), None) or self._deck_of([stored])
        self._rebuilds.append(Rebuild(stored, kind, fields, tags, deck or home, heirs))
        if stored.id in self._studied:
            reason = "Its review log is lost. The new note takes its least-known card's schedule."
            self.warnings.append(stored.notice(reason))

    def _is_studied(self, note: StoredNote) -> bool:
        if any(card.is_studied for card in self._cards.get(note.id, ())):
            self._studied.add(note.id)
        return note.id in self._studied

    def _deck_of(self, notes: Sequence[StoredNote]) -> DeckId:
        """The deck that most of their cards are in."""
        decks = [card.deck for note in notes for card in self._cards.get(note.id, ())]
        return statistics.mode(decks) if decks else DEFAULT_DECK_ID

    def _warn(self, wanted: WantedNote) -> None:
        if wanted.warning:
            subject = excerpt(wanted.fields[KINDS[wanted.kind].generated[0]])
            self.warnings.append(Notice(subject, wanted.warning))


def _goes_to_all(wanted: WantedNote, stored: StoredNote) -> bool:
    """Then merging cards is what was asked for."""
    return wanted.mode is Mode.ALL and stored.mode is Mode.SEQUENTIAL
