"""A group's notes by the options they were added with.

One sentence can be added as a ladder today and as sliding chunks tomorrow. Each batch follows
the text with its own options, and no two ask for the same note.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from ...core.options import Options
from ...core.wanted import Json, SourceNote
from ...store.stored import GeneratedNote, newest
from ...sync.plan import Group, Match
from ..note_fields import source_again
from .recipe import Recipe
from .source import TextSource


@dataclass(frozen=True, slots=True)
class Batch:
    notes: list[GeneratedNote]
    options: Options
    origin: Json
    tags: tuple[str, ...]

    def source_in(self, original: SourceNote) -> TextSource:
        return source_again(self.origin, original, self.options, self.tags)


def batches_of(notes: Sequence[GeneratedNote]) -> list[Batch]:
    names: dict[int, bytes] = {}
    by_name: dict[bytes, list[GeneratedNote]] = {}
    first_with: dict[tuple[str, str], bytes] = {}
    for note in notes:
        shared = note.state.shared
        if id(shared) not in names:
            names[id(shared)] = batch_name(shared.recipe.get("options", {}), shared.origin)
        # Twins stay together, whatever their options, so that they are seen as twins.
        name = first_with.setdefault((note.state.unit, note.state.key), names[id(shared)])
        by_name.setdefault(name, []).append(note)
    return [_batch(same) for same in by_name.values()]


def batch_name(options: Json, origin: Json) -> bytes:
    if "target" in origin.get("fields", ()):  # then the target is content, and not an option
        options = {name: value for name, value in options.items() if name != "target"}
    return orjson.dumps(
        [options, origin["kind"], origin.get("fields")], option=orjson.OPT_SORT_KEYS
    )


def settle_overlaps(groups: Sequence[Group]) -> None:
    """Of the batches of one group, let only the first that has a note, or asks for it, keep it."""
    taken = {(note.state.unit, note.state.key) for group in groups for note in group.untouched}
    for continues_a_note in (True, False):
        for group in groups:
            for index, (wanted, stored, _) in enumerate(group.matches):
                if wanted and bool(stored) == continues_a_note:
                    if (wanted.unit, wanted.key) in taken:
                        group.matches[index] = Match(None, stored)
                    taken.add((wanted.unit, wanted.key))
    for group in groups:
        group.matches = [match for match in group.matches if match.wanted or match.stored]


def _batch(notes: list[GeneratedNote]) -> Batch:
    shared = newest(notes)
    return Batch(notes, Recipe.from_json(shared.recipe).options, shared.origin, shared.tags)
