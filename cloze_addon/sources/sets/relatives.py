"""The ways between a generated note, its source, and the other notes of that source."""

from collections.abc import Sequence
from pathlib import Path

from anki.collection import Collection
from anki.notes import NoteId

from ...store.reading import read_generated, read_notes, read_sources_by_guid
from ..markdown.origin import Folders, Home, file_below
from .card_set import CardSet
from .members import read_members


def source_notes(col: Collection, note_ids: Sequence[int]) -> list[int]:
    """The user's notes that these were made from."""
    guids = {note.state.shared.origin.guid for note in read_notes(col, note_ids).generated}
    return [note.id for note in read_sources_by_guid(col, guids - {""}).values()]


def source_paths(col: Collection, card_set: CardSet) -> list[Path]:
    """A Markdown set's folder, or its files if they were chosen alone, on this computer."""
    root = Folders.load(col).root_of(card_set.origin)
    if not root or not Home.of(card_set.origin).is_alone:
        return [root] if root else []
    notes = read_members(col, card_set.note_ids)
    homes = {Home.of(note.state.shared.origin) for note in notes}
    return sorted({file_below(root, home, {}) if home.is_alone else root for home in homes})


def related_notes(col: Collection, note_ids: Sequence[int]) -> list[NoteId]:
    """For a generated note, all notes of its sentence. For a source note, all made from it."""
    given = read_notes(col, note_ids)
    sentences = {(note.state.group, note.state.unit) for note in given.generated}
    guids = {note.guid for note in given.others}
    return [
        note.id
        for note in read_generated(col, None if guids else given.groups).generated
        if (note.state.group, note.state.unit) in sentences
        or note.state.shared.origin.guid in guids
    ]
