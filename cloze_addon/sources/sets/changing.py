"""Changes the options or the format of many notes as one, and removes sets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from typing import Any

from anki.collection import Collection

from ...core.cloze.patterns import pattern_of
from ...core.errors import ClozeError, OptionError
from ...core.options import Options
from ...core.recipe import TYPED
from ...core.report import Notice, Progress, tracked
from ...core.wanted import EXERCISE, SourceNote
from ...exercises.exercise import MULTIPLE_CHOICE
from ...store.errors import NotEditableError
from ...store.notetypes import STATE_FIELD
from ...store.reading import read_generated, read_notes, read_sources_by_guid
from ...store.stored import GeneratedNote
from ...sync.plan import Group, Match, Plan, Policy
from ...sync.planning import Planning
from ..markdown.adoption import AdoptedNote
from ..note_fields import NOTE, FieldChoice, chosen_tags
from ..sharing import plan_upgrade
from ..text.batches import Batch, batches_of, settle_overlaps
from ..text.editing import follow_text, source_of
from ..text.planning import Texts
from ..text.source import Choice, TextSource
from ..vocabulary.changing import plan_exercise_change, request_of
from .listing import by_set, main_deck, read_set
from .records import COPIES, SetRecord, handing_records_on, record_on_stored, restated

CHANGE = "Change Multi-Word Cloze Notes"
REMOVE = "Remove Multi-Word Cloze Set"
_EXERCISE_OPTIONS = ("kinds", "prompt_types", "config")
_NO_TEXT = "Its options are in its Markdown file, or it is an exercise."


@dataclass(frozen=True, slots=True)
class Changeable:
    """Sentences and passages to change as one, with the choices that most of them have."""

    sources: Sequence[TextSource]
    options: Options
    fields: FieldChoice | None
    deck: str
    tags: tuple[str, ...]


def open_change(col: Collection, note_ids: Sequence[int]) -> Changeable:
    batches, _ = _batches_with(col, note_ids, [])
    notes = [note for batch in batches for note in batch.notes]
    model = max(batches_of(notes), key=lambda batch: len(batch.notes))
    sources = []
    originals = read_sources_by_guid(col, {batch.origin.guid for batch in batches} - {""})
    for batch in batches:
        try:
            sources.append(source_of(batch, originals.get(batch.origin.guid)))
        except ClozeError:  # its fields are gone, and can be chosen anew
            sources.append(source_of(batch, None))
    return Changeable(
        sources,
        replace(model.options, mode=mode(note.mode for note in notes)),
        FieldChoice.from_origin(model.origin),
        main_deck(col, [note.id for note in notes]),
        chosen_tags(model.origin, model.tags),
    )


def plan_change(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    note_ids: Sequence[int],
    changes: Mapping[str, Any],
    fields: FieldChoice | None = None,
    choices: Mapping[str, Choice] | None = None,
) -> Plan:
    """Sets the options named in `changes` for the sentences of these notes, and keeps the rest.

    `fields` replaces the choice of fields, for those that are made from notes.
    """
    if "html" in changes:
        raise OptionError("The option html says how a text was written, and cannot be changed.")
    planning = Planning(col, CHANGE, policy, progress)
    batches, stored = _batches_with(col, note_ids, planning.skipped)
    originals = read_sources_by_guid(col, {batch.origin.guid for batch in batches} - {""})
    work = []
    for batch in batches:
        options = Options.from_mapping({**batch.options.to_mapping(), **changes})
        if pattern_of(options).is_picked and _picks(options) != _picks(batch.options):
            raise OptionError("New words are picked from a whole text. Add it again to pick anew.")
        try:
            source = _changed(batch, originals.get(batch.origin.guid), options, fields)
            work.append((batch, replace(source, choices=choices or {})))
        except ClozeError as error:
            planning.skipped.append(batch.notes[0].notice(str(error)))

    set_ids = {note: set_id for set_id, notes in by_set(col, stored).items() for note in notes}
    texts = Texts(planning, [source for _, source in work])
    for batch, source in tracked(work, progress):
        first = len(planning.groups)
        follow_text(texts, source, batch.notes, source.options.mode if "mode" in changes else None)
        for group in planning.groups[first:]:
            group.set_id = set_ids[batch.notes[0]]
    _make_nothing_twice(planning)
    return handing_records_on(planning.finish())


def plan_set_change(
    col: Collection, policy: Policy, progress: Progress, *, set_id: str, changes: Mapping[str, Any]
) -> Plan:
    notes = read_set(col, set_id)
    note_ids = [note.id for note in notes]
    if notes[0].state.shared.origin.kind != EXERCISE:
        return plan_change(col, policy, progress, note_ids=note_ids, changes=changes)
    if unknown := changes.keys() - _EXERCISE_OPTIONS:
        raise OptionError(
            f"Exercises have no option {min(unknown)!r}. Use {', '.join(_EXERCISE_OPTIONS)}."
        )
    given: dict[str, Any] = {
        name: value.split() if isinstance(value, str) else value for name, value in changes.items()
    }
    if MULTIPLE_CHOICE not in given.get("kinds", [MULTIPLE_CHOICE]):
        given.setdefault("prompt_types", ())
    request = replace(request_of(col, notes), **given)
    return handing_records_on(
        plan_exercise_change(col, policy, progress, note_ids=note_ids, request=request)
    )


def plan_remove(col: Collection, policy: Policy, progress: Progress, *, set_id: str) -> Plan:
    """A studied or edited note is a conflict, whatever the user answered before."""
    planning = Planning(col, REMOVE, replace(policy, keep=frozenset()), progress)
    notes = [replace(n, state=n.state._replace(declined="")) for n in read_set(col, set_id)]
    groups: dict[str, Group] = {}
    for note in notes:
        if isinstance(note, AdoptedNote):
            planning.skipped.append(
                note.notice("It was yours before it was taken over, so it stays.")
            )
            continue
        key, origin = note.state.group, note.state.shared.origin
        groups.setdefault(key, Group(key, origin, stamp=None)).matches.append(Match(None, note))
    for group in groups.values():
        planning.add(group)
    plan, record = planning.finish(), SetRecord.of(notes)
    if not (record.name or record.search):
        return plan
    # What is left keeps its name, but gets no new cards.
    record = SetRecord(record.name, "", record.revision + 1, "", record.count, record.newest)
    recorded = record_on_stored(replace(plan, conflict=()), notes, record, COPIES)
    return replace(recorded, conflict=plan.conflict)


def plan_sharing(col: Collection, policy: Policy, progress: Progress) -> Plan:
    """Moves notes to the newest format, in which each names the set that it is listed in."""
    plan = plan_upgrade(col, policy, progress)
    written = (update.stored for update in plan.bookkeeping if update.fields.get(STATE_FIELD))
    unnamed = [n for n in written if isinstance(n, GeneratedNote) and not n.state.set_id]
    set_ids = {note.id: set_id for set_id, notes in by_set(col, unnamed).items() for note in notes}
    bookkeeping = [
        restated(update, set_id=set_ids[update.stored.id])
        if update.stored.id in set_ids
        else update
        for update in plan.bookkeeping
    ]
    return replace(plan, bookkeeping=bookkeeping)


def _changed(
    batch: Batch, original: SourceNote | None, options: Options, fields: FieldChoice | None
) -> TextSource:
    if batch.origin.guid and not original:
        raise ClozeError("Its source note is gone. Use Edit Source to change it.")
    if not original:
        return replace(source_of(batch, None), options=options)
    with suppress(ClozeError):  # other fields or options may be the cure
        source_of(batch, original)  # which takes in corrections made with Find and Replace
    if fields:
        return fields.source(original, options, chosen_tags(batch.origin, batch.tags))
    return replace(batch, options=options).source_in(original)


def _picks(options: Options) -> object:
    return options.pattern, options.max_words


def _batches_with(
    col: Collection, note_ids: Sequence[int], skipped: list[Notice]
) -> tuple[list[Batch], list[GeneratedNote]]:
    """The batches of cloze text that these notes are in, and all notes of their groups."""
    given, chosen = read_notes(col, note_ids), set(note_ids)
    skipped += given.unreadable
    skipped += (note.notice("Multi-Word Cloze did not make this note.") for note in given.others)
    found, batches = read_generated(col, given.groups), []
    for key, notes in given.groups.items():
        if notes[0].state.shared.origin.kind in (TYPED.kind, NOTE):
            batches += [
                b for b in batches_of(found.groups[key]) if any(n.id in chosen for n in b.notes)
            ]
        else:
            skipped.append(notes[0].notice(_NO_TEXT))
    if not batches:
        raise NotEditableError(skipped[0].reason if skipped else "These notes have been deleted.")
    return batches, [note for key in given.groups for note in found.groups[key]]


def _make_nothing_twice(planning: Planning) -> None:
    """A sentence can have notes in other sets too."""
    by_key = defaultdict(list)
    for group in planning.groups:
        by_key[group.key].append(group)
    existing = read_generated(planning.col, by_key).groups
    planned = {note.id for group in planning.groups for note in group.stored}
    for key, groups in by_key.items():
        others = [note for note in existing.get(key, ()) if note.id not in planned]
        settle_overlaps([*groups, Group(key, TYPED, untouched=others)])
