"""Tells what a change to an answer means for someone who has learned the old one."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ...language import Language, likely, named
from ...language.unspaced import UNSPACED
from ..text.alignment import is_typo
from .targets import comparable

_NUMBER = r"(?:(?<!\w\w)(?<!\d)[-+])?(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*"
# Operators, arrows, currencies and units, and the minus of "Rh-".
_SIGN = r"[+<>=±×÷^_*/%‰°$£¥\u20a0-\u20cf\u2190-\u22ff]|(?<=\w)-(?!\w)"
_LETTER = rf"[^\W\d_{UNSPACED}]"
_NEGATING_ENDING = "ない|なかった|ません|ไม่"
_TOKEN = re.compile(
    rf"{_NUMBER}|{_SIGN}|{_NEGATING_ENDING}|[{UNSPACED}]|(?:{_LETTER}|[\u0300-\u036f])+(?:'t\b)?"
)
_FIGURE = re.compile(f"{_NUMBER}|{_SIGN}|-|[〇零一二两兩三四五六七八九十百千万萬亿億]")
_MINUS = str.maketrans("−–", "--")
# A sentence is too short to be sure of its language, so the words of all count.
_NEGATION = re.compile(
    rf"\w+n't|{_NEGATING_ENDING}|not|no|never|none|nothing|nobody|neither|nor|cannot|without"
    r"|nicht|nichts|kein(?:e[mnrs]?)?|nie|niemals|ohne|niet|geen|inte|ikke"
    r"|pas|jamais|rien|aucune?|sans|nunca|nada|não|non|mai|senza"
    r"|не|нет|ни|никогда|без|δεν|لا|לא|नहीं|안|못|[不没沒无無非未别別]"
)


class Rewording(NamedTuple):
    """Words of an answer, and what stands in their place. Either may be empty."""

    old: tuple[str, ...]
    new: tuple[str, ...]

    @property
    def is_other_fact(self) -> bool:
        """Whether a number, a sign or a negation has changed."""
        old, new = ([word for word in words if _FIGURE.fullmatch(word)] for words in self)
        if old and new and old != new:
            return True
        old, new = ([word for word in words if _NEGATION.fullmatch(word)] for words in self)
        return len(old) != len(new)


def changes(old: str, new: str, *, sentence: str, language: str = "") -> Iterator[Rewording]:
    """Of two answers as plain text, leaving out what is plainly a correction.

    `sentence` names the language where that is not known.
    """
    before, after = (_TOKEN.findall(comparable(text).translate(_MINUS)) for text in (old, new))
    for action, a, a_end, b, b_end in SequenceMatcher(None, before, after, False).get_opcodes():
        change = Rewording(tuple(before[a:a_end]), tuple(after[b:b_end]))
        if action != "equal" and (
            change.is_other_fact
            or not _is_correction(change, [named(language)] if language else likely([sentence]))
        ):
            yield change


def _is_correction(change: Rewording, languages: Sequence[Language]) -> bool:
    """A space or a hyphen has moved, or what was no word has become one."""
    if "".join(change.old) == "".join(change.new):
        return True
    return len(change.old) == len(change.new) and all(
        is_typo(old, new, is_plain=True)
        and any(not x.is_word(old) and x.is_word(new) for x in languages)
        for old, new in zip(*change, strict=True)
    )
