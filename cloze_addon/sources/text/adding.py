"""Plans adding the notes of typed texts, or of the user's notes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from anki.collection import Collection

from ...core.errors import ClozeError, MissingFieldError, NewerVersionError, NothingToHideError
from ...core.options import Options
from ...core.report import Notice, Progress, tracked
from ...core.text.notation import excerpt
from ...core.wanted import SourceNote
from ...store.collection import check_deck
from ...store.notetypes import STATE_FIELD
from ...store.reading import read_sources
from ...store.state import is_labelled
from ...store.stored import GeneratedNote, newest
from ...sync.plan import Group, Plan, Policy
from ...sync.planning import Planning
from ..known.settings import entries_from_files
from ..note_fields import FieldChoice
from .batches import (
    PASSAGE_PREFIX,
    batch_name,
    batches_of,
    group_key,
)
from .learner import for_learner
from .making import Making
from .matching.lineage import inherit
from .new_words import Picked, are_picked
from .planning import Texts
from .source import TextAnalysis, TextSource, refuse_a_flood
from .stored_texts import StoredTexts

ADD = "Add Multi-Word Cloze Notes"


@dataclass(frozen=True, slots=True)
class Gathered:
    """The texts to add, each of which is a group of its own."""

    sources: Sequence[TextSource]
    skipped: Sequence[Notice] = ()
    # The notes that the sources are fields of.
    originals: Sequence[SourceNote] = ()
    # Of all the sources, if the caller has it already.
    analysis: TextAnalysis | None = None
    # For the record of their set: its name, and how it makes the cards of further notes.
    name: str = ""
    making: Making | None = None


def gather_typed(
    texts: Iterable[TextSource], skipped: Sequence[Notice] = (), name: str = ""
) -> Gathered:
    by_key: dict[tuple[str, str], TextSource] = {}
    repeated = ClozeError("The same text is further up.")
    texts = list(texts)
    refuse_a_flood(texts)
    repeats = [
        source.notice(source.text, repeated)
        for text in texts
        for source in text.apart()
        if by_key.setdefault((group_key(source), source.options.target), source) is not source
    ]
    if texts and are_picked(texts):  # few of a book's sentences get a card in any case
        repeats = []
    return Gathered(list(by_key.values()), [*skipped, *repeats], name=name)


def gather_notes(
    col: Collection,
    note_ids: Sequence[int],
    fields: FieldChoice,
    options: Options,
    tags: tuple[str, ...] = (),
) -> Gathered:
    """Read the notes as sources. Raises MissingFieldError if none of them has the fields."""
    options = replace(options, html=True)
    notes = read_sources(col, note_ids)
    gone = dict.fromkeys(note_ids).keys() - {note.id for note in notes}
    skipped = [Notice(f"Note {each}", "It is not in the collection.", each) for each in gone]
    sources, errors = [], []
    for note in notes:
        try:
            if is_labelled(note.fields.get(STATE_FIELD, "")):
                raise ClozeError("Multi-Word Cloze made this note. Use Edit Source to change it.")
            sources.append(fields.source(note, options, tags))
        except ClozeError as error:
            errors.append(error)
            subject = excerpt(note.fields.get(fields.text) or next(iter(note.fields.values())))
            skipped.append(Notice(subject, str(error), note.id))
    if notes and sum(isinstance(error, MissingFieldError) for error in errors) == len(notes):
        raise errors[0]
    refuse_a_flood(sources)
    making = Making(sources[0].origin, options, tags) if sources else None
    return Gathered(sources, skipped, notes, making=making)


def picked_for_learner(
    col: Collection, gathered: Gathered, progress: Progress
) -> tuple[Gathered, Picked]:
    picked = for_learner(col, gathered.sources, progress)
    return replace(gathered, sources=picked.sources), picked


def plan_typed(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    texts: Iterable[TextSource],
    deck: str,
    name: str = "",
) -> Plan:
    gathered, _ = picked_for_learner(col, gather_typed(texts, name=name), progress)
    return plan_gathered(col, policy, progress, gathered=gathered, deck=deck)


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
    follow: str = "",
) -> Plan:
    gathered = gather_notes(col, note_ids, fields, options, tags)
    gathered, _ = picked_for_learner(col, gathered, progress)
    return plan_gathered(col, policy, progress, gathered=gathered, deck=deck, follow=follow)


def plan_gathered(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    gathered: Gathered,
    deck: str,
    follow: str = "",
    is_part: bool = False,
) -> Plan:
    """Refuses typed text of which not one sentence can be used, with the first cause.

    `follow` is a search for their set. `is_part` says that these are only the first sources.
    """
    planning = Planning(col, ADD, policy, progress)
    check_deck(col, deck)
    planning.skipped += gathered.skipped
    texts = Texts(planning, gathered.sources)
    texts.analysis = gathered.analysis or texts.analysis
    groups = _add_sources(texts, gathered.sources, gathered.originals, deck)
    is_whole_text = not (is_part or gathered.originals)
    if is_whole_text and not any(group.matches or group.untouched for group in planning.groups):
        for error in texts.errors:
            if not isinstance(error, NothingToHideError):
                raise error
    making = replace(gathered.making, deck=deck).to_json() if gathered.making else {}
    planning.record_addition(groups, making, name=gathered.name, search=follow)
    planning.entries |= entries_from_files(col)
    return planning.finish()


def _add_sources(
    texts: Texts, sources: Sequence[TextSource], notes: Sequence[SourceNote], deck: str
) -> list[Group]:
    """Gives the sources' own groups. `notes` are those that the sources are fields of."""
    planning, groups = texts.planning, []
    originals: dict[int | None, SourceNote] = {note.id: note for note in notes}
    stored = StoredTexts(planning.read, sources)
    for source in tracked(sources, planning.progress):
        key = stored.key_of(source)
        if cause := stored.found.damaged_groups.get(key):
            planning.skipped.append(source.notice(source.text, cause))
        elif same := stored.found.groups.get(key):
            groups.append(Group(key, source.origin, deck, stamp=newest(same).stamp))
            try:
                _add_again(texts, groups[-1], source, same, originals.get(source.note_id))
            except NewerVersionError as error:
                planning.skipped.append(source.notice(source.text, error))
        else:
            stamp = group_key(source) if key.startswith(PASSAGE_PREFIX) else ""
            groups.append(Group(key, source.origin, deck, stamp=stamp))
            texts.add(groups[-1], source)
    return groups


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
    if any(note.state.shared.origin.kind != source.origin.kind for note in stored):
        raise NewerVersionError
    if not original and any(note.state.shared.is_corrected for note in stored):
        _rename_units(stored, source)
    name = batch_name(source.options, source.origin)
    planning = texts.planning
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
    if not group.matches:
        group.stamp = None


def _rename_units(notes: Sequence[GeneratedNote], source: TextSource) -> None:
    """Give notes that Find and Replace corrected the unit ids of the corrected text."""
    for unit, same in inherit(notes, source.units, source.options).items():
        for note in same:
            note.state = note.state._replace(unit=unit or note.state.unit)
