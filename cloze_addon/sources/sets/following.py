"""Names sets, lets them follow a search, and updates them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from anki.collection import Collection, SearchNode
from anki.errors import SearchError
from anki.utils import ids2str

from ...core.cloze.patterns import pattern_of
from ...core.errors import ClozeError, OptionError
from ...core.report import Notice, Progress, tracked
from ...core.text.markup import storable
from ...core.wanted import EXERCISE
from ...store.collection import collection_version, database
from ...store.notetypes import our_note_types
from ...store.reading import read_generated
from ...store.stored import GeneratedNote
from ...sync.plan import Group, Job, Plan, Policy
from ...sync.planning import Planning
from ..kinds import plan_sync
from ..note_fields import FieldChoice, chosen_tags
from ..text.adding import gather_notes
from ..text.batches import batch_name, batches_of, group_key, settle_overlaps
from ..text.learner import for_learner
from ..text.planning import Texts
from ..vocabulary.adding import ExerciseDraft
from ..vocabulary.changing import request_of
from .card_set import CardSet
from .listing import by_set, main_deck, read_set
from .records import (
    COPIES,
    Seen,
    SetRecord,
    handing_records_on,
    newest_own_note,
    record_additions,
    record_on_stored,
)
from .relatives import source_notes

RENAME = "Rename Multi-Word Cloze Set"
FOLLOW = "Follow with Multi-Word Cloze Set"


def as_set(job: Job, name: str = "", follow: str = "") -> Job:
    """A job that adds notes, with a record for their set. `follow` is an Anki search."""

    def recording(col: Collection, policy: Policy, progress: Progress) -> Plan:
        record = SetRecord(storable(name), _checked(col, follow))
        plan = job(col, policy, progress)
        existing = [note for note in plan.unchanged if isinstance(note, GeneratedNote)]
        sets = by_set(col, existing)
        if new := next((c.set_id for c in plan.create if c.set_id and c.set_id not in sets), ""):
            return record_additions(col, plan, new, record)
        if record.search and sets:  # all of it had been added before
            notes = read_set(col, max(sets, key=lambda set_id: len(sets[set_id])))
            return _revised(col, plan, notes, search=record.search)
        return plan

    return recording


def plan_rename(
    col: Collection, policy: Policy, progress: Progress, *, set_id: str, name: str
) -> Plan:
    """With an empty name, the set goes back to the derived one."""
    plan = Plan(RENAME, collection_version(col))
    return _revised(col, plan, read_set(col, set_id), name=storable(" ".join(name.split())))


def plan_follow(
    col: Collection, policy: Policy, progress: Progress, *, set_id: str, search: str
) -> Plan:
    """An empty search stops following. The cards come with the next update."""
    plan, notes = Plan(FOLLOW, collection_version(col)), read_set(col, set_id)
    if not notes[0].state.shared.origin.guid:
        raise ClozeError("Only a set that was made from notes can follow a search.")
    return _revised(col, plan, notes, search=_checked(col, search))


def plan_update(
    col: Collection, policy: Policy, progress: Progress, *, set_id: str | None = None
) -> Plan:
    """Brings one set or all up to date with their source notes, the new ones included."""
    own = None if set_id is None else [note.id for note in read_set(col, set_id)]
    followers: dict[str, list[GeneratedNote]] = {}

    def extend(planning: Planning, notes: Sequence[GeneratedNote]) -> None:
        if any((note.state.set_record or {}).get("search") for note in notes):
            for each, members in by_set(col, notes).items():
                if set_id in (None, each) and SetRecord.of(members).search:
                    followers[each] = members
                    _follow(planning, each, members)

    plan = handing_records_on(plan_sync(col, policy, progress, note_ids=own, extend=extend))
    for each, members in followers.items():
        plan = record_additions(col, plan, each, SetRecord.of(members), members)
    return plan


def search_to_follow(col: Collection, card_set: CardSet) -> str:
    """What the set would most likely follow: the deck that its source notes are in."""
    deck = main_deck(col, source_notes(col, card_set.note_ids))
    return col.build_search_string(SearchNode(deck=deck)) if deck else ""


def _revised(col: Collection, plan: Plan, notes: Sequence[GeneratedNote], **values: str) -> Plan:
    record = SetRecord.of(notes)
    if all(getattr(record, name) == value for name, value in values.items()):
        return plan
    record = replace(
        record,
        name=values.get("name", record.name),
        search=values.get("search", record.search),
        revision=record.revision + 1,
        count=max(record.count, len(Seen(record, notes).marks)),
        newest=record.newest or newest_own_note(col, before=max(note.id for note in notes)),
    )
    return record_on_stored(plan, notes, record, COPIES)


def _checked(col: Collection, search: str) -> str:
    try:
        col.build_search_string(search)
    except SearchError as error:
        raise OptionError(f"The search to follow cannot be used. {error}") from None
    return search.strip()


def _follow(planning: Planning, set_id: str, notes: Sequence[GeneratedNote]) -> None:
    record = SetRecord.of(notes)
    first_group, first_skipped = len(planning.groups), len(planning.skipped)
    try:
        if note_ids := _new_sources(planning.col, record, notes):
            deck = main_deck(planning.col, [note.id for note in notes])
            is_exercises = notes[0].state.shared.origin.kind == EXERCISE
            (_add_exercises if is_exercises else _add_cloze)(planning, notes, note_ids, deck)
    except ClozeError as error:
        planning.warnings.append(Notice(record.search, str(error), notes[0].id))
    for group in planning.groups[first_group:]:
        group.set_id = set_id
    # An older note that gives no card is tried each time, but the user has been told of it.
    planning.skipped[first_skipped:] = [
        notice
        for notice in planning.skipped[first_skipped:]
        if (notice.note_id or 0) > record.newest
    ]


def _new_sources(
    col: Collection, record: SetRecord, notes: Sequence[GeneratedNote]
) -> dict[str, int]:
    """By guid, the notes that the search finds and that have never had cards in the set."""
    note_ids = ids2str(col.find_notes(_checked(col, record.search)))
    ours = ids2str(note_type.id for note_type in our_note_types(col))
    found = database(col).all(
        f"select id, guid from notes where id in {note_ids} and mid not in {ours} order by id"
    )
    if not found:
        raise ClozeError(
            "A set follows this search, which finds no note. "
            "If a deck was renamed, choose Follow in Tools > Multi-Word Cloze Sets."
        )
    seen = Seen(record, notes)
    return {guid: note_id for note_id, guid in found if seen.is_new(note_id, guid)}


def _add_cloze(
    planning: Planning, notes: Sequence[GeneratedNote], new: dict[str, int], deck: str
) -> None:
    """With the options that most of the set's notes have."""
    model = max(batches_of(notes), key=lambda batch: len(batch.notes))
    fields = FieldChoice.from_origin(model.origin)
    if fields is None:
        return
    options = replace(model.options, mode=mode(note.mode for note in model.notes))
    tags = chosen_tags(model.origin, model.tags)
    col, language = planning.col, model.notes[0].state.shared.recipe.language
    # New words are picked among all sentences, and those that have cards count toward the limit.
    earlier = source_notes(col, [n.id for n in notes]) if pattern_of(options).is_picked else []
    gathered = gather_notes(col, [*earlier, *new.values()], fields, options, tags)
    planning.skipped += gathered.skipped
    # A few new sentences would not tell their language.
    sources = [replace(source, language=language or None) for source in gathered.sources]
    picked = for_learner(col, sources, planning.progress).sources
    sources = [source for source in picked if source.origin.guid in new]
    found = read_generated(col, {group_key(source) for source in sources})
    planned = defaultdict(list)
    for group in planning.groups:
        planned[group.key].append(group)
    texts, name = Texts(planning, sources), batch_name(model.options, model.origin)
    for source in tracked(sources, planning.progress):
        key = group_key(source)
        # It may have notes in other sets, and none of those is made twice.
        others = found.groups.get(key, [])
        names = {batch_name(batch.options, batch.origin) for batch in batches_of(others)}
        if name not in names and key not in found.damaged_groups:
            group = Group(key, source.origin, deck)
            texts.add(group, source)
            settle_overlaps(
                [*(planned[key] or [Group(key, source.origin, untouched=others)]), group]
            )


def _add_exercises(
    planning: Planning, notes: Sequence[GeneratedNote], new: dict[str, int], deck: str
) -> None:
    """The set's words stay among the options for the new ones."""
    request = request_of(planning.col, notes)
    request = replace(request, note_ids=[*request.note_ids, *new.values()])
    draft = ExerciseDraft(planning.col, request, planning.progress)
    draft.add_to(planning, deck, notes[0].state.shared.tags, only=new)
