"""Anki's own cloze syntax, read the way Anki reads it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..errors import MAX_CLOZE_NUMBER

_NUMBERS = ",*[0-9][0-9,]*"
OPENER = re.compile(rf"\{{\{{c({_NUMBERS})::")
_MARKER = re.compile(rf"{OPENER.pattern}|\}}\}}")

# The one separator that survives Anki's editor, and leaves search, type-in and MathJax working.
GUARD = "<wbr>"
_BREAKS_A_CLOZE = re.compile(
    r":(?=:)|\}(?=\})|^(?=:)|^image-occlusion(?=:)|[:}]\Z"
    rf"|\{{(?=\{{c{_NUMBERS}\Z)"  # the colons before a hint would make an opener of it
)


class Cloze(NamedTuple):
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
    unclosed: list[tuple[tuple[int, ...], int, int]] = []
    run_start = 0
    for marker in _MARKER.finditer(text):
        start, end = marker.span()
        if marker[1]:
            unclosed.append((_numbers(marker[1]), start, end))
        elif unclosed:
            hint_start = text.find("::", run_start, start)
            depth = len(unclosed)
            found.append(
                Cloze(*unclosed.pop(), start if hint_start < 0 else hint_start, end, depth)
            )
        run_start = end
    return sorted(found, key=attrgetter("start"))


@lru_cache(maxsize=MAX_CLOZE_NUMBER)
def _numbers(listed: str) -> tuple[int, ...]:
    # Clipping keeps a huge number too high without converting all its digits.
    return tuple(int(number.lstrip("0")[:9] or 0) for number in listed.split(",") if number)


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
    pieces = []
    position = 0
    for cloze, number in zip(clozes, numbers, strict=False):
        pieces.append(f"{text[position : cloze.start]}{{{{c{number}::")
        position = cloze.answer_start
    return "".join(pieces) + text[position:]


def guard(html: str) -> str:
    """Make `html` safe as the answer or the hint of a cloze."""
    if ":" not in html and "}" not in html and "{" not in html:
        return html
    return _BREAKS_A_CLOZE.sub(rf"\g<0>{GUARD}", html)


def guard_openers(html: str) -> str:
    """Make text of everything in `html` that could open a cloze."""
    return html.replace("{{c", f"{{{GUARD}{{c")


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Apply replacements that do not overlap, each given as start, end and new text."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in sorted(edits):
        pieces += text[position:start], replacement
        position = end
    return "".join(pieces) + text[position:]
