"""Guesses what each field of a note, or column of a table, is for: by its name and its content."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from statistics import median

from ..core.text.notation import plain_text
from ..language.unspaced import has_unspaced

Sample = Sequence[Mapping[str, str]]
"""Some notes or rows: for each, the HTML of its fields by name."""


class Role(Enum):
    """The words that name each role. A name may have several, as "Sentence Audio" does."""

    SENTENCE = """sentence sentences sent example examples context usage satz beispiel exemple frase
        oración ejemplo exemplo esempio предложение пример 句子 例句 例文 예문 문장"""
    WORD = """word words term vocab vocabulary headword lemma target focus wort vokabel mot palabra
        palavra parola слово 单词 單詞 词语 単語 단어"""
    # The side that is studied, be it a word or a sentence.
    FRONT = "front text question expression phrase hanzi kanji simplified vorderseite recto 汉字"
    BACK = "back answer prompt rückseite verso"
    MEANING = """meaning definition def gloss glossary bedeutung sens définition significado
        significato definición значение 意思 释义 意味 뜻 의미"""
    TRANSLATION = """translation trans native übersetzung traduction traducción tradução traduzione
        перевод 翻译 翻譯 訳 번역"""
    ENGLISH = "english eng en englisch anglais inglés 英文 英語"
    LANGUAGE = """chinese japanese korean german french spanish italian portuguese russian thai
        arabic zh ja de fr es deutsch français español 中文 日本語"""
    READING = """reading pinyin kana hiragana romaji romanization transliteration pronunciation ipa
        aussprache 拼音 読み 발음"""
    # The same text in another spelling.
    VARIANT = "furigana ruby traditional cloze clozed plural forms"
    AUDIO = "audio sound 音声"
    PICTURE = "picture image screenshot snapshot 画像"
    NOTES = "note notes extra comment comments hint"
    POS = "pos speech wortart 词性 品詞"
    TAGS = "tag tags"
    CLUSTER = "cluster topic category"
    BOOKKEEPING = "id index level rank frequency freq pitch source attribution url misc is"


_ROLE_OF_WORD = {word: role for role in Role for word in role.value.split()}
_MEANS = (Role.MEANING, Role.TRANSLATION, Role.ENGLISH, Role.BACK)
_ECHOES = (Role.READING, Role.VARIANT)
_ASIDES = (Role.AUDIO, Role.PICTURE, Role.NOTES, Role.POS, Role.TAGS, Role.CLUSTER)
_START_LENGTH = 1000
_SAMPLE_SIZE = 60
_WORDS_OF_A_SENTENCE = 3
_LONGEST_BACK = 2000
_BOLD = re.compile(r"<(?:b|strong)[ >]|font-weight: *(?:bold|[6-9]00)", re.IGNORECASE)
_MEDIA = re.compile(r"\[sound:|<img ", re.IGNORECASE)


def roles_in(name: str) -> set[Role]:
    """A long word, or one in an unspaced script, also counts inside a compound: Beispielsatz."""
    roles = set()
    for word in _words(name):
        parts = (part for part in _ROLE_OF_WORD if len(part) > 6 or has_unspaced(part))
        found = [word] if word in _ROLE_OF_WORD else [part for part in parts if part in word]
        roles |= {_ROLE_OF_WORD[part] for part in found}
    return roles


def is_role_name(name: str) -> bool:
    """Whether every word of it names a role."""
    words = _words(name)
    return bool(words) and all(word in _ROLE_OF_WORD for word in words)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


@dataclass(frozen=True, eq=False)
class Field:
    """One field across a sample."""

    name: str
    values: Sequence[str]

    @classmethod
    def all_in(cls, sample: Sample) -> list["Field"]:
        names = dict.fromkeys(name for fields in sample for name in fields)
        some = sample[:: len(sample) // _SAMPLE_SIZE + 1]
        return [cls(name, [fields.get(name, "") for fields in some]) for name in names]

    @cached_property
    def roles(self) -> set[Role]:
        return roles_in(self.name)

    @cached_property
    def texts(self) -> list[str]:
        return [plain_text(value[:_START_LENGTH]).casefold() for value in self.values]

    @cached_property
    def is_text(self) -> bool:
        """Unlike numbers, sounds and pictures, and the x that switches a card on."""
        is_aside = self.is_named(*_ASIDES, Role.BOOKKEEPING)
        worded = mostly(any(map(str.isalpha, text)) for text in self.texts if text)
        return worded and not is_aside and not {"", "x", "y"}.issuperset(self.texts)

    @cached_property
    def word_count(self) -> float:
        counts = [len(t) / 1.5 if has_unspaced(t) else len(t.split()) for t in self.texts if t]
        return median(counts or [0])

    @property
    def holds_sentences(self) -> bool:
        """A meaning can have many words, but has no full stop."""
        is_long = self.word_count > _WORDS_OF_A_SENTENCE and self.roles != {Role.ENGLISH}
        return is_long or mostly(text[-1] in ".?!。？！" for text in self.texts if text)

    @property
    def holds_single_words(self) -> bool:
        return mostly(len(t) <= 3 if has_unspaced(t) else " " not in t for t in self.texts if t)

    def is_named(self, *roles: Role) -> bool:
        return not self.roles.isdisjoint(roles)

    def pairs(self, other: "Field") -> list[tuple[str, str]]:
        """The two fields' texts, where a note has both."""
        return [(a, b) for a, b in zip(self.texts, other.texts, strict=True) if a and b]

    def is_repeated_in(self, other: "Field") -> bool:
        """Whether the other tends to hold the whole of it, in whole words."""
        return mostly(_spaced(own) in _spaced(theirs) for own, theirs in self.pairs(other))

    def is_word_of(self, sentence: "Field") -> bool:
        """Whether it is shorter, and the stem of its longest word tends to be in the sentence."""

        def stem(text: str) -> str:
            word: str = max(re.findall(r"\w+", text), key=len, default=text)
            return word[: max(1 if word >= "\u3000" else 3, len(word) - 2)]

        found = (len(a) < len(b) and stem(a) in b for a, b in self.pairs(sentence))
        return self.word_count <= _WORDS_OF_A_SENTENCE + 1 and mostly(found)


