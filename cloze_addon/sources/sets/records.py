"""What a set knows beyond its notes: its name, the search it follows, and the sources it has seen.

There is no place in a collection that survives a sync but notes, and any note can be deleted. So
several notes of a set carry a copy of the record, and the highest revision holds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self, TypeVar

from anki.collection import Collection
from anki.utils import ids2str

from ...core.recipe import Json
from ...core.text.canonical import digest
from ...store.collection import database
from ...store.notetypes import STATE_FIELD, our_note_types
from ...store.state import decode_state
from ...store.stored import GeneratedNote
from ...sync.plan import Plan, Update

COPIES = 3
_MARK_LENGTH = 6
_MARKS_ON_A_NOTE = 32
_CARRIES = "It remembers its set's name and source notes"
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class SetRecord:
    # Empty for a name that is derived from the notes.
    name: str = ""
    search: str = ""
    # Of the name and the search.
    revision: int = 0
    # The marks of the source notes that have had cards. Each note carries only a few of them.
    seen: str = ""
    # How many have had cards, which shows whether marks were deleted with their carriers.
    count: int = 0
    # The user's newest note when cards were last added.
    newest: int = 0

    @classmethod
    def of(cls, notes: Iterable[GeneratedNote]) -> Self:
        """All that these notes of one set carry."""
        copies = [cls._from_json(note.state.set_record) for note in notes if note.state.set_record]
        if not copies:
            return cls()
        return replace(
            max(copies, key=lambda copy: (copy.revision, copy.name, copy.search)),
            seen="".join({copy.seen for copy in copies}),
            count=max(copy.count for copy in copies),
            newest=max(copy.newest for copy in copies),
        )

    @classmethod
    def _from_json(cls, stored: Json) -> Self:
        return cls(**{part.name: stored[part.name] for part in fields(cls) if part.name in stored})

    def carried(self, seen: str) -> Json:
        """For a note that carries these marks."""
        return {name: value for name, value in asdict(replace(self, seen=seen)).items() if value}


class Seen:
    """The source notes that have had cards in a set, also if the user deleted those."""

    def __init__(self, record: SetRecord, notes: Iterable[GeneratedNote]) -> None:
        self._record = record
        self.marks = {*_cut(record.seen, _MARK_LENGTH)}
        self.marks.update(map(_mark, {note.state.shared.origin.guid for note in notes} - {""}))

    def is_new(self, note_id: int, guid: str) -> bool:
        """Once marks are lost, only age tells a new note from one whose cards were deleted."""
        is_complete = len(self.marks) >= self._record.count
        return _mark(guid) not in self.marks and (is_complete or note_id > self._record.newest)


def record_additions(
    col: Collection, plan: Plan, set_id: str, record: SetRecord, notes: Sequence[GeneratedNote] = ()
) -> Plan:
    """`plan`, with the record on some notes that it adds to a set. `notes` are the set's others."""
    creates = list(plan.create)
    firsts = {c.group: at for at, c in reversed(list(enumerate(creates))) if c.set_id == set_id}
    known = Seen(record, notes).marks
    guids = {creates[at].shared.origin.guid for at in firsts.values()} - {""}
    marks = sorted(set(map(_mark, guids)) - known)
    if not firsts or (notes and not marks):
        return plan
    if marks:
        count = max(record.count, len(known)) + len(marks)
        record = replace(record, count=count, newest=newest_own_note(col))
    pages = _cut("".join(marks), _MARK_LENGTH * _MARKS_ON_A_NOTE)
    pages = pages or [""] * (len(firsts) // _MARKS_ON_A_NOTE + 1)
    for turn, at in enumerate(_spread(sorted(firsts.values()), COPIES * len(pages))):
        creates[at] = creates[at]._replace(set_record=record.carried(pages[turn % len(pages)]))
    # The new notes may all be deleted again, so an older one has to know of them.
    return record_on_stored(replace(plan, create=creates), notes, record, 1, pages[0])


def record_on_stored(
    plan: Plan, notes: Sequence[GeneratedNote], record: SetRecord, copies: int, marks: str = ""
) -> Plan:
    """`plan`, with the record also written to a few of these notes."""
    busy = {note.id for note in plan.remove}
    for queue in (plan.rebuild, plan.conflict, plan.bookkeeping):
        busy.update(item.stored.id for item in queue)
    updates = {update.stored.id: update for update in plan.update}
    free = [note for note in notes if note.id not in busy]
    room = _MARK_LENGTH * _MARKS_ON_A_NOTE - len(marks)
    roomy = [note for note in free if len(_marks_on(note)) <= room]
    free, marks = (roomy, marks) if roomy else (free, "")
    written_anyway = [note for note in free if note.id in updates]
    candidates = written_anyway if len(written_anyway) >= copies else free
    bookkeeping = list(plan.bookkeeping)
    for note in _spread(candidates, copies):
        carried = record.carried(_marks_on(note) + marks)
        if note.id in updates:
            updates[note.id] = restated(updates[note.id], set_record=carried)
        else:
            update = Update(note, {}, note.tags, reason=_CARRIES)
            bookkeeping.append(restated(update, set_record=carried))
    written = {update.stored.id for update in bookkeeping}
    unchanged = [note for note in plan.unchanged if note.id not in written]
    return replace(
        plan, update=list(updates.values()), bookkeeping=bookkeeping, unchanged=unchanged
    )


def handing_records_on(plan: Plan) -> Plan:
    """`plan`, with the record of each note that it removes put on one that it writes instead."""
    removed = (note.state for note in plan.remove if note.state)
    left = {(state.group, state.set_id): state.set_record for state in removed if state.set_record}
    if not left:
        return plan
    creates, updates = list(plan.create), list(plan.update)
    for at, create in enumerate(creates):
        if record := left.pop((create.group, create.set_id), None):
            creates[at] = create._replace(set_record=record)
    for at, update in enumerate(updates):
        state = update.stored.state
        if state and (record := left.pop((state.group, state.set_id), None)):
            updates[at] = restated(update, set_record=record)
    return replace(plan, create=creates, update=updates)


def newest_own_note(col: Collection, before: int = 2**63 - 1) -> int:
    """Not one of ours, whose ids run ahead of the clock when many are added at once."""
    ours = ids2str(note_type.id for note_type in our_note_types(col))
    query = f"select max(id) from notes where id < ? and mid not in {ours}"
    return database(col).scalar(query, before) or 0


def restated(update: Update, **values: Any) -> Update:
    """`update`, with these values in the state that it leaves."""
    note = update.stored
    state = decode_state(update.fields.get(STATE_FIELD, "")) or note.state
    assert state is not None
    encoded = state._replace(**values).encode(note.guid)
    return update._replace(fields={**update.fields, STATE_FIELD: encoded})


def _mark(guid: str) -> str:
    return digest(guid, length=_MARK_LENGTH)


def _marks_on(note: GeneratedNote) -> str:
    return str((note.state.set_record or {}).get("seen", ""))


def _cut(text: str, length: int) -> list[str]:
    return [text[at : at + length] for at in range(0, len(text), length)]


def _spread(items: Sequence[Item], count: int) -> list[Item]:
    """So many of them, as far apart as can be, since users delete neighbours together."""
    count = min(count, len(items))
    return [items[turn * (len(items) - 1) // max(count - 1, 1)] for turn in range(count)]
