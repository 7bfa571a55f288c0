"""Splits a longer text into the lines or sentences that each get their own notes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from ..options import Options, Split
from ..text.clozes import find_clozes
from ..text.markup import BLOCK_EDGE, FORMULA, LINE_BREAK, Markup, Span, parse, storable
from ..text.notation import Notation, find_notations
from ..text.sentence_ends import sentence_ends
from ..text.wrapping import unwrapped
from .writer import html_between

_FULL_LINE = re.compile(f"[^\n\u2028{BLOCK_EDGE}]+")


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    # What stands between it and the unit before, so that the text can be put together again.
    lead: str = ""

    @property
    def follows_a_gap(self) -> bool:
        """Whether it starts a stanza or a paragraph."""
        return self.lead.count("\n") + self.lead.count("<br>") > 1


def split_units(
    source: str,
    options: Options,
    *,
    keep_whole: Callable[[Markup], list[Span]] = lambda _: [],
    keep_gaps: bool = False,
) -> list[Unit]:
    """Units are in the source's own form, plain or HTML. Empty lines are none.

    `keep_whole` finds spans that must not be cut. `keep_gaps` tells paragraphs from lines in HTML.
    """
    source = storable(source)
    split = options.split
    if split is Split.AUTO:
        split = Split.NONE if options.html and not options.passage else Split.LINES
    if split is Split.SENTENCES and not options.html:
        source = unwrapped(source)
    is_one_line = not LINE_BREAK.search(source) and not (options.html and "<" in source)
    if split is Split.NONE or (split is Split.LINES and is_one_line):
        return [Unit(source.strip())] if source.strip() else []

    markup = parse(source, html=options.html)
    text = _protected(markup, keep_whole(markup))
    cuts = {0, len(text), *(match.start() for match in LINE_BREAK.finditer(text))}
    if split is Split.SENTENCES:
        cuts = _sentence_cuts(markup, text)
    spans = [span for pair in pairwise(sorted(cuts)) if (span := _strip(text, *pair))]

    units: list[Unit] = []
    for (_, previous_end), (start, end) in pairwise([(0, 0), *spans]):
        gap = markup.text[previous_end:start] if units else ""
        if options.html:
            is_apart = gap and keep_gaps and _is_apart(markup, start, gap)
            lead = "<br><br>" if is_apart else _html_gap(gap)
            units.append(Unit(_html_of(markup, start, end), lead))
        else:
            units.append(Unit(source[start:end], gap))
    return units


def _protected(markup: Markup, also: list[Span]) -> str:
    """The visible text, with FORMULA over whatever must not be cut."""
    spans = [(found.start, found.end) for found in find_notations(markup)]
    spans += [(cloze.start, cloze.end) for cloze in find_clozes(markup.text) if cloze.depth == 1]
    spans += also
    if not spans and not markup.open_tags:
        return markup.text
    characters = list(markup.text)
    for start, end in spans:
        characters[start:end] = FORMULA * (end - start)
    # An image is a space to the words around it, but is not to be trimmed away like one.
    for offset, cell in enumerate(markup.starts if markup.open_tags else ()):
        if characters[offset] == " " and markup.cells[cell].startswith("<"):
            characters[offset] = FORMULA
    return "".join(characters)


def _sentence_cuts(markup: Markup, text: str) -> set[int]:
    cuts = {0, len(text)}
    for line in _FULL_LINE.finditer(text):
        cuts.update(line.start() + end for end in sentence_ends(line[0]))
        cuts.add(line.end())
    # A sentence's audio follows its full stop.
    for found in find_notations(markup):
        before = len(markup.text[max(0, found.start - 2) : found.start].rstrip(" \xa0"))
        before += max(0, found.start - 2)
        if found.notation is Notation.SOUND and before and before in cuts:
            cuts.remove(before)
            cuts.add(found.end)
    return cuts


def _strip(text: str, start: int, end: int) -> Span | None:
    piece = text[start:end]
    if not piece.strip():
        return None
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _html_of(markup: Markup, start: int, end: int) -> str:
    return html_between(markup, markup.starts[start], markup.stops[end - 1])


def _is_apart(markup: Markup, start: int, gap: str) -> bool:
    """Whether a paragraph ends in the gap before `start`, or the editor left an empty line."""
    cells = markup.cells[markup.starts[start - len(gap)] : markup.starts[start]]
    return "</p>" in cells or f"{BLOCK_EDGE}\n" in gap


def _html_gap(gap: str) -> str:
    return "<br>" * gap.count("\n") or ("<br>" if BLOCK_EDGE in gap else gap[:1])