@dataclass(frozen=True, slots=True)
class SentenceRoles:
    """The names of the fields that cloze cards are made from. "" is no guess."""

    text: str
    prompt: str
    back: tuple[str, ...]
    target: str
    # The notes are about one word each, which a field names or the sentence has in bold.
    starts_on_target: bool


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


def guess_sentence_roles(sample: Sample) -> SentenceRoles:
    fields = Field.all_in(sample)
    text = max([field for field in fields if field.is_text] or fields, key=_likeness_to_sentence)
    if text.is_named(Role.ENGLISH):  # the sentences may be missing from just these notes
        text = _first(field for field in fields if field.roles == {Role.SENTENCE}) or text
    others = [field for field in fields if field.is_text and field is not text]
    target = _target(text, others)
    prompt = _translation(text, [f for f in others if not (target and target.is_repeated_in(f))])
    back = _back([field for field in fields if field not in (text, prompt, target)])
    has_bold = mostly(bool(_BOLD.search(value)) for value in text.values if value)
    has_word = bool(target and text.word_count > target.word_count)
    return SentenceRoles(text.name, _name(prompt), back, _name(target), has_bold or has_word)


def guess_vocabulary_roles(sample: Sample) -> VocabularyRoles:
    fields = Field.all_in(sample)
    own = [field for field in fields if not field.is_named(Role.SENTENCE)]
    texts = [field for field in own if field.is_text]
    # A table without rows has only its names to go by.
    texts = texts or [field for field in own if field.is_named(Role.WORD, Role.FRONT, *_MEANS)]
    word = max(texts, key=_likeness_to_word, default=None)
    others = [field for field in fields if field is not word and not field.is_named(*_ECHOES)]
    examples = (
        field
        for field in others
        if not field.is_named(Role.MEANING, Role.TRANSLATION, *_ASIDES)
        and (field.is_named(Role.SENTENCE) or (word and _is_example(field, word)))
    )
    example = max(examples, key=_likeness_to_sentence, default=None)
    meanings = [
        field
        for field in texts
        if field in others and field is not example and not _spells_again(field, word)
    ]
    meaning = max(meanings, key=_likeness_to_meaning, default=None)
    rest = [field for field in others if field.is_text and field not in (meaning, example)]
    translation = example and _translation(example, rest)
    readings = [f for f in own if f.is_named(Role.READING) and not f.is_named(Role.AUDIO)]
    reading = _first(field for field in readings if not (example and field.holds_sentences))
    named = (
        _first(field for field in own if field.is_named(role))
        for role in (Role.POS, Role.TAGS, Role.CLUSTER)
    )
    return VocabularyRoles(*map(_name, (word, meaning, reading, *named, example, translation)))


