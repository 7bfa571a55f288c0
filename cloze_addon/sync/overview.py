"""A plan as the confirmation lists it. Made in the background; a row is worded when it is seen."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from anki.collection import Collection

from ..core.options import Mode
from ..core.report import Notice, Progress
from ..store.collection import collection_version
from ..store.notetypes import KINDS, MODE_FIELD, STATE_FIELD
from ..store.reading import read_studied
from ..store.stored import MODE_TAGS, ORPHAN_TAG, GeneratedNote, StoredNote
from .merging import merge
from .plan import Conflict, Create, Job, Move, Plan, Policy, Rebuild, Update
from .wording import counted, describe_plan


class Row(NamedTuple):
    # Field HTML, like the values of `before` and `after`.
    subject: str
    detail: str = ""
    before: Mapping[str, str] = {}
    after: Mapping[str, str] = {}
    is_html: bool = True


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    explanation: str
    items: Sequence[Any]
    describe: Callable[[Any], Row]
    # One for each item; None where there is no note yet.
    note_ids: Sequence[int | None]
    studied: Set[int]
    has_notes: bool

    @property
    def is_conflicts(self) -> bool:
        return isinstance(self.items[0], Conflict)

    @property
    def has_details(self) -> bool:
        return not isinstance(self.items[0], StoredNote | Create)

    @property
    def compares(self) -> bool:
        return isinstance(self.items[0], Conflict | Update | Rebuild)


@dataclass(frozen=True, slots=True)
class Overview:
    plan: Plan
    policy: Policy
    summary: str
    # Only those that list something, the most pressing first.
    sections: Sequence[Section]
    # Whether the plan would be another with `keep_studied` the other way.
    depends_on_keep_studied: bool


class PlanRevisedError(Exception):
    """The job now gives another plan than the one that the user saw."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview


def as_seen(job: Job, seen: Overview, ask_if: Callable[[Plan], bool]) -> Job:
    """`job`, for as long as its plan is in substance the one seen, or needs no confirming."""

    def checked(col: Collection, answers: Policy, progress: Progress) -> Plan:
        plan = seen.plan
        # Answers mean planning anew, which would also take in a file that has changed.
        if answers != seen.policy or plan.version != collection_version(col):
            plan = job(col, seen.policy, progress)
            if _substance(plan) != _substance(seen.plan) and ask_if(plan):
                raise PlanRevisedError(overview_of(col, plan, seen.policy))
        return plan if answers == seen.policy else job(col, answers, progress)

    return checked


def overview_of(col: Collection, plan: Plan, policy: Policy) -> Overview:
    moved = {move.stored.id for move in plan.change_deck}
    kept = [note for note in plan.unchanged if note.id not in moved]
    listed: tuple[tuple[str, Sequence[Any], Callable[[Any], Row]], ...] = (
        ("Conflicts", plan.conflict, _conflict_row),
        ("Warnings", plan.warnings, _notice_row),
        ("Removed", plan.remove, _stored_row),
        ("Rebuilt", plan.rebuild, _rebuild_row),
        ("Changed", plan.update, _update_row),
        ("Added", plan.create, _create_row),
        ("Source", plan.edit_source, _update_row),
        ("Moved", plan.change_deck, _move_row),
        ("Orphaned", plan.orphan, _stored_row),
        ("Skipped", plan.skipped, _notice_row),
        ("Kept", kept, _stored_row),
    )
    sections = []
    for title, items, describe in listed:
        if ids := [_note_id(item) for item in items]:
            studied = read_studied(col, filter(None, ids))
            explanation = _EXPLANATIONS[title]
            sections.append(Section(title, explanation, items, describe, ids, studied, any(ids)))
    shrunk = (
        *(r.stored for r in plan.rebuild if not r.kind),
        *(u.stored for u in plan.update if u.dropped_cards and _goes_to_all(u)),
    )
    depends = any(note.id in plan.studied for note in shrunk)
    return Overview(plan, policy, describe_plan(plan, plan.report()), sections, depends)


