"""Reads the user's vocabulary and sentence notes as plain text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

from ...core.clozes import reveal
from ...core.errors import ClozeError, OptionError
from ...core.markup import parse
from ...core.notation import fold
from ...exercises.vocabulary import ExampleSentence, KnowledgePoint
from ..note_fields import SourceNote
from .files import cluster_tags

_TAG_PREFIXES = ("cluster:", "pair:", "slot:")


class EmptyFieldError(ClozeError):
    def __init__(self, name: str) -> None:
        super().__init__(f'Its field "{name}" has no text. Fill it in, or choose another field.')
        self.name = name


class Entry(NamedTuple):
    """What one vocabulary note gives. The point's id is the note's guid."""

    point: KnowledgePoint
    example: ExampleSentence | None


@dataclass(frozen=True)
class VocabularyFields:
    """The names of the fields that play each part. Only the word and the meaning are needed."""

    word: str
    meaning: str
    reading: str = ""
    pos: str = ""
    cluster: str = ""
    example: str = ""
    example_translation: str = ""

    def __post_init__(self) -> None:
        if not self.word or not self.meaning or self.word == self.meaning:
            raise OptionError("Choose one field for the word and another for its meaning.")
        if self.example and self.example == self.example_translation:
            raise OptionError("The translation would show the answer: choose another field for it.")

    def read(self, note: SourceNote, tags: Sequence[str]) -> Entry:
        word, reading, pos, example, translation = (
            " ".join(_lines(note.field(name)))
            for name in (self.word, self.reading, self.pos, self.example, self.example_translation)
        )
        # Each line or list item of a meaning is one sense.
        meaning, cluster = (
            "; ".join(line.rstrip(";") for line in _lines(note.field(name)))
            for name in (self.meaning, self.cluster)
        )
        if not word or not meaning:
            raise EmptyFieldError(self.meaning if word else self.word)
        ours = (tag for tag in tags if tag.casefold().startswith(_TAG_PREFIXES))
        point = KnowledgePoint(
            note.guid, word, reading, meaning, (*ours, *cluster_tags(cluster)), pos
        )
        own = ExampleSentence("own", example, translation, note.guid) if example else None
        return Entry(point, own)


@dataclass(frozen=True)
class SentenceFields:
    sentence: str
    translation: str = ""

    def __post_init__(self) -> None:
        if not self.sentence or self.sentence == self.translation:
            raise OptionError("Choose one field for the sentence and another for its translation.")

    def read(self, note: SourceNote) -> ExampleSentence:
        text, translation = (
            " ".join(_lines(note.field(name))) for name in (self.sentence, self.translation)
        )
        return ExampleSentence(note.guid, text, translation)


def _lines(html: str) -> list[str]:
    if not html:
        return []
    markup = fold(parse(reveal(html), html=True))
    formulas = {at: unescape(source) for at, source in markup.formulas.items()}
    text = "".join(formulas.get(at, letter) for at, letter in enumerate(markup.text))
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def parse_pairs(text: str) -> list[tuple[str, ...]]:
    """Minimal pairs as they are typed: 买/卖, 四/十."""
    pairs = []
    for group in re.split(r"[,，;；、\s]+", re.sub(r"\s*[/／]\s*", "/", text)):
        words = tuple(dict.fromkeys(filter(None, group.split("/"))))
        if len(words) == 1:
            raise OptionError(f"“{words[0]}” has no partner: write a minimal pair as 买/卖.")
        if words:
            pairs.append(words)
    return pairs
