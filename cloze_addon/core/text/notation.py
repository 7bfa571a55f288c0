"""What Anki reads specially inside text: formulas, sounds and readings. And text without them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from .clozes import reveal
from .markup import BLOCK_EDGE, FORMULA, Markup, parse

CODE_TAGS = frozenset({"code", "pre"})
_EXCERPT_LENGTH = 60

_CLOSERS = {
    r"\(": r"\)",
    r"\[": r"\]",
    "[$$]": "[/$$]",
    "[$]": "[/$]",
    "[latex]": "[/latex]",
    "$$": "$$",
    "[sound:": "]",
}
_HAN = "\u3005\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3041-\u30ff"
# What each of them starts with. Searching for this is much faster than for the whole.
_SIGN = re.compile(r"[\\\[$]")
_START = re.compile(
    "(?P<opener>" + "|".join(map(re.escape, _CLOSERS)) + ")"
    # As in Pandoc, so that "$5 and $10" is money.
    rf"|(?P<dollars>(?<![\w\\])\$(?!\s)[^$\n{BLOCK_EDGE}]+(?<![\s\\])\$(?!\d))"
    rf"|(?<=\w)\[(?P<reading>[^\[\]\n{BLOCK_EDGE}]+)\]"
)
_IS_HAN = re.compile(f"[{_HAN}]")
_IS_KANA = re.compile(f"[{_KANA}]")
_IS_JOINED = re.compile(f"[{_HAN}{_KANA}\u3001-\u303f\uff01-\uff65\\]]")


class Notation(Enum):
    FORMULA = auto()
    SOUND = auto()
    READING = auto()


@dataclass(frozen=True, slots=True)
class Found:
    notation: Notation
    start: int
    end: int


def find_notations(markup: Markup) -> Iterator[Found]:
    text = markup.text
    # Remembering how far a search got keeps a flood of unclosed openers linear.
    next_at: dict[str, int] = {}

    def find(needle: str, start: int) -> int:
        if next_at.get(needle, -1) < start:
            at = text.find(needle, start)
            next_at[needle] = at if at >= 0 else len(text)
        return next_at[needle]

    position = 0
    while sign := _SIGN.search(text, position):
        if not (match := _START.match(text, sign.start())):
            position = sign.end()
            continue
        start, position = match.span()
        opener = match["opener"]
        if opener != "[sound:" and markup.is_inside(start, CODE_TAGS):
            position = start + 1
        elif opener:
            close = find(_CLOSERS[opener], position)
            if close < find(BLOCK_EDGE, position):
                position = close + len(_CLOSERS[opener])
                kind = Notation.SOUND if opener == "[sound:" else Notation.FORMULA
                yield Found(kind, start, position)
        elif match["dollars"]:
            yield Found(Notation.FORMULA, start, position)
        elif is_reading(text[start - 1], match["reading"]):
            yield Found(Notation.READING, start, position)
        else:
            position = start + 1


def is_reading(base_end: str, reading: str) -> bool:
    """True for 漢字[かんじ] and 你[nǐ], false for a[i] and the footnote in 中国[1]."""
    if _IS_KANA.search(reading):
        return True
    return bool(_IS_HAN.match(base_end)) and any(map(str.isalpha, reading))


def _base_start(markup: Markup, bracket: int) -> int:
    """As in Anki, a reading's base reaches back to a space or a tag."""
    start = bracket - 1
    while (
        start
        and markup.stops[start - 1] == markup.starts[start]
        and unicodedata.category(markup.text[start - 1])[0] in "LMN"
    ):
        start -= 1
    return start


def _has_separator(text: str, base: int) -> bool:
    """Whether the space before a base only marks where it starts, and is not shown."""
    return text[base - 1 : base] == " " and (base == 1 or bool(_IS_JOINED.match(text[base - 2])))


def prepare_for_card(markup: Markup) -> str:
    """Turn readings into ruby and take out the sounds, which are returned for the back.

    A template's furigana filter is no way to do it: it also takes a[i] and display maths
    for readings.
    """
    sounds: list[str] = []
    cells, starts = markup.cells, markup.starts
    for found in find_notations(markup):
        if found.notation is Notation.SOUND:
            sounds += (cells[starts[offset]] for offset in range(found.start, found.end))
            markup.erase(found.start, found.end)
        elif found.notation is Notation.READING:
            base = _base_start(markup, found.start)
            if starts[found.end - 1] - starts[base] == found.end - 1 - base:  # no tag in between
                cells[starts[base]] = "<ruby><rb>" + cells[starts[base]]
                cells[starts[found.start]] = "</rb><rt>"
                cells[starts[found.end - 1]] = "</rt></ruby>"
                if _has_separator(markup.text, base):
                    markup.erase(base - 1, base)
    return "".join(sounds)


def fold(markup: Markup) -> Markup:
    """The same HTML, seen with a formula as one character and without readings or sounds."""
    notations = list(find_notations(markup))
    if not notations:
        return markup
    characters, stops = list(markup.text), list(markup.stops)
    atoms, formulas = list(markup.atoms), dict(markup.formulas)
    for found in notations:
        start, end = found.start, found.end
        characters[start:end] = [""] * (end - start)
        if found.notation is Notation.READING:
            base = _base_start(markup, start)
            atoms.append((base, start))
            stops[start - 1] = stops[end - 1]
            if _has_separator(markup.text, base):
                characters[base - 1] = ""
            continue
        stops[start] = stops[end - 1]
        characters[start] = " "
        if found.notation is Notation.FORMULA:
            characters[start] = FORMULA
            formulas[start] = markup.text[start:end]
    kept = [offset for offset, character in enumerate(characters) if character]
    moved = {old: new for new, old in enumerate(kept)}
    return Markup(
        "".join(characters),
        markup.cells,
        [markup.starts[offset] for offset in kept],
        [stops[offset] for offset in kept],
        markup.open_tags,
        sorted((moved[a], moved[b - 1] + 1) for a, b in atoms if a in moved and b - 1 in moved),
        {moved[offset]: source for offset, source in formulas.items() if offset in moved},
    )


def plain_text(html: str) -> str:
    """Without tags, cloze markers, readings and sounds."""
    markup = fold(parse(reveal(html), html=True))
    return " ".join(markup.read(0, len(markup.text)).split())


def excerpt(html: str) -> str:
    """The start of some field HTML, as plain text to name it by."""
    text = plain_text(html[: _EXCERPT_LENGTH * 20])
    return text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH].rstrip() + "…"
