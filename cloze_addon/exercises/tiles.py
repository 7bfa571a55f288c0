"""Cuts a sentence into the tiles of a reorder exercise."""

from collections.abc import Sequence
from itertools import pairwise

from .corpus import Usage
from .schemas import ReorderTemplate, SlotFill, literal

MIN_TILES, MAX_TILES = 3, 9
_SLOT = "word"
_CLOSING = ".!?。！？…؟। "
_OPENING = "([{“‘«„¿¡「『（《〈【"


class Tiler:
    """A tile for each word. A language that knows better has a subclass."""

    def recut(self, usage: Usage) -> Usage:
        """The usage with the words that its tiles are made of."""
        return usage

    def joins(self, words: Sequence[str], index: int) -> bool:
        """Whether the word at this index shares a tile with the one before it."""
        return False

    def is_awkward(self, usage: Usage) -> bool:
        """Whether another sentence would make better tiles."""
        return False


def sentence_template(
    usage: Usage, prompt: str, tiler: Tiler
) -> tuple[ReorderTemplate, SlotFill] | None:
    """The sentence as a pattern whose one slot is the word. None if it has too few tiles."""
    body = usage.text.rstrip(_CLOSING)
    start, end = usage.spans[0]
    edges = [0, *_cuts(usage, tiler), len(body)]
    if len(edges) - 1 < MIN_TILES:
        return None
    while len(edges) - 1 > MAX_TILES:
        del edges[min(range(1, len(edges) - 1), key=lambda at: edges[at + 1] - edges[at - 1])]
    chunks, fixed = [], []
    for first, last in pairwise(edges):
        if first <= start < last:
            chunks.append(f"{literal(body[first:start])}{{{_SLOT}}}{literal(body[end:last])}")
        else:
            chunks.append(literal(body[first:last]))
            fixed.append(chunks[-1])
    ending = usage.text[len(body) :]
    return (
        ReorderTemplate(usage.id, literal(prompt), (_SLOT,), tuple(fixed), tuple(chunks), ending),
        SlotFill(usage.id, _SLOT, body[start:end], usage.point.meaning, usage.point.id),
    )


def _cuts(usage: Usage, tiler: Tiler) -> list[int]:
    """Punctuation stays with the word before it, unless it opens something."""
    words = [usage.text[start:end] for start, end in usage.words]
    start, end = usage.spans[0]
    cuts = []
    for index, ((_, before), (cut, _)) in enumerate(pairwise(usage.words), 1):
        gap = usage.text[before:cut]
        if start < cut < end or (not gap and tiler.joins(words, index)):
            continue
        kept = gap.rstrip(_OPENING + "\"'" if " " in gap else _OPENING)
        cuts.append(before + len(kept))
    return cuts
