"""What the preview has to say above its cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....core.cloze.units import split_units
from ....core.options import Options, Split
from ....core.recipe import Recipe
from ....core.text.notation import plain_text
from ....language.unspaced import splitter_advice
from ....sync.wording import counted
from .listing import Listing, Part

_ENOUGH_TO_TELL = 3000
SPLIT_BY_SENTENCE = "Split by Sentence"
_SKIPPED_LISTED = 200


class Remark(NamedTuple):
    # Its style: "error", "caution", "skipped" or "info".
    kind: str
    text: str
    items: Sequence[str] = ()
    # The label of its button.
    action: str = ""


def remarks_on(listing: Listing, page: Sequence[Part], *, is_editing: bool) -> Iterator[Remark]:
    if listing.writes_source:
        yield Remark("caution", "Applying also writes this text to the field of your source note.")
    if not is_editing:
        yield from _about_stored_notes(listing)
    if count := len(listing.warned):
        they = "It starts" if count == 1 else "They start"
        yield Remark(
            "caution",
            f"{counted(count)} would show too little to be answered. {they} unticked: "
            "give a prompt or a hint to go by.",
        )
    if skipped := listing.skipped:
        items = [str(notice) for notice in skipped[:_SKIPPED_LISTED]]
        if more := len(skipped) - len(items):
            items.append(f"And {more:,} more.")
        yield Remark("skipped", f"{len(skipped):,} skipped", items)
    recipes = [part.unit.recipe for part in page]
    if advice := splitter_advice(" ".join(plain_text(recipe.text) for recipe in recipes)):
        yield Remark("info", advice)
    if len(listing.by_id) == 1 and not is_editing and _is_a_paragraph(recipes[0]):
        yield Remark("info", "This text has several sentences.", action=SPLIT_BY_SENTENCE)


def has_several_sentences(text: str, options: Options) -> bool:
    by_sentence = Options(split=Split.SENTENCES, html=options.html)
    start = text[:_ENOUGH_TO_TELL]
    return any(split_units(start, way)[1:] for way in (by_sentence, options))


def _about_stored_notes(listing: Listing) -> Iterator[Remark]:
    if listing.changed:
        notes = counted(listing.changed)
        yield Remark("caution", f"{notes} made earlier will follow a source that has changed.")
    elif listing.locked and not listing.notes:
        yield Remark("info", "These notes are already in your collection. There is nothing to add.")
    elif listing.locked:
        are = "is" if listing.locked == 1 else "are"
        notes = counted(listing.locked)
        yield Remark("info", f"{notes} {are} already in your collection, and not added again.")


def _is_a_paragraph(recipe: Recipe) -> bool:
    return recipe.options.split is Split.AUTO and has_several_sentences(recipe.text, recipe.options)
