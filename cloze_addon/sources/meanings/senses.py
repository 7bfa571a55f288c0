"""Puts a word's senses in order, and makes a card's short cue of the first."""

import re
from collections.abc import Iterable, Sequence

from ...core.cloze.targets import comparable, shows_word
from ...core.vocabulary.glosses import SAME_WORD

SENSES_ON_THE_BACK = 5
_SENSES_IN_A_CUE = 3
_LONGEST_SENSE = 45
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{[^}]*\}")
_SELDOM = re.compile(r"\([^)]*\b(?:obsolete|archaic|dated|rare|dialect\w*|historical|arch|obs)\b")
_POINTER = re.compile(
    r"\b(?:form|spelling|plural|participle|singular|inflection|gerund|variant|synonym) of (\S+)"
)
_WORD = re.compile(r"[^\W\d_]+")
_SMALL_WORDS = frozenset({"the", "and", "for", "with", "one", "that", "something", "someone"})
_STEM = 4


def pointed_to(sense: str) -> str:
    """The word that a sense such as "plural of cheval" only points to."""
    found = _POINTER.search(sense)
    return found[1].strip(".,;:") if found else ""


def in_order(senses: Iterable[str], translation: str) -> list[str]:
    """Those that the sentence's translation names come first, and seldom used ones last."""
    said = _stems(translation)

    def place(sense: str) -> tuple[bool, bool]:
        is_named = any(0 < len(stems) <= 2 and stems <= said for stems in map(_stems, _ways(sense)))
        return not is_named, bool(_SELDOM.search(sense) or pointed_to(sense))

    return sorted(dict.fromkeys(senses), key=place)


def cue_of(senses: Sequence[str], words: Iterable[str]) -> str:
    """Up to three short senses, in which none of `words` stands."""
    hidden = [comparable(word) for word in words if word]
    shown: set[str] = set()
    cues: list[str] = []
    for sense in senses:
        if len(cues) == _SENSES_IN_A_CUE or (cues and _SELDOM.search(sense)):
            break
        ways = [
            way
            for way in _ways(sense)
            if way not in shown and not any(shows_word(comparable(way), word) for word in hidden)
        ]
        is_explanation = (
            cues and ways and (len(ways[0]) > _LONGEST_SENSE or ways[0].startswith("Used "))
        )
        if pointed_to(sense) or is_explanation:
            continue
        if ways:
            cues.append(_short(ways))
            shown.update(ways)
        elif SAME_WORD not in cues and any(comparable(way) in hidden for way in _ways(sense)):
            cues.append(SAME_WORD)
    return "; ".join(cues) or SAME_WORD


def _ways(sense: str) -> list[str]:
    """The ways in which one sense is put, without its labels and explanations."""
    outside = _BRACKETS.sub("", sense)
    bare = outside if _WORD.search(outside) else sense
    ways = (" ".join(way.strip(" .:()").split()) for way in re.split(r"[;,/；]", bare))
    return [way for way in ways if way]


def _short(ways: Sequence[str]) -> str:
    text = ways[0]
    for way in ways[1:]:
        if len(text) + len(way) < _LONGEST_SENSE:
            text += f", {way}"
    is_long = len(text) > 2 * _LONGEST_SENSE
    return text[: 2 * _LONGEST_SENSE].rsplit(" ", 1)[0] + "…" if is_long else text


def _stems(text: str) -> set[str]:
    words = (word for word in _WORD.findall(text.lower()) if word not in _SMALL_WORDS)
    return {word.removesuffix("s")[:_STEM] for word in words if len(word) > 2}
