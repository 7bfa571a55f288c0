"""Tells what a change to an answer means for someone who has learned the old one."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ...language import likely, named
from ...language.unspaced import UNSPACED
from ..text.alignment import is_typo

_NUMBER = r"(?:(?<!\w\w)(?<!\d)[-+])?(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*"
# Operators, arrows, currencies, units, accidentals and exponents.
_SIGN = r"[-+<>=±×÷^_*/%‰°$£¥♭♮♯²³¹\u2070-\u209f\u20a0-\u20cf\u2190-\u22ff]|!="
_LETTER = rf"[^\W\d_²³¹\u2070-\u209f{UNSPACED}]"
_NEGATING_ENDING = "ない|なかった|ません|ไม่"
_WORD = rf"(?:{_LETTER}|[\u0300-\u036f])+(?:-{_LETTER}+)*(?:'t\b)?"
_TOKEN = re.compile(rf"{_NUMBER}|{_SIGN}|{_NEGATING_ENDING}|{_WORD}|\S")
_FIGURE = re.compile(f"{_NUMBER}|{_SIGN}|[〇零一二两兩三四五六七八九十百千万萬亿億]")
# Marks that differ only in how they are typeset.
_SAME_MARKS = str.maketrans("−–‘’‚“”„«»", "--" + "'" * 3 + '"' * 5)
_CLOSING_STOP = re.compile(r"(?<!\.)[.。]\Z")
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
        old, new = ([word for word in words if _NEGATION.fullmatch(word.lower())] for words in self)
        return len(old) != len(new)

    def is_spelling(self, language: str) -> bool:
        """True if each word was no word in this language, and a slip of the finger away."""
        if self.is_other_fact or len(self.old) != len(self.new):
            return False
        return all(
            is_typo(old, new, is_plain=True)
            and any(
                not each.is_word(old) and each.is_word(new)
                for each in ([named(language)] if language else likely([new]))
            )
            for old, new in zip(self.old, self.new, strict=True)
        )


def changes(old: str, new: str, *, opens_sentence: bool) -> Iterator[Rewording]:
    """Every difference between two answers in plain text, unless it is surely harmless.

    Harmless are spacing, the kind of quotation mark, a closing stop and a sentence's first capital.
    """
    before, after = (_tokens(text, opens_sentence=opens_sentence) for text in (old, new))
    for action, a, a_end, b, b_end in SequenceMatcher(None, before, after, False).get_opcodes():
        change = Rewording(tuple(before[a:a_end]), tuple(after[b:b_end]))
        is_spacing = "".join(change.old) == "".join(change.new) and not change.is_other_fact
        if action != "equal" and not is_spacing:
            yield change


def starts_a_sentence(answer: str, text: str) -> bool:
    return re.search(rf"(?:\A|[.!?]\s)\W*{re.escape(answer.partition(' … ')[0])}", text) is not None


def _tokens(answer: str, *, opens_sentence: bool) -> list[str]:
    text = unicodedata.normalize("NFC", answer).translate(_SAME_MARKS)
    tokens = _TOKEN.findall(_CLOSING_STOP.sub("", text.strip()))
    first = next((at for at, token in enumerate(tokens) if token[0].isalnum()), None)
    if opens_sentence and first is not None and tokens[first].istitle():
        tokens[first] = tokens[first].lower()
    return [token.replace("'", '"') if token == "'" else token for token in tokens]
