"""Plans adding the notes of typed texts, or of the user's notes."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from anki.collection import Collection

from ...core.errors import ClozeError, MissingFieldError, NothingToHideError
from ...core.options import Options
from ...core.report import Notice, Progress, tracked
from ...core.text.notation import excerpt
from ...core.wanted import SourceNote
from ...store.collection import check_deck
from ...store.notetypes import STATE_FIELD
from ...store.reading import read_containing, read_generated, read_sources
from ...store.state import PREFIX
from ...store.stored import GeneratedNote, newest
from ...sync.plan import Group, Plan, Policy
from ...sync.planning import Planning
from ..note_fields import FieldChoice
from .batches import PASSAGE_PREFIX, batch_name, batches_of, group_key, settle_overlaps
from .planning import Texts
from .source import Choice, TextSource, refuse_a_flood

ADD = "Add Multi-Word Cloze Notes"


@dataclass(frozen=True, slots=True)
class Gathered:
    """The texts to add, each of which is a group of its own."""

    sources: Sequence[TextSource]
    skipped: Sequence[Notice] = ()
    # The notes that the sources are fields of.
    originals: Sequence[SourceNote] = ()


def gather_typed(texts: Iterable[TextSource], skipped: Sequence[Notice] = ()) -> Gathered:
    by_key: dict[str, TextSource] = {}
    repeated = ClozeError("The same text is further up.")
    repeats = [
        source.notice(source.text, repeated)
        for text in texts
        for source in text.apart()
        if by_key.setdefault(group_key(source), source) is not source
    ]
    return Gathered(list(by_key.values()), [*skipped, *repeats])


def gather_notes(
    col: Collection,
    note_ids: Sequence[int],
    fields: FieldChoice,
    options: Options,
    tags: tuple[str, ...] = (),
) -> Gathered:
    """Refuses when no note has the fields."""
    options = replace(options, html=True)
    notes = read_sources(col, note_ids)
    gone = dict.fromkeys(note_ids).keys() - {note.id for note in notes}
    skipped = [Notice(f"Note {each}", "It is not in the collection.", each) for each in gone]
    sources, errors = [], []
    for note in notes:
        try:
            if note.fields.get(STATE_FIELD, "").startswith(PREFIX):
                raise ClozeError("Multi-Word Cloze made this note. Use Edit Source to change it.")
            sources.append(fields.source(note, options, tags))
        except ClozeError as error:
            errors.append(error)
            subject = excerpt(note.fields.get(fields.text) or next(iter(note.fields.values())))
            skipped.append(Notice(subject, str(error), note.id))
    if notes and sum(isinstance(error, MissingFieldError) for error in errors) == len(notes):
        raise errors[0]
    return Gathered(sources, skipped, notes)


def plan_typed(
    col: Collection, policy: Policy, progress: Progress, *, texts: Iterable[TextSource], deck: str
) -> Plan:
    return plan_gathered(col, policy, progress, gathered=gather_typed(texts), deck=deck)


def plan_from_notes(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    note_ids: Sequence[int],
    fields: FieldChoice,
    options: Options,
    deck: str,
    tags: tuple[str, ...] = (),
    choices: Mapping[str, Choice] | None = None,
) -> Plan:
    gathered = gather_notes(col, note_ids, fields, options, tags)
    if choices:
        gathered = replace(
            gathered, sources=[replace(s, choices=choices) for s in gathered.sources]
        )
    return plan_gathered(col, policy, progress, gathered=gathered, deck=deck)


def plan_gathered(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    gathered: Gathered,
    deck: str,
    only: Container[int] | None = None,
) -> Plan:
    """Refuses typed text of which not one sentence can be used, with the first cause.

    `only` are the indexes of the sources to plan, for a preview of some.
    """
    planning = Planning(col, ADD, policy, progress)
    errors = add_gathered(planning, gathered, deck, only=only)
    is_whole_text = only is None and not gathered.originals
    if is_whole_text and not any(group.matches or group.untouched for group in planning.groups):
        for error in errors:
            if not isinstance(error, NothingToHideError):
                raise error
    return planning.finish()


def add_gathered(
    planning: Planning, gathered: Gathered, deck: str, *, only: Container[int] | None = None
) -> list[ClozeError]:
    """Gives the causes for which sentences were skipped."""
    check_deck(planning.col, deck)
    sources = [s for index, s in enumerate(gathered.sources) if only is None or index in only]
    refuse_a_flood(sources)
    planning.skipped += gathered.skipped
    originals: dict[int | None, SourceNote] = {note.id: note for note in gathered.originals}
    passages = cache(lambda: _stored_passages(planning.col))
    keys = [
        _passage_key(key, passages()) if key.startswith(PASSAGE_PREFIX) else key
        for key in map(group_key, sources)
    ]
    found = read_generated(planning.col, keys)
    texts = Texts(planning, gathered.sources)
    for key, source in tracked(list(zip(keys, sources, strict=True)), planning.progress):
        if key in found.damaged_groups:
            damaged = ClozeError("It has a note whose state cannot be read. Sync to see which.")
            planning.skipped.append(source.notice(source.text, damaged))
        elif key in found.groups:
            group = Group(key, source.origin, deck, stamp=newest(found.groups[key]).stamp)
            _add_again(texts, group, source, found.groups[key], originals.get(source.note_id))
        else:
            stamp = group_key(source) if key.startswith(PASSAGE_PREFIX) else ""
            texts.add(Group(key, source.origin, deck, stamp=stamp), source)
    return texts.errors


def _add_again(
    texts: Texts,
    group: Group,
    source: TextSource,
    stored: Sequence[GeneratedNote],
    original: SourceNote | None,
) -> None:
    """Adds only what is missing. The notes that exist keep their mode and tags.

    A source note that has changed is followed, as in a sync.
    """
    name = batch_name(source.options, source.origin)
    planning = texts.planning
    first = len(planning.groups)
    same: Sequence[GeneratedNote] = ()
    spellings: dict[str, str] = {}
    for batch in batches_of(stored):
        current = None
        with suppress(ClozeError):  # a sync reports a batch whose fields are gone
            current = batch.source_in(original) if original else None
        if batch.options.html == source.options.html:
            spellings |= {note.state.unit: note.state.shared.recipe.text for note in batch.notes}
        origin = current.origin if current else batch.origin
        if batch_name(batch.options, origin) == name and not same:
            same, source = batch.notes, replace(source, tags=batch.tags, origin=origin)
        elif current:
            texts.add(Group(group.key, origin), current, batch.notes)
        else:
            planning.add_unchanged(batch.notes)
    group.origin = source.origin
    texts.add(group, replace(source, spellings=spellings), same, restore=True)
    if not original:
        group.untouched += (match.stored for match in group.matches if match.stored)
        group.matches = [match for match in group.matches if not match.stored]
    settle_overlaps(planning.groups[first:])


def _stored_passages(col: Collection) -> dict[str, str]:
    """By group: the key that its text, as last edited, would get."""
    groups = read_containing(col, [f"{PREFIX}.{PASSAGE_PREFIX}"]).groups
    return {key: newest(notes).stamp for key, notes in groups.items()}


def _passage_key(key: str, stored: Mapping[str, str]) -> str:
    """A passage keeps its key through edits, so that only the edited lines are written."""
    if known := next((group for group, current in stored.items() if current == key), None):
        return known
    while key in stored:
        key += "_"
    return key