_EXPLANATIONS = {
    "Conflicts": "A note that you keep stays as it is until its source changes again.",
    "Warnings": "A warning stops nothing, so look at these before you go on.",
    "Removed": "These are doubles, or their source no longer gives them.",
    "Rebuilt": "A new note replaces each of these, with its deck, tags, flag and schedule.",
    "Changed": "These are changed in place. A card that stays keeps its schedule and review log.",
    "Added": "These notes are new.",
    "Source": "The text is a field of this note of yours, which is changed too.",
    "Moved": "Their cards go to the deck that their source names.",
    "Orphaned": f"Their source is gone. They are kept, with the tag {ORPHAN_TAG}.",
    "Skipped": "Nothing is done about these.",
    "Kept": "These stay as they are.",
}


def _note_id(item: object) -> int | None:
    if isinstance(item, StoredNote):
        return item.id
    if isinstance(item, Notice):
        return item.note_id
    return item.stored.id if isinstance(item, Update | Rebuild | Conflict | Move) else None


def _goes_to_all(update: Update) -> bool:
    is_all = update.fields.get(MODE_FIELD) == Mode.ALL or MODE_TAGS[Mode.ALL] in update.tags
    return is_all and update.stored.mode is Mode.SEQUENTIAL


def _subject(note: StoredNote, changed: Mapping[str, str]) -> str:
    kind = KINDS.get(note.note_type.kind)
    name = kind.generated[0] if kind else note.note_type.fields[0]
    return changed.get(name, note.fields[name])


def _notice_row(notice: Notice) -> Row:
    return Row(notice.subject, notice.reason, is_html=False)


def _stored_row(note: StoredNote) -> Row:
    return Row(_subject(note, {}))


def _create_row(create: Create) -> Row:
    return Row(create.wanted.fields.get(KINDS[create.wanted.kind].generated[0], ""))


def _move_row(move: Move) -> Row:
    return Row(_subject(move.stored, {}), f"To {move.deck}")


def _update_row(update: Update) -> Row:
    before, after = _differences(update.stored, update.fields)
    parts = list(after)
    if list(update.tags) != list(update.stored.tags):
        parts.append("tags")
    if update.dropped_cards:
        parts.append(f"{counted(len(update.dropped_cards), 'card')} fewer")
    detail = ", ".join(parts) or ("Mode" if MODE_FIELD in update.fields else "Options")
    return Row(_subject(update.stored, update.fields), detail, before, after)


def _rebuild_row(rebuild: Rebuild) -> Row:
    detail = f"Becomes {KINDS[rebuild.kind].name}" if rebuild.kind else "Its cards become one"
    before, after = _differences(rebuild.stored, rebuild.fields)
    return Row(_subject(rebuild.stored, rebuild.fields), detail, before, after)


def _conflict_row(conflict: Conflict) -> Row:
    stored, reason, wanted, _ = conflict
    subject = _subject(stored, {})
    if wanted and isinstance(stored, GeneratedNote):
        merged = merge(wanted, stored)
        lost = dict.fromkeys(merged.overwritten, "")
        return Row(subject, reason, *_differences(stored, lost | merged.fields))
    return Row(subject, reason, _differences(stored, dict.fromkeys(stored.fields, ""))[0])


def _differences(
    note: StoredNote, fields: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    current = note.fields
    ours = (MODE_FIELD, STATE_FIELD) if note.note_type.kind else ()
    names = [n for n, value in fields.items() if n not in ours and value != current.get(n, "")]
    return {n: current.get(n, "") for n in names}, {n: fields[n] for n in names}


def _substance(plan: Plan) -> object:
    """All that the user agreed to. Schedules and stamps may differ without asking again."""
    return (
        [(c.group, c.wanted.fields, c.deck) for c in plan.create],
        [
            (u.stored.id, _differences(u.stored, u.fields), [c.id for c in u.dropped_cards])
            for u in (*plan.update, *plan.edit_source)
        ],
        [(r.stored.id, _differences(r.stored, r.fields)) for r in plan.rebuild],
        [(c.stored.id, c.stored.values, c.wanted and c.wanted.fields) for c in plan.conflict],
        [(m.stored.id, m.deck) for m in plan.change_deck],
        [note.id for note in plan.remove],
        [note.id for note in plan.orphan],
        plan.studied.intersection(map(_note_id, (*plan.update, *plan.rebuild))),
        plan.warnings,
    )
