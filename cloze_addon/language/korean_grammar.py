"""Korean grammar as textbooks write it: "-고 싶다", "V-(으)ㄹ 수 있다", "은/는", "이다"."""

import re
from collections.abc import Iterator

from .korean_forms import apart, form_length, is_particle, together

_MARK = re.compile(r"^(?:[AVN/ ]*[-–~〜]|[AVN][AVN/]* ?\+?) ?")
_SYLLABLES = re.compile("[가-힣]+")
_NEXT_WORD = re.compile("(?:[는도를] | )?([가-힣]+)")
_PATTERN = re.compile("[가-힣ㄴㄹㅁㅂ()/ ]+")
_COPULA = re.compile(
    "(?<=[가-힣])(?:입니|예요|였|인[데가지]|이(?:에요|[다야었고며면라지죠네세어니]))[가-힣]*"
)
# A lone consonant closes the syllable before it.
_FINALS = str.maketrans("ㄴㄹㅁㅂ", "\u11ab\u11af\u11b7\u11b8")
# What 아 or 어 may become in the stem's last syllable: 가, 해, 서, 켜, 와, 돼, 워.
_PLAIN_VOWEL = "[\u1161\u1162\u1165\u1167\u116a\u116b\u116f]"
_PAST = "\u11bb"


def is_marked(written: str) -> bool:
    """Whether it can only be something that attaches to a word."""
    return written == "이다" or _MARK.match(written) is not None


def find(written: str, text: str) -> Iterator[tuple[int, int]]:
    """From the syllable that holds the ending to the end of the pattern's last word."""
    pattern = _MARK.sub("", written).strip(" .?")
    if pattern == "이다":
        yield from (found.span() for found in _COPULA.finditer(text))
    elif _PATTERN.fullmatch(pattern) and (
        is_marked(written) or is_particle(pattern) or not _SYLLABLES.fullmatch(pattern)
    ):
        ending, *words = pattern.split()
        for start, end in _endings(ending, text):
            if stop := _end_of(words, text, end):
                yield start, stop


def _endings(ending: str, text: str) -> Iterator[tuple[int, int]]:
    shapes = re.compile(f"(?:{'|'.join(_shapes(ending))})$")
    for word in _SYLLABLES.finditer(text):
        for end in range(word.start() + 1, word.end() + 1):
            letters = apart(text[word.start() : end])
            # Something must come before an ending.
            if found := shapes.search(letters, 1):
                before = together(letters[: found.start() + 1])
                yield word.start() + len(before) - 1, end


def _shapes(ending: str) -> Iterator[str]:
    """Regular expressions over letters. Of "ㅂ/습니다", the first shares the end of the last."""
    *others, last = ending.split("/")
    if last[:1] in ("아", "어", "여", "았", "었", "였"):
        yield _PLAIN_VOWEL + _PAST * (last[0] in "았었였") + re.escape(apart(last[1:]))
        return
    shared = "" if is_particle(last) else last[1:]
    for shape in [last, *(each + shared * (len(each) == 1) for each in others)]:
        for spelling in (re.sub("[()]", "", shape), re.sub(r"\(.*?\)", "", shape)):
            yield re.escape(apart(spelling.translate(_FINALS))) or "(?!)"


def _end_of(words: list[str], text: str, at: int) -> int | None:
    """Where these words end, if they come next in any form."""
    for wanted in words:
        found = _NEXT_WORD.match(text, at)
        if not found or not any(form_length(each, found[1]) for each in wanted.split("/")):
            return None
        at = found.end()
    return None if _SYLLABLES.match(text, at) else at
