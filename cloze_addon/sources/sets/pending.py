"""What an update would do to each set, in a few words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...store.stored import StoredNote
from ...sync.plan import Plan
from .card_set import CardSet


def pending_changes(sets: Sequence[CardSet], plans: Iterable[Plan]) -> dict[str, str]:
    """By set id, such as "30 to add, 2 to change". Sets that are up to date are left out."""
    set_of: dict[int | None, str] = {each: s.id for s in sets for each in s.note_ids}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for plan in plans:
        by_group = {n.state.group: set_of.get(n.id, "") for n in _stored(plan) if n.state}
        for create in plan.create:
            counts[create.set_id or by_group.get(create.group, "")]["to add"] += 1
        repairs = [update for update in plan.bookkeeping if update.is_restating and not plan.create]
        changes = plan.update, plan.rebuild, plan.change_deck, repairs
        for words, note_ids in (
            ("to change", [c.stored.id for queue in changes for c in queue]),
            ("to remove", [note.id for note in plan.remove]),
            ("to decide", [conflict.stored.id for conflict in plan.conflict]),
            ("without source", [note.id for note in plan.orphan]),
            ("to look at", [notice.note_id for notice in (*plan.skipped, *plan.warnings)]),
        ):
            for note_id in set(note_ids):
                counts[set_of.get(note_id, "")][words] += 1
    return {
        set_id: ", ".join(f"{count:,} {words}" for words, count in counted.items())
        for set_id, counted in counts.items()
        if set_id
    }


def _stored(plan: Plan) -> Iterator[StoredNote]:
    yield from (*plan.unchanged, *plan.remove)
    for queue in (plan.update, plan.conflict, plan.bookkeeping):
        yield from (item.stored for item in queue)
