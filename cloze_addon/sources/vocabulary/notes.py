"""Reads the user's vocabulary and sentence notes, and the exercises made from them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

from anki.collection import Collection, SearchNode

from ...core.errors import ClozeError, MissingFieldError, OptionError
from ...core.report import Progress, no_progress, tracked
from ...core.text.canonical import digest
from ...core.text.clozes import reveal
from ...core.text.markup import parse
from ...core.text.notation import fold, plain_text
from ...core.wanted import ANSWER_FIELD, EXERCISE, SourceNote
from ...exercises.exercise import REORDER
from ...exercises.schemas import ExampleSentence, KnowledgePoint
from ...store.errors import DeckError
from ...store.reading import read_notes
from ...store.stored import GeneratedNote, StoredNote
from .files import cluster_tags

_TAG_PREFIXES = ("cluster:", "pair:", "slot:")


class EmptyFieldError(ClozeError):
    def __init__(self, name: str) -> None:
        super().__init__(f'Its field "{name}" has no text. Fill it in, or choose another field.')
        self.name = name


class WordNote(NamedTuple):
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
        if self.reading == self.meaning:
            raise OptionError("The reading would show the answer: choose another field for it.")
        if self.example and self.example_translation in (self.example, self.word):
            raise OptionError("The translation would show the answer: choose another field for it.")

    def read(self, note: SourceNote, tags: Sequence[str]) -> WordNote:
        word, pos = (" ".join(_lines(note.field(name))) for name in (self.word, self.pos))
        reading = " ".join(_lines(note.field(self.reading), aloud=True))
        example, translation = _sentence(
            note.field(self.example), note.field(self.example_translation), word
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
        return WordNote(point, own)


@dataclass(frozen=True)
class SentenceFields:
    sentence: str
    translation: str = ""

    def __post_init__(self) -> None:
        if not self.sentence or self.sentence == self.translation:
            raise OptionError("Choose one field for the sentence and another for its translation.")

    def read(self, note: SourceNote) -> ExampleSentence:
        text, translation = _sentence(note.field(self.sentence), note.field(self.translation))
        return ExampleSentence(note.guid, text, translation)


def _sentence(html: str, translation_html: str, word: str = "") -> tuple[str, str]:
    """The first line that holds the word. Others are its reading, its meaning or more examples."""
    lines = _lines(html)
    if not lines:
        return "", ""
    # The back of a sentence card may repeat its front, which would give the answer away.
    translations = [line for line in _lines(translation_html) if line not in lines]
    at = next((at for at, line in enumerate(lines) if word.casefold() in line.casefold()), 0)
    return lines[at], translations[at] if len(translations) == len(lines) else " ".join(
        translations
    )


def _lines(html: str, *, aloud: bool = False) -> list[str]:
    """`aloud` reads 食[た]べる as たべる; otherwise it is 食べる."""
    if not html:
        return []
    markup = fold(parse(reveal(html), html=True))
    letters = list(markup.text)
    for at, source in markup.formulas.items():
        letters[at] = unescape(source)
    for start, end in markup.atoms if aloud else ():
        # The last character of a base reaches over its reading.
        furigana = "".join(markup.cells[markup.starts[end - 1] + 1 : markup.stops[end - 1]])
        letters[start:end] = [plain_text(furigana).strip("[]()（）"), *[""] * (end - start - 1)]
    return [" ".join(line.split()) for line in "".join(letters).splitlines() if line.strip()]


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


def group_key(guid: str, fields: VocabularyFields) -> str:
    return digest(EXERCISE, guid, fields.word, fields.meaning)


def read_own_notes(col: Collection, note_ids: Sequence[int]) -> list[StoredNote]:
    """In the order asked for. A note that we generated is no source."""
    found: dict[int, StoredNote] = {note.id: note for note in read_notes(col, note_ids).others}
    return [found[note_id] for note_id in dict.fromkeys(note_ids) if note_id in found]


def notes_in_deck(col: Collection, deck: str) -> Sequence[int]:
    if col.decks.id_for_name(deck) is None:
        raise DeckError(f'There is no deck "{deck}". Choose the deck that holds the sentences.')
    return sorted(col.find_notes(col.build_search_string(SearchNode(deck=deck))))


def read_words(
    notes: Sequence[StoredNote], fields: VocabularyFields, progress: Progress = no_progress
) -> tuple[dict[str, WordNote], dict[StoredNote, ClozeError]]:
    """The words by guid, and the notes that give none."""
    words, failures = {}, {}
    for note in tracked(notes, progress):
        try:
            words[note.guid] = fields.read(_as_source(note), note.tags)
        except ClozeError as error:
            failures[note] = error
    return words, failures


def read_sentences(
    notes: Sequence[StoredNote], fields: SentenceFields, progress: Progress = no_progress
) -> dict[str, ExampleSentence]:
    """A deck may hold other kinds of note too; only if none has the fields is that an error."""
    sentences, failure = {}, None
    for note in tracked(notes, progress):
        try:
            sentences[note.guid] = fields.read(_as_source(note))
        except MissingFieldError as error:
            failure = error
    if failure and not sentences:
        raise failure
    return sentences


def reorder_answers(notes: Iterable[GeneratedNote]) -> set[str]:
    return {plain_text(note.fields[ANSWER_FIELD]) for note in notes if note.state.key == REORDER}


def _as_source(note: StoredNote) -> SourceNote:
    return SourceNote(note.id, note.guid, note.fields)
