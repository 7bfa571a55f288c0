"""The table of the kinds of source, and what is done through it for notes of any kind."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from anki.collection import Collection

from ..core.recipe import TYPED, Origin
from ..core.report import Progress
from ..core.wanted import EXERCISE
from ..store.reading import read_generated, read_notes, read_own
from ..store.stored import GeneratedNote, Groups
from ..sync.plan import Plan, Policy
from ..sync.planning import Planning
from ..sync.repairs import doubled_note_types, recall_strays, remove_rebuilt_twice
from .markdown.origin import MARKDOWN
from .markdown.planning import MarkdownKind
from .note_fields import NOTE
from .text.editing import Editable
from .text.refreshing import FieldKind, TypedKind
from .vocabulary.refreshing import VocabularyKind

SYNC = "Sync Multi-Word Cloze Notes"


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
    return SOURCE_KINDS[note.state.shared.origin.kind].reopen(col, note)


def plan_sync(
    col: Collection, policy: Policy, progress: Progress, *, note_ids: Sequence[int] | None = None
) -> Plan:
    """Brings generated notes up to date with their sources in the collection.

    `note_ids` limits it to the sources of these notes, and to these notes as sources.
    """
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
            if key in selected.groups or notes[0].state.shared.origin.guid in guids
        ]
    by_kind: dict[str, list[Sequence[GeneratedNote]]] = {}
    for notes in groups:
        by_kind.setdefault(notes[0].state.shared.origin.kind, []).append(notes)
    for kind, same in by_kind.items():
        SOURCE_KINDS.get(kind, TypedKind()).refresh(planning, same)

    planner = planning.planner()
    recall_strays(planning, planner)
    if note_ids is None:
        remove_rebuilt_twice(planning, planner)
    return planner.finish()
