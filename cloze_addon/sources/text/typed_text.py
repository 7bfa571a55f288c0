"""Typed text lives only in its notes: how they are named after it, and how it is read back."""

from collections.abc import Sequence

from ...core.cloze.units import Unit
from ...core.text.canonical import digest
from ...store.stored import GeneratedNote
from ..note_fields import NOTE
from .matching.lineage import place_of
from .recipe import Recipe
from .source import TextSource

PASSAGE_PREFIX = "p"


def group_key(source: TextSource) -> str:
    """The same on every device, which is what lets a sync find twins."""
    if source.origin["kind"] == NOTE:
        return "n" + digest(source.origin["guid"])
    if source.options.passage:
        return PASSAGE_PREFIX + digest(*(unit.id for unit in source.units))
    return "t" + digest(source.spelling(source.text))


def stored_text(notes: Sequence[GeneratedNote]) -> str:
    """The text of a group. A line whose notes are gone is recovered from those that showed it."""
    latest = {
        place_of(note): note.state.shared.recipe
        for note in sorted(notes, key=lambda note: note.state.shared.revision)
    }
    units: list[Unit] = []
    html = False
    for _, stored in sorted(latest.items()):
        recipe = Recipe.from_json(stored)
        shown = [unit.text for unit in recipe.before]
        last = units[-1].text if units else None
        units += (
            recipe.before[len(shown) - shown[::-1].index(last) :]
            if last in shown
            else recipe.before
        )
        units.append(Unit(recipe.text, recipe.lead))
        html = recipe.options.html
    line_break = "<br>" if html else "\n"
    return units[0].text + "".join((unit.lead or line_break) + unit.text for unit in units[1:])
