"""Guesses what each field of a note, or column of a table, is for: by its name and its content."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from .field import ASIDES, LETTERS_READ, WORDS_OF_A_SENTENCE, Field, Sample, mostly
from .names import Role

_TRANSLATES = (Role.MEANING, Role.TRANSLATION)
_MEANS = (*_TRANSLATES, Role.NATIVE, Role.ENGLISH, Role.BACK)
_ECHOES = (Role.READING, Role.VARIANT)
_LONGEST_BACK = 2000
_BOLD = re.compile(r"<(?:b|strong)[ >]|font-weight: *(?:bold|[6-9]00)", re.IGNORECASE)
_MEDIA = re.compile(r"\[sound:|<img ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SentenceRoles:
    """The names of the fields that cloze cards are made from. "" is no guess."""

    text: str
    prompt: str
    back: tuple[str, ...]
    target: str
    # The notes are about one word each, which a field names or the sentence has in bold.
    starts_on_target: bool
    # The prompt is a question and the text its answer, so the two must never change places.
    prompt_is_question: bool


@dataclass(frozen=True, slots=True)
class VocabularyRoles:
    """The names of the fields that exercises are made from. "" is no guess."""

    word: str
    meaning: str
    reading: str
    pos: str
    tags: str
    cluster: str
    example: str
    example_translation: str
    audio: str
    picture: str


def guess_sentence_roles(sample: Sample) -> SentenceRoles:
    fields = Field.all_in(sample)
    likeness = partial(_likeness_to_sentence, word=_word(fields))
    text = max([field for field in fields if field.is_text] or fields, key=likeness)
    if text.is_named(Role.ENGLISH):  # the sentences may be missing from just these notes
        empty = (field for field in fields if not any(field.texts))
        text = _first(field for field in empty if field.roles == {Role.SENTENCE}) or text
    others = [field for field in fields if field.is_text and field is not text]
    target = _target(text, others)
    prompt = _translation(text, [f for f in others if not (target and target.is_repeated_in(f))])
    pair = question_and_answer(fields)
    if pair:
        (prompt, text), target = pair, None
    back = _back(text, [field for field in fields if field not in (text, prompt, target)])
    has_bold = mostly(bool(_BOLD.search(value)) for value in text.values if value)
    has_word = bool(target and text.word_count > target.word_count)
    on_target = not pair and (has_bold or has_word)
    return SentenceRoles(text.name, _name(prompt), back, _name(target), on_target, bool(pair))


def question_and_answer(fields: Sequence[Field]) -> tuple[Field, Field] | None:
    """The two fields, if the second answers the first rather than translates it."""
    sides = [field for field in fields if field.is_text][:2]
    if len(sides) < 2 or any(f.is_named(Role.SENTENCE, Role.WORD, *_TRANSLATES) for f in fields):
        return None
    first, second = sides
    if first.holds_questions:
        return None if second.holds_questions else (first, second)
    if first.holds_single_words or first.is_word_of(second) or second.is_word_of(first):
        return None
    return (first, second) if first.language and first.language == second.language else None


def guess_vocabulary_roles(sample: Sample) -> VocabularyRoles:
    fields = Field.all_in(sample)
    own = [field for field in fields if not field.is_named(Role.SENTENCE)]
    word = _word(fields)
    others = [field for field in fields if field is not word and not field.is_named(*_ECHOES)]
    examples = (
        field
        for field in others
        if not field.is_named(*_TRANSLATES, *ASIDES)
        and (field.is_named(Role.SENTENCE) or (word and _is_example(field, word)))
    )
    example = max(examples, key=partial(_likeness_to_sentence, word=word), default=None)
    meanings = [
        field
        for field in _words_and_meanings(fields)
        if field in others and field is not example and not _spells_again(field, word)
    ]
    meaning = max(meanings, key=_likeness_to_meaning, default=None)
    rest = [field for field in others if field.is_text and field not in (meaning, example)]
    translation = example and _translation(example, rest)
    readings = [f for f in own if f.is_named(Role.READING) and not f.is_named(Role.AUDIO)]
    reading = _first(field for field in readings if not (example and field.holds_sentences))
    named = (
        _first(field for field in own if field.is_named(role))
        for role in (Role.POS, Role.TAGS, Role.TOPIC)
    )
    media = (
        _first(field for field in own if field.is_named(role) and any(field.values))
        for role in (Role.AUDIO, Role.PICTURE)
    )
    chosen = (word, meaning, reading, *named, example, translation, *media)
    return VocabularyRoles(*map(_name, chosen))


def _words_and_meanings(fields: Sequence[Field]) -> list[Field]:
    own = [field for field in fields if not field.is_named(Role.SENTENCE)]
    # A table without rows has only its names to go by.
    named = [field for field in own if field.is_named(Role.WORD, Role.FRONT, *_MEANS)]
    return [field for field in own if field.is_text] or named


def _word(fields: Sequence[Field]) -> Field | None:
    return max(_words_and_meanings(fields), key=_likeness_to_word, default=None)


def _likeness_to_sentence(field: Field, word: Field | None) -> tuple[bool, ...]:
    """The sentence is the one that holds the word. If the word is in doubt, names count first."""
    is_named = field.is_named(Role.SENTENCE)
    holds_word = word is not None and word.is_word_of(field)
    is_surely_word = word is not None and word.is_named(Role.WORD) and not word.is_named(*_MEANS)
    return (
        not field.is_named(*_TRANSLATES, Role.READING),
        is_named or field.holds_sentences,
        not field.is_named(Role.VARIANT),
        holds_word and is_surely_word,
        not field.is_named(Role.ENGLISH),
        holds_word,
        not field.is_named(Role.NATIVE),
        is_named,
        field.word_count >= WORDS_OF_A_SENTENCE or field.holds_sentences,
    )


def _likeness_to_word(field: Field) -> tuple[bool, ...]:
    return (
        not field.is_named(*_TRANSLATES, *_ECHOES),
        not field.holds_sentences,
        not field.is_named(*_MEANS),
        field.is_named(Role.WORD),
        field.is_named(Role.FRONT),
    )


def _likeness_to_meaning(field: Field) -> tuple[bool, ...]:
    return (
        field.is_named(*_MEANS),
        mostly(map(bool, field.texts)),
        field.is_named(Role.MEANING, Role.WORD),
        not field.holds_sentences,
    )


def _is_example(field: Field, word: Field) -> bool:
    # Where a note has only two sides, the second is the meaning.
    return field.holds_sentences and not field.is_named(*_MEANS) and word.is_word_of(field)


def _spells_again(field: Field, word: Field | None) -> bool:
    is_same = word and mostly(a == b for a, b in field.pairs(word))
    return bool(is_same) and not field.is_named(Role.MEANING)


def _target(sentence: Field, others: Sequence[Field]) -> Field | None:
    names = (Role.WORD, Role.FRONT) if sentence.is_named(Role.SENTENCE) else (Role.WORD,)
    words = [
        field
        for field in others
        if not field.is_named(Role.SENTENCE, *_TRANSLATES, *_ECHOES)
        and (field.is_word_of(sentence) or (field.is_named(*names) and not field.holds_sentences))
    ]
    return max(words, key=lambda f: (f.is_word_of(sentence), f.is_named(Role.WORD)), default=None)


def _translation(sentence: Field, others: Sequence[Field]) -> Field | None:
    """The sentence's translation, or else the word's meaning. Never the sentence again."""
    cues = [
        field
        for field in others
        if not field.is_named(Role.WORD, *_ECHOES)
        and not sentence.is_repeated_in(field)
        and (field.is_named(Role.TRANSLATION) or not field.is_word_of(sentence))
        and median(len(value) for value in field.values if value) < LETTERS_READ
    ]
    named = [field for field in cues if field.is_named(*_MEANS, Role.LANGUAGE)]
    alike = [field for field in cues if field.holds_sentences or len(others) == 1]
    return max(
        named or alike,
        key=lambda field: (
            field.is_named(Role.SENTENCE),
            field.holds_sentences,
            field.is_named(Role.TRANSLATION, Role.NATIVE),
        ),
        default=None,
    )


def _back(sentence: Field, fields: Sequence[Field]) -> tuple[str, ...]:
    """The reading, meaning, user's notes, sounds and pictures, but no dictionary's whole entry."""
    small = [field for field in fields if 0 < max(map(len, field.values)) <= _LONGEST_BACK]
    texts = [field for field in small if field.is_text and not sentence.is_repeated_in(field)]
    reading = _first(field for field in texts if field.is_named(Role.READING))
    meaning = _first(f for f in texts if f.is_named(*_MEANS) and not f.is_named(*_ECHOES))
    notes = (f for f in small if f.is_named(Role.NOTES) and not f.is_named(Role.BOOKKEEPING))
    media = (field for field in fields if _is_media(field))
    shown = (reading, meaning, *notes, *media)
    return tuple(dict.fromkeys(field.name for field in shown if field))


def _is_media(field: Field) -> bool:
    """A field named Audio or Picture counts even if it is empty here: other notes may fill it."""
    values = [value for value in field.values if value]
    if field.is_named(Role.BOOKKEEPING) or any(len(value) > _LONGEST_BACK for value in values):
        return False
    has_media = mostly(bool(_MEDIA.search(value)) for value in values)
    if field.is_named(Role.AUDIO, Role.PICTURE):
        return has_media or not values
    return has_media and not field.is_text


def _first(fields: Iterable[Field]) -> Field | None:
    return next(iter(fields), None)


def _name(field: Field | None) -> str:
    return field.name if field else ""
