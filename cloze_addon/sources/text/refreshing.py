"""The two kinds of cloze text: typed, and a field of one of the user's notes."""

from collections.abc import Sequence

from anki.collection import Collection

from ...core.errors import ClozeError, NewerVersionError
from ...core.recipe import Origin
from ...core.report import tracked
from ...core.wanted import SourceNote
from ...store.reading import read_sources_by_guid
from ...store.stored import GeneratedNote, Groups
from ...sync.plan import Group
from ...sync.planning import Planning
from ..note_fields import FieldChoice
from .batches import Batch, batches_of, settle_overlaps
from .editing import Editable, reopen_text
from .planning import Texts
from .source import TextSource


class TypedKind:
    def refresh(self, planning: Planning, groups: Groups) -> None:
        for notes in groups:
            planning.add_unchanged(notes)

    def describe(self, origin: Origin) -> str:
        return "Text"

    def reopen(self, col: Collection, note: GeneratedNote) -> Editable:
        return reopen_text(col, note)


class FieldKind(TypedKind):
    def refresh(self, planning: Planning, groups: Groups) -> None:
        guids = [notes[0].state.shared.origin.guid for notes in groups]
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

    def describe(self, origin: Origin) -> str:
        fields = FieldChoice.from_origin(origin)
        assert fields
        return f"The field {fields.text}"


def _sources(
    planning: Planning, original: SourceNote, notes: Sequence[GeneratedNote]
) -> list[tuple[Batch, TextSource]]:
    """Each batch of a source note with its source as it is now. One that has none is reported."""
    pairs = []
    try:
        batches = batches_of(notes)
    except NewerVersionError as error:
        planning.skipped += (note.notice(str(error)) for note in notes)
        return []
    for batch in batches:
        try:
            pairs.append((batch, batch.source_in(original)))
        except ClozeError as error:
            planning.skipped.append(batch.notes[0].notice(str(error)))
    return pairs
