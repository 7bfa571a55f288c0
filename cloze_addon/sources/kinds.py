"""The table of the kinds of source."""

from collections.abc import Mapping

from anki.collection import Collection

from ..core.errors import NewerVersionError
from ..core.recipe import TYPED, Origin
from ..core.wanted import EXERCISE
from ..store.errors import NotEditableError
from ..store.reading import read_generated, read_own
from .kind import Editor, SourceKind
from .markdown.origin import MARKDOWN
from .markdown.reopening import MarkdownKind
from .note_fields import NOTE
from .text.editing import Editable, reopen_text
from .text.kinds import FieldKind, TypedKind
from .vocabulary.kind import VocabularyKind

# By `Origin.kind`.
SOURCE_KINDS: Mapping[str, SourceKind] = {
    TYPED.kind: TypedKind(),
    NOTE: FieldKind(),
    MARKDOWN: MarkdownKind(),
    EXERCISE: VocabularyKind(),
}
_UNKNOWN = SourceKind()


def kind_of(*origins: Origin) -> SourceKind:
    """The kind of a group with these origins. One that is unknown makes the whole group so."""
    is_known = all(origin.kind in SOURCE_KINDS for origin in origins)
    return SOURCE_KINDS[origins[0].kind] if is_known else _UNKNOWN


def open_source(col: Collection, note_id: int) -> Editable:
    """What Edit Source opens. Raises NotEditableError, which says where else to edit."""
    note = read_own(col, note_id)
    notes = read_generated(col, [note.state.group]).groups.get(note.state.group)
    kind = kind_of(*(each.state.shared.origin for each in notes or ())) if notes else _UNKNOWN
    if kind is _UNKNOWN:
        raise NewerVersionError
    if kind.editor is not Editor.TEXT:
        raise NotEditableError(kind.where_to_edit(col, note))
    return reopen_text(col, note)
