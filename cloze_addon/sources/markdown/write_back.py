"""What follows the collection's write: markers go into the files.

That cannot be part of the transaction. If it is cut short, the next sync finds them missing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from anki.collection import Collection
from anki.notes import NoteId

from ...core.report import Notice
from ...sync.plan import Plan
from ...sync.planning import Planning
from .blocks import Block
from .files import KEEPS_CREATION_DATE, FileNotWrittenError, write_markers
from .notes import BlockNotes
from .origin import Folders
from .scan import Page, PlacedBlock, Scan

READ_ONLY = "The file is read-only, so the block cannot be given its marker. Make it writable."
CREATION_DATE = (
    "On this system, adding a marker resets its file's creation date, by which Obsidian can sort."
)


def with_write_back(
    planning: Planning, scan: Scan, notes: BlockNotes, placed_blocks: Mapping[str, PlacedBlock]
) -> Plan:
    """`placed_blocks` are by group."""
    folder = Path(planning.col.media.dir())
    planning.media |= {m.name: m.path for m in notes.media if not (folder / m.name).exists()}
    plan = planning.finish()
    gone = {*plan.remove, *(item.stored for item in plan.rebuild)}
    added = {create.group for create in plan.create}
    added.update(item.stored.state.group for item in plan.rebuild if item.stored.state)
    markers: dict[str, NoteId | None] = {}
    skipped, warnings = list(plan.skipped), list(plan.warnings)
    for group in planning.groups:
        placed = placed_blocks[group.key]
        staying = [note.id for note in group.stored if note not in gone]
        if placed.block.marker in staying or not (staying or group.key in added):
            continue
        if placed.page.is_writable:
            markers[group.key] = staying[0] if staying else None
        else:
            skipped.append(placed.notice(READ_ONLY))
    is_first = not any(group.stored for group in planning.groups)
    if markers and is_first and notes.vault and not KEEPS_CREATION_DATE:
        warnings.insert(0, Notice(notes.vault.name, CREATION_DATE))
    write_back = _WriteBack(placed_blocks, markers, scan.folders)
    return replace(plan, skipped=skipped, warnings=warnings, after_write=write_back)


@dataclass(frozen=True)
class _WriteBack:
    placed_blocks: Mapping[str, PlacedBlock]
    # By group: the note that its marker is to name, or None for one that the plan adds.
    markers: Mapping[str, NoteId | None]
    folders: Folders

    def __call__(self, col: Collection, added: Mapping[str, NoteId]) -> list[Notice]:
        """Returns what could not be done."""
        self.folders.save()
        failures = []
        by_page: dict[Page, dict[Block, int]] = {}
        for group, note_id in self.markers.items():
            placed = self.placed_blocks[group]
            by_page.setdefault(placed.page, {})[placed.block] = note_id or added[group]
        for page, note_ids in by_page.items():
            try:
                write_markers(page.file, note_ids)
            except FileNotWrittenError as error:
                failures.append(PlacedBlock(page, next(iter(note_ids))).notice(error))
        return failures
