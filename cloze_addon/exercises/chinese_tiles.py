"""Where a Chinese sentence is cut into tiles."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..core.text.markup import Span
from ..language.simplified_forms import TO_SIMPLIFIED
from ..language.splitter_libraries import is_guessed_word
from .corpus import Usage
from .tiles import Tiler

NUMBER = re.compile("[0-9.一二两三四五六七八九十百千万几半]+")
_HAN_WORD = re.compile(r"[\u3400-\u9fff]+")
_SMALL_WORD = re.compile("[我你他她它是有在和都也很太不没要会能该别给让把用地得上中里时前来去]")
# These cannot stand alone, so they make no tile of their own.
_SUFFIXES = frozenset("的地得了着过们儿")
_TAKE_LE = ("verb", "adjective")
# A word that may stand before or after the subject shares its tile, so that one order is right.
_LONGEST_SUBJECT = 3
_MOVABLE = re.compile(
    "[今明昨前后去每那].?[天年晚早日]|现在|刚才|最近|以前|从前|以后|后来|将来|过去|平时|有时|通常|[早晚]上"
    "|[上中下]午|星期|周[末一二三四五六日]|[上下这每]个?[周月次]|也许|或许|可能|大概|其实|当然|突然|为什么"
    "|虽然|如果|要是|因为|既然|即使|无论|不管|只要|恐怕|难道|到底|终于|原来|目前|当时|那时|起初"
)


class ChineseTiler(Tiler):
    def __init__(self, word_classes: Mapping[str, str]) -> None:
        """`word_classes` are those of the learner's own words."""
        self._classes = word_classes

    def recut(self, usage: Usage) -> Usage:
        spans: list[Span] = []
        for start, end in usage.words:
            if self._is_glued(usage.text[start:end]):
                spans += ((at, at + 1) for at in range(start, end))
            else:
                spans.append((start, end))
        return replace(usage, words=tuple(spans))

    def joins(self, words: Sequence[str], index: int) -> bool:
        before = words[index - 1]
        if words[index] in _SUFFIXES or before == "第" or NUMBER.fullmatch(before):
            return True
        movable = words[:2] if index == 1 else [words[index]]
        is_by_subject = index <= _LONGEST_SUBJECT and index < len(words) - 1
        return is_by_subject and any(map(_MOVABLE.match, movable))

    def is_awkward(self, usage: Usage) -> bool:
        """What is joined only to leave one right order is no phrase: 医院了, 应该每天."""
        *words, last = (usage.text[start:end] for start, end in usage.words)
        if last == "了" and words and self._classes.get(words[-1]) not in _TAKE_LE:
            return True
        return any(map(_MOVABLE.match, words[2 : _LONGEST_SUBJECT + 1]))

    def _is_glued(self, word: str) -> bool:
        """The splitter guesses at words that it lacks, and may take small ones for one: 银和锡."""
        if word in self._classes or not _HAN_WORD.fullmatch(word):
            return False
        simplified = word.translate(TO_SIMPLIFIED)
        return bool(_SMALL_WORD.search(simplified)) and is_guessed_word(simplified)
