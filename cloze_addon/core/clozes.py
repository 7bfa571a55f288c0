"""Anki's own cloze syntax, read the way Anki reads it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .limits import MAX_CLOZE_NUMBER

OPENER = re.compile(r"\{\{c([0-9][0-9,]*)::")
_MARKER = re.compile(rf"{OPENER.pattern}|\}}\}}")

# The one separator that survives Anki's editor, and leaves search, type-in and MathJax working.
GUARD = "<wbr>"
_ENDS_CLOZE_EARLY = re.compile(r":(?=:)|\}(?=\})|^(?=:)|^image-occlusion(?=:)|[:}]\Z")


@dataclass(frozen=True, slots=True)
class Cloze:
    """`text[start:answer_start]` opens it, and `text[answer_end:end]` is its hint and close."""

    numbers: tuple[int, ...]
    start: int
    answer_start: int
    answer_end: int
    end: int
    depth: int


def find_clozes(text: str) -> list[Cloze]:
    """Every closed cloze, nested ones too, in reading order."""
    found = []
    unclosed: list[re.Match[str]] = []
    run_start = 0
    for marker in _MARKER.finditer(text):
        if marker[1]:
            unclosed.append(marker)
        elif unclosed:
            opener = unclosed.pop()
            hint_start = text.find("::", run_start, marker.start())
            answer_end = hint_start if hint_start >= 0 else marker.start()
            # Clipping keeps a huge number too high without converting all its digits.
            numbers = tuple(int(n.lstrip("0")[:9] or 0) for n in opener[1].split(",") if n)
            found.append(
                Cloze(numbers, *opener.span(), answer_end, marker.end(), len(unclosed) + 1)
            )
        run_start = marker.end()
    return sorted(found, key=lambda cloze: cloze.start)


def cloze_numbers(text: str) -> frozenset[int]:
    """The numbers for which Anki makes a card."""
    return frozenset(
        number
        for cloze in find_clozes(text)
        for number in cloze.numbers
        if 0 < number <= MAX_CLOZE_NUMBER
    )


def reveal(text: str) -> str:
    """The text with each cloze replaced by its answer."""
    if "{{c" not in text:
        return text
    return splice(
        text,
        (
            cut
            for cloze in find_clozes(text)
            for cut in ((cloze.start, cloze.answer_start, ""), (cloze.answer_end, cloze.end, ""))
        ),
    )


def renumber(text: str, clozes: Sequence[Cloze], numbers: Iterable[int]) -> str:
    """Give each of `clozes` the next of `numbers`. Hints and nesting stay."""
    return splice(
        text,
        (
            (cloze.start, cloze.answer_start, f"{{{{c{number}::")
            for cloze, number in zip(clozes, numbers, strict=False)
        ),
    )


def guard(html: str) -> str:
    """Make `html` safe as the answer or the hint of a cloze."""
    if ":" not in html and "}" not in html:
        return html
    return _ENDS_CLOZE_EARLY.sub(rf"\g<0>{GUARD}", html)


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Apply replacements that do not overlap, each given as start, end and new text."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in sorted(edits):
        pieces += text[position:start], replacement
        position = end
    return "".join(pieces) + text[position:]
