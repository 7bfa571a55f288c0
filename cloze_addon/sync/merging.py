"""Merges what a source asks for with what the user did to the note. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.wanted import WantedNote
from ..store.kinds import KINDS, MODE_FIELD
from ..store.state import field_digest
from ..store.stored import ORPHAN_TAG, GeneratedNote


@dataclass(frozen=True, slots=True)
class Merged:
    # The fields to write. For a note of another kind, all that it will have.
    fields: dict[str, str]
    tags: Sequence[str]
    # The fields whose hand edit that would replace.
    overwritten: Sequence[str]
    # For the note's new state.
    digests: str


def merge(wanted: WantedNote, stored: GeneratedNote) -> Merged:
    kind, current, edited = KINDS[wanted.kind], stored.fields, stored.edited_fields()
    old_kind = KINDS[stored.note_type.kind]
    digests = [field_digest(wanted.fields.get(name, "")) for name in kind.generated]
    if kind is not old_kind:
        carried = edited.intersection(kind.generated) - kind.guarded - old_kind.guarded
        fields = {**wanted.fields, **{name: current[name] for name in carried}}
        overwritten = sorted(edited - carried)
    else:
        fields, overwritten = {}, []
        for index, name in enumerate(kind.generated):
            if name in wanted.keeps:
                digests[index] = stored.state.digest_at(index)
            if digests[index] in (stored.state.digest_at(index), field_digest(current[name])):
                continue
            if name in edited and name in kind.guarded:
                overwritten.append(name)
            if name not in edited or name in kind.guarded:
                fields[name] = wanted.fields.get(name, "")
    if wanted.mode and (kind is not old_kind or wanted.mode is not stored.mode):
        fields[MODE_FIELD] = wanted.mode.value
    return Merged(fields, merge_tags(stored, wanted.tags), overwritten, "".join(digests))


def merge_tags(stored: GeneratedNote, wanted: Sequence[str]) -> Sequence[str]:
    """Apply what changed in the source's tags. One that the user removed stays removed."""
    given = {tag.casefold() for tag in stored.state.shared.tags}
    withdrawn = given.difference(map(str.casefold, wanted)) | {ORPHAN_TAG}
    kept = [tag for tag in stored.tags if tag.casefold() not in withdrawn]
    present = given.union(map(str.casefold, kept))
    return kept + [tag for tag in wanted if tag.casefold() not in present]
