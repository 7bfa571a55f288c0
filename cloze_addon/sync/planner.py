"""Sorts wanted and stored notes into the queues of a plan. Pure: it never sees a collection."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

from anki.decks import DEFAULT_DECK_ID, DeckId

from ..core.errors import TooManyNotesError
from ..core.limits import MAX_NOTES
from ..core.options import Mode
from ..core.text.clozes import cloze_numbers
from ..core.text.plain import excerpt
from ..core.wanted import CLOZE, TEXT, Notice, WantedNote
from ..store.kinds import KINDS, STATE_FIELD
from ..store.state import State, field_digest, field_digests
from ..store.stored import ORPHAN_TAG, Cards, GeneratedNote, StoredNote
from .cards import Succession, succession
from .merging import merge
from .ordering import in_study_order
from .plan import Conflict, Create, Group, Match, Move, Plan, Policy, Rebuild, Update
from .revision import Revision

_REMOVAL = "gone"
_TWIN = "It is the twin of another note. "


class Planner:
    """`cards` covers every stored note that may change; `decks` has the id of existing decks."""

    def __init__(
        self, policy: Policy, cards: Cards, decks: Mapping[str, DeckId | None] | None = None
    ) -> None:
        self.plan = Plan()
        self._policy = policy
        self._cards = cards
        self._decks = decks or {}

    def finish(self) -> Plan:
        self.plan.create = in_study_order(self.plan.create)
        return self.plan

    def add_group(self, group: Group) -> None:
        plan = self.plan
        plan.groups.append(group.key)
        first_gone = len(plan.remove), len(plan.rebuild)
        earlier_conflicts = len(plan.conflict)
        matches = [match for match in group.matches if not match.stored or self._may_apply(match)]
        twins = (Match(None, twin) for twin in group.twins)
        matches += (match for match in twins if self._may_apply(match, _TWIN))
        revision = Revision(group, is_complete=len(plan.conflict) == earlier_conflicts)
        deck = group.deck or self._deck_of(group.stored)
        for wanted, stored, numbers in matches:
            if wanted and stored:
                self._continue(wanted, stored, numbers, revision)
            elif wanted:
                plan.create.append(Create(wanted, group.key, revision.shared_for(wanted), deck))
                self._warn(wanted)
            elif stored:
                plan.remove.append(stored)
        if len(plan.create) > MAX_NOTES:
            raise TooManyNotesError
        plan.unchanged += group.untouched + group.copies
        gone = {*plan.remove[first_gone[0] :], *(r.stored for r in plan.rebuild[first_gone[1] :])}
        staying = [note for note in group.stored if note not in gone]
        if record := revision.record_on(staying, plan.bookkeeping):
            plan.bookkeeping.append(record)
        self._place(group, staying)

    def add_orphans(self, notes: Sequence[StoredNote]) -> None:
        self.plan.orphan += notes
        self.plan.bookkeeping += (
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
            self.plan.update.append(Update(stored, fields, tags))
            return
        cards = succession(self._cards.get(stored.id, ()), numbers)
        if shrinks_to_all and not (is_studied and self._policy.keep_studied):
            self._rebuild(stored, "", {**stored.fields, **fields}, tags, cards, deck)
        else:
            dropped = [*cards.ended, *cards.merged]
            self.plan.update.append(Update(stored, fields, tags, cards.kept_in_place(), dropped))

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
            self.plan.bookkeeping.append(Update(stored, {STATE_FIELD: state.encode()}, stored.tags))
        elif stored.state.declined != change:
            self.plan.conflict.append(Conflict(stored, preface + reason, wanted))
            return False
        self.plan.unchanged.append(stored)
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
            self.plan.unchanged.append(stored)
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
        self.plan.rebuild.append(Rebuild(stored, kind, fields, tags, deck or home, heirs))
        if stored.id in self.plan.studied:
            reason = "Its review log is lost. The new note takes its least-known card's schedule."
            self.plan.warnings.append(stored.notice(reason))

    def _place(self, group: Group, staying: Sequence[GeneratedNote]) -> None:
        """Fill the deck and marker queues."""
        if group.owns_deck and group.deck:
            deck = self._decks.get(group.deck)
            for note in staying:
                if astray := [card for card in self._cards.get(note.id, ()) if card.deck != deck]:
                    self.plan.change_deck.append(Move(note, group.deck, astray))
                else:
                    self.plan.verify_deck.append(note)
        if group.has_marker and all(note.id != group.marker for note in staying):
            self.plan.rewrite_marker[group.key] = staying[0].id if staying else None

    def _is_studied(self, note: StoredNote) -> bool:
        if any(card.is_studied for card in self._cards.get(note.id, ())):
            self.plan.studied.add(note.id)
        return note.id in self.plan.studied

    def _deck_of(self, notes: Sequence[StoredNote]) -> DeckId:
        """The deck that most of their cards are in."""
        decks = [card.deck for note in notes for card in self._cards.get(note.id, ())]
        return statistics.mode(decks) if decks else DEFAULT_DECK_ID

    def _warn(self, wanted: WantedNote) -> None:
        if wanted.warning:
            subject = excerpt(wanted.fields[KINDS[wanted.kind].generated[0]])
            self.plan.warnings.append(Notice(subject, wanted.warning))


def _goes_to_all(wanted: WantedNote, stored: StoredNote) -> bool:
    """Then merging cards is what was asked for."""
    return wanted.mode is Mode.ALL and stored.mode is Mode.SEQUENTIAL
