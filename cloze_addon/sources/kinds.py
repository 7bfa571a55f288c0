"""The table of the kinds of source, and what is done through it for notes of any kind."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from anki.collection import Collection

from ..core.errors import NewerVersionError
from ..core.recipe import TYPED, Origin
from ..core.report import Progress
from ..core.wanted import EXERCISE
from ..store.reading import read_generated, read_notes, read_own, read_sources
from ..store.stored import GeneratedNote, Groups
from ..sync.plan import Plan, Policy
from ..sync.planning import Planning
from ..sync.two_devices import doubled_note_types, recall_strays, remove_rebuilt_twice
from .markdown.origin import MARKDOWN
from .markdown.reopening import MarkdownKind
from .note_fields import NOTE
from .repairing import repair
from .text.editing import Editable
from .text.refreshing import FieldKind, TypedKind
from .vocabulary.refreshing import VocabularyKind

SYNC = "Update Multi-Word Cloze Notes"


class SourceKind(Protocol):
    def refresh(self, planning: Planning, groups: Groups) -> None:
        """Give the planning these groups, set against their sources as they are now."""

    def describe(self, origin: Origin) -> str:
        """The source in a few words, for a list."""

    def reopen(self, col: Collection, note: GeneratedNote) -> Editable:
        """What Edit Source opens. Raises NotEditableError, which says where else to edit."""


# By `Origin.kind`.
SOURCE_KINDS: Mapping[str, SourceKind] = {
    TYPED.kind: TypedKind(),
    NOTE: FieldKind(),
    MARKDOWN: MarkdownKind(),
    EXERCISE: VocabularyKind(),
}


def open_source(col: Collection, note_id: int) -> Editable:
    note = read_own(col, note_id)
    notes = read_generated(col, [note.state.group]).groups.get(note.state.group)
    if not notes or not _kind_of(notes):
        raise NewerVersionError
    return SOURCE_KINDS[_kind_of(notes)].reopen(col, note)


def _kind_of(notes: Sequence[GeneratedNote]) -> str:
    """Empty if a newer version has given any of a group's notes a kind of its own."""
    kinds = [note.state.shared.origin.kind for note in notes]
    return kinds[0] if SOURCE_KINDS.keys() >= set(kinds) else ""


def plan_sync(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    note_ids: Sequence[int] | None = None,
    extend: Callable[[Planning, Sequence[GeneratedNote]], None] | None = None,
) -> Plan:
    """Brings generated notes up to date with their sources in the collection.

    `note_ids` limits it to the sources of these notes, and to these notes as sources. `extend` may
    give the planning more to do, and gets the notes concerned.
    """
    planning = Planning(col, SYNC, policy, progress)
    found = read_generated(col)
    if note_ids is not None:
        found.damaged = read_notes(col, note_ids).damaged
    repair(planning, found)
    groups = list(found.groups.values())
    if note_ids is None:
        planning.skipped += found.unreadable
        planning.warnings += doubled_note_types(col)
    else:
        selected = set(note_ids)
        planning.skipped += (notice for notice in found.unreadable if notice.note_id in selected)
        guids = {note.guid for note in read_sources(col, selected)}
        groups = [
            notes
            for notes in groups
            if notes[0].state.shared.origin.guid in guids or any(n.id in selected for n in notes)
        ]
    by_kind: dict[str, list[Sequence[GeneratedNote]]] = {}
    for notes in groups:
        by_kind.setdefault(_kind_of(notes), []).append(notes)
    for kind, same in by_kind.items():
        if kind:
            SOURCE_KINDS[kind].refresh(planning, same)
        else:
            reason = str(NewerVersionError())
            planning.skipped += (note.notice(reason) for notes in same for note in notes)
    if extend:
        extend(planning, [note for notes in groups for note in notes])

    planner = planning.planner()
    recall_strays(planning, planner)
    if note_ids is None:
        planner.unchanged += found.copies
        remove_rebuilt_twice(planning, planner)
    return planner.finish()
