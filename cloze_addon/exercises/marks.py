"""Readings, superscripts and bold inside plain text, written with Unicode's control characters.

A marked text can be cut and joined like any other. Whatever compares words looks at `bare` text.
"""

import re
from collections.abc import Sequence

from ..core.text.markup import Span

RAISED, LOWERED, BOLD = "\x8c", "\x8b", "\x86"  # Each stands before one character.
BASE, READING, END = "\ufff9", "\ufffa", "\ufffb"  # In this order around a word and its reading.

_BEFORE = f"[{RAISED}{LOWERED}{BOLD}{BASE}]"
_AFTER = f"{READING}[^{END}]*{END}"
_MARK = re.compile(f"{_BEFORE}|{_AFTER}")
_CHARACTER = re.compile(f"{_BEFORE}*.(?:{_AFTER})?", re.DOTALL)


def bare(text: str) -> str:
    return _MARK.sub("", text)


def characters(text: str) -> list[str]:
    """Each character of the bare text, with its marks."""
    return _CHARACTER.findall(text)


def bases(marked: Sequence[str]) -> list[Span]:
    """The runs of these characters that have a reading."""
    starts = (at for at, each in enumerate(marked) if BASE in each)
    ends = (at for at, each in enumerate(marked, 1) if END in each)
    return list(zip(starts, ends, strict=False))


def with_reading(base: str, reading: str) -> str:
    """The letters that end both stay outside: 食(た)べる."""
    ending = ""
    while base and base[-1:] == reading[-1:]:
        base, reading, ending = base[:-1], reading[:-1], base[-1] + ending
    return f"{BASE}{base}{READING}{reading}{END}{ending}" if base and reading else base + ending
