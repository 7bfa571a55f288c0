"""How a set makes cards from a note's fields, as its record holds it."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from anki.collection import Collection

from ...core.options import Options
from ...core.patterns.table import read_options
from ...core.recipe import Json, Origin
from ...store.reading import main_deck
from ...store.stored import GeneratedNote
from ..note_fields import chosen_tags
from .batches import batches_of


@dataclass(frozen=True, slots=True)
class Making:
    # Of any of its source notes: it names the fields.
    origin: Origin
    options: Options
    tags: tuple[str, ...]
    deck: str = ""

    @classmethod
    def of_notes(cls, col: Collection, notes: Sequence[GeneratedNote]) -> Self:
        """As most of these notes were made."""
        model = max(batches_of(notes), key=lambda batch: len(batch.notes))
        options = replace(model.options, mode=statistics.mode(note.mode for note in model.notes))
        deck = main_deck(col, [note.id for note in notes])
        return cls(model.origin, options, chosen_tags(model.origin, model.tags), deck)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        origin, options = (
            Origin.from_json(stored["origin"]),
            read_options(stored["options"]),
        )
        return cls(origin, options, tuple(stored["tags"]), stored["deck"])

    def to_json(self) -> Json:
        details = dict(self.origin.details)
        if "copied" in details:  # which tags those are differs by source note
            details["copied"] = []
        options = self.options.to_mapping() | {"known": sorted(self.options.known)}
        if "target" in details["fields"]:  # each source note brings its own
            options.pop("target", None)
        origin = Origin(self.origin.kind, details=details).to_json()
        return {"origin": origin, "options": options, "tags": list(self.tags), "deck": self.deck}
