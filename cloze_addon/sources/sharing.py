"""Prepares notes to be shared: moves them to the newest format, and drops stale text."""

from collections.abc import Sequence
from dataclasses import replace

from anki.collection import Collection

from ..core.report import Notice, Progress, tracked
from ..store.corrections import take_shown_text
from ..store.reading import (
    read_generated,
)
from ..sync.plan import Plan, Policy
from ..sync.planning import Planning
from .markdown.origin import remember_folders
from .repairing import repair
from .vocabulary.recipe import set_texts_apart

UPGRADE = "Prepare Multi-Word Cloze Notes for Sharing"

_UPGRADED = "Its State field keeps only what its other fields show"


def plan_upgrade(col: Collection, policy: Policy, progress: Progress) -> Plan:
    """Leaves in State no local path, and no text that the notes no longer show."""
    planning = Planning(col, UPGRADE, policy, progress)
    found = read_generated(col)
    repair(planning, found)
    planning.skipped += found.unreadable
    for notes in tracked(list(found.groups.values()), progress):
        planning.add_unchanged(notes)
        kept = planning.groups[-1].untouched
        before = [note.state for note in kept]
        take_shown_text(kept, least_notes=1)
        set_texts_apart(kept)
        for note, state in zip(kept, before, strict=True):
            if not note.owns_its_state or note.state != state:
                planning.restate(note, note.state, _UPGRADED)
    for copy in found.copies:
        planning.restate(copy, None, _UPGRADED)
    origins = [
        note.state.shared.origin for note in found.generated if note.state.shared.origin.local
    ]

    def remember(col: Collection, added: object) -> Sequence[Notice]:
        """Where a vault is stays known on this computer."""
        remember_folders(col, origins)
        return ()

    return replace(planning.finish(), after_write=remember if origins else None)
