"""Guesses which field of the user's notes plays which part."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.text.notation import plain_text
from ...core.wanted import SourceNote
from ...language.unspaced import has_unspaced

_SENTENCE = re.compile(r"sentence|example|satz|phrase|例", re.IGNORECASE)
_PROMPT = re.compile(r"transl|meaning|english|übersetz|tradu|翻译|翻譯|訳|意味", re.IGNORECASE)
_TARGET = re.compile(r"target|word|vocab|term|wort|单词|単語", re.IGNORECASE)
_EXTRA = re.compile(r"extra|notes?$|comment", re.IGNORECASE)
# These say the sentence again, so they are not the sentence, and would give it away as a prompt.
_ECHO = re.compile(r"reading|pinyin|kana|romaji|audio|sound|pronun", re.IGNORECASE)
_START_LENGTH = 1000
_WORDS_OF_A_SENTENCE = 3


@dataclass(frozen=True, slots=True)
class FieldGuess:
    text: str
    prompt: str
    extra: str
    target: str


def guess_fields(notes: Sequence[SourceNote]) -> FieldGuess:
    """By the fields' names, and by what a sample of the notes holds. "" is no guess."""
    names = dict.fromkeys(name for note in notes for name in note.fields)
    values = {
        name: [plain_text(note.fields.get(name, "")[:_START_LENGTH]) for note in notes]
        for name in names
    }
    filled = [name for name in names if any(values[name]) and not _ECHO.search(name)]

    def likeness_to_sentence(name: str) -> tuple[bool, bool, bool]:
        words = sum(map(_word_count, values[name])) / len(notes)
        is_named = bool(_SENTENCE.search(name))
        return not _PROMPT.search(name), is_named, words >= _WORDS_OF_A_SENTENCE

    text = max(filled or names, key=likeness_to_sentence)
    others = [name for name in filled if name != text]

    def is_in_sentence(name: str) -> bool:
        pairs = zip(values[name], values[text], strict=True)
        return 2 * sum(bool(a) and a.casefold() in b.casefold() for a, b in pairs) > len(notes)

    def repeats_sentence(name: str) -> bool:
        pairs = zip(values[text], values[name], strict=True)
        return any(a and a in b for a, b in pairs)

    cues = [name for name in others if not is_in_sentence(name) and not repeats_sentence(name)]
    prompts = [name for name in cues if _PROMPT.search(name)]
    prompts.sort(key=lambda name: not _SENTENCE.search(name))
    extra = next(filter(_EXTRA.search, others), "")
    if len(names) == 2 and not extra:  # the other side of a Basic note
        prompts += cues
    targets = [*filter(is_in_sentence, others), *filter(_TARGET.search, others)]
    return FieldGuess(text, next(iter(prompts), ""), extra, next(iter(targets), ""))


def _word_count(text: str) -> float:
    return len(text) / 1.5 if has_unspaced(text) else len(text.split())
