"""What a kind of source does. To add one, subclass `SourceKind` and list it in kinds.py."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any

from anki.collection import Collection

from ..core.errors import NewerVersionError
from ..core.recipe import Json, Origin
from ..store.errors import NotEditableError
from ..store.stored import GeneratedNote, Groups
from ..sync.planning import Planning


class Editor(Enum):
    """Where the user changes notes of a kind."""

    TEXT = auto()
    EXERCISES = auto()
    FILE = auto()


class SourceKind:
    """By itself it is a kind that a newer version has added, whose notes are left alone."""

    editor: Editor | None = None
    # Whether a set can give cards to new source notes. Then it needs `making` and `follow`.
    can_follow = False

    def refresh(self, planning: Planning, groups: Groups) -> None:
        """Give the planning these groups, set against their sources as they are now."""
        reason = str(NewerVersionError())
        planning.skipped += (note.notice(reason) for notes in groups for note in notes)

    def change(
        self, planning: Planning, notes: Sequence[GeneratedNote], changes: Mapping[str, Any]
    ) -> None:
        """Give the planning these notes with the options named in `changes`."""
        raise NotEditableError(self.where_to_edit(planning.col, notes[0]))

    def making(self, col: Collection, notes: Sequence[GeneratedNote]) -> Json:
        """How most of these notes were made, for a set whose record does not say."""
        return {}

    def follow(
        self,
        planning: Planning,
        making: Json,
        notes: Sequence[GeneratedNote],
        new: Mapping[str, int],
        deck: str,
    ) -> None:
        """Give the planning the `new` source notes, by guid, of the set that has these notes."""

    def describe(self, origin: Origin) -> str:
        """The source in a few words, for a list."""
        return ""

    def set_name(self, col: Collection, note: GeneratedNote, source_deck: str) -> str:
        """A name for the set whose oldest note this is."""
        return note.notice("").subject

    def where_to_edit(self, col: Collection, note: GeneratedNote) -> str:
        """What to tell a user who tries to open such a note as text."""
        return str(NewerVersionError())
