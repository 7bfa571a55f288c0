"""Hints for a blank, in any script. None spells a whole word."""

from collections.abc import Sequence

from ..options import Hint
from ..text.markup import FORMULA, Span, text_to_html
from ..text.words import is_mark
from .sentence import Sentence

_MORE = "…"
_LETTER = "•"


def hint_html(sentence: Sentence, blank: Span, hint: Hint) -> str:
    start, end = blank
    return hint_for_words(
        [
            sentence.visible[max(first, start) : min(last, end)]
            for first, last in sentence.spans
            if first < end and start < last
        ],
        hint,
    )


def hint_for_words(words: Sequence[str], hint: Hint) -> str:
    if hint is Hint.NONE:
        return ""
    describe = _first_letter if hint is Hint.FIRST_LETTERS else _length
    return text_to_html(" ".join(_MORE if FORMULA in word else describe(word) for word in words))


def _first_letter(word: str) -> str:
    letters = [at for at, character in enumerate(word) if character.isalnum()]
    if not letters[1:]:
        return _MORE
    end = letters[0] + 1
    while is_mark(word[end]):
        end += 1
    return word[letters[0] : end] + _MORE


def _length(word: str) -> str:
    return "".join(
        character if character in "-'’" else _LETTER for character in word if not is_mark(character)
    )