def _likeness_to_sentence(field: Field) -> tuple[bool, ...]:
    is_named = field.is_named(Role.SENTENCE)
    return (
        not field.is_named(Role.MEANING, Role.TRANSLATION, Role.READING),
        is_named or field.holds_sentences,
        not field.is_named(Role.ENGLISH, Role.VARIANT),
        is_named,
        field.word_count >= _WORDS_OF_A_SENTENCE or field.holds_sentences,
    )


def _likeness_to_word(field: Field) -> tuple[bool, ...]:
    return (
        not field.is_named(Role.MEANING, Role.TRANSLATION, *_ECHOES),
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
        if not field.is_named(Role.SENTENCE, Role.MEANING, Role.TRANSLATION, *_ECHOES)
        and (field.is_word_of(sentence) or (field.is_named(*names) and not field.holds_sentences))
    ]
    return max(words, key=lambda f: (f.is_word_of(sentence), f.is_named(Role.WORD)), default=None)


def _translation(sentence: Field, others: Sequence[Field]) -> Field | None:
    """Failing that, the word's meaning. Never a field that says the sentence again."""
    cues = [
        field
        for field in others
        if not field.is_named(Role.WORD, *_ECHOES)
        and not sentence.is_repeated_in(field)
        and (field.is_named(Role.TRANSLATION) or not field.is_word_of(sentence))
        and median(len(value) for value in field.values if value) < _START_LENGTH
    ]
    named = [field for field in cues if field.is_named(*_MEANS, Role.LANGUAGE)]
    alike = [field for field in cues if field.holds_sentences or len(others) == 1]
    return max(
        named or alike,
        key=lambda field: (
            field.is_named(Role.SENTENCE),
            field.holds_sentences,
            field.is_named(Role.TRANSLATION),
        ),
        default=None,
    )


def _back(fields: Sequence[Field]) -> tuple[str, ...]:
    """The meaning, the user's notes, the sounds and the pictures, but no dictionary's entry."""
    small = [field for field in fields if 0 < max(map(len, field.values)) <= _LONGEST_BACK]
    meaning = _first(
        field
        for field in small
        if field.is_text and field.is_named(*_MEANS) and not field.is_named(*_ECHOES)
    )
    notes = (f for f in small if f.is_named(Role.NOTES) and not f.is_named(Role.BOOKKEEPING))
    media = (field for field in fields if _is_media(field))
    return tuple(dict.fromkeys(field.name for field in (meaning, *notes, *media) if field))


def _is_media(field: Field) -> bool:
    """One that is named so counts even if these notes have none: others may."""
    values = [value for value in field.values if value]
    if field.is_named(Role.BOOKKEEPING) or any(len(value) > _LONGEST_BACK for value in values):
        return False
    has_media = mostly(bool(_MEDIA.search(value)) for value in values)
    if field.is_named(Role.AUDIO, Role.PICTURE):
        return has_media or not values
    return has_media and not field.is_text


def _spaced(text: str) -> str:
    """So that only whole words match, in scripts that show them."""
    words = re.findall(r"\w+", text)
    return "".join(words) if has_unspaced(text) else " ".join(["", *words, ""])


def mostly(findings: Iterable[bool]) -> bool:
    all_findings = list(findings)
    return 2 * sum(all_findings) > len(all_findings)


def _first(fields: Iterable[Field]) -> Field | None:
    return next(iter(fields), None)


def _name(field: Field | None) -> str:
    return field.name if field else ""
