"""Sync generated notes: brings them up to date with their source notes."""

from collections.abc import Callable, Sequence

from anki.collection import Collection

from ..core.errors import ClozeError
from ..core.progress import Progress, tracked
from ..core.wanted import EXERCISE, SourceNote
from ..store.reading import read_generated, read_notes, read_sources_by_guid
from ..store.stored import GeneratedNote
from ..sync.plan import Group, Plan, Policy
from ..sync.planning import Planning
from ..sync.repairs import doubled_note_types, recall_strays, remove_rebuilt_twice
from .note_fields import NOTE
from .text.batches import Batch, batches_of, settle_overlaps
from .text.planning import Texts
from .text.source import TextSource
from .vocabulary.refreshing import refresh_exercises

SYNC = "Sync Multi-Word Cloze Notes"

Groups = Sequence[Sequence[GeneratedNote]]


def plan_sync(
    col: Collection, policy: Policy, progress: Progress, *, note_ids: Sequence[int] | None = None
) -> Plan:
    """`note_ids` limits it to the sources of these notes, and to these notes as sources."""
    planning = Planning(col, SYNC, policy, progress)
    found = read_generated(col)
    groups = list(found.groups.values())
    if note_ids is None:
        planning.skipped += found.unreadable
        planning.warnings += doubled_note_types(col)
    else:
        selected = read_notes(col, note_ids)
        planning.skipped += selected.unreadable
        guids = {note.guid for note in (*selected.others, *selected.generated)}
        groups = [
            notes
            for key, notes in found.groups.items()
            if key in selected.groups or notes[0].state.shared.origin.get("guid") in guids
        ]
    by_kind: dict[str, list[Sequence[GeneratedNote]]] = {}
    for notes in groups:
        by_kind.setdefault(notes[0].state.shared.origin["kind"], []).append(notes)
    for kind, same in by_kind.items():
        REFRESHERS.get(kind, _keep)(planning, same)
    planner = planning.planner()
    recall_strays(planning, planner)
    if note_ids is None:
        remove_rebuilt_twice(planning, planner)
    return planner.finish()


def _keep(planning: Planning, groups: Groups) -> None:
    """For sources that are not in the collection."""
    for notes in groups:
        planning.add_unchanged(notes)


def _refresh_from_notes(planning: Planning, groups: Groups) -> None:
    guids = [notes[0].state.shared.origin["guid"] for notes in groups]
    originals = read_sources_by_guid(planning.col, guids)
    work = []
    for guid, notes in zip(guids, groups, strict=True):
        if guid in originals:
            work.append(_sources(planning, originals[guid], notes))
        else:
            planning.orphans += notes
    texts = Texts(planning, [source for pairs in work for _, source in pairs])
    for pairs in tracked(work, planning.progress):
        first = len(planning.groups)
        for batch, source in pairs:
            texts.add(Group(batch.notes[0].state.group, source.origin), source, batch.notes)
        if pairs[1:]:
            settle_overlaps(planning.groups[first:])


def _sources(
    planning: Planning, original: SourceNote, notes: Sequence[GeneratedNote]
) -> list[tuple[Batch, TextSource]]:
    """Each batch of a source note with its source as it is now. One that has none is reported."""
    pairs = []
    for batch in batches_of(notes):
        try:
            pairs.append((batch, batch.source_in(original)))
        except ClozeError as error:
            planning.skipped.append(batch.notes[0].notice(str(error)))
    return pairs


# By the kind of a group's origin: how its groups are brought up to date.
REFRESHERS: dict[str, Callable[[Planning, Groups], None]] = {
    NOTE: _refresh_from_notes,
    EXERCISE: refresh_exercises,
}
