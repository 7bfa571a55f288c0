"""What the contents of a field or column show, across a sample of notes or rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from ...core.text.notation import plain_text
from ...language import detect
from ...language.unspaced import has_unspaced
from .names import Role, roles_in

Sample = Sequence[Mapping[str, str]]
"""Some notes or rows: for each, the HTML of its fields by name."""

ASIDES = (Role.AUDIO, Role.PICTURE, Role.NOTES, Role.POS, Role.TAGS, Role.TOPIC)
LETTERS_READ = 1000  # Of each value.
WORDS_OF_A_SENTENCE = 3
_SAMPLE_SIZE = 60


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
        return [plain_text(value[:LETTERS_READ]).casefold() for value in self.values]

    @cached_property
    def is_text(self) -> bool:
        """False for numbers, sounds and pictures, and for the x that switches a card on."""
        is_aside = self.is_named(*ASIDES, Role.BOOKKEEPING)
        worded = mostly(any(map(str.isalpha, text)) for text in self.texts if text)
        return worded and not is_aside and not {"", "x", "y"}.issuperset(self.texts)

    @cached_property
    def word_count(self) -> float:
        counts = [len(t) / 1.5 if has_unspaced(t) else len(t.split()) for t in self.texts if t]
        return median(counts or [0])

    @property
    def holds_sentences(self) -> bool:
        """A meaning can have many words, but has no full stop."""
        is_long = self.word_count > WORDS_OF_A_SENTENCE and self.roles != {Role.ENGLISH}
        return is_long or mostly(text[-1] in ".?!。？！" for text in self.texts if text)

    @property
    def holds_questions(self) -> bool:
        return mostly(text[-1] in "?？؟" for text in self.texts if text)

    @cached_property
    def language(self) -> str:
        return detect(self.texts).code

    @property
    def holds_single_words(self) -> bool:
        return mostly(len(t) <= 3 if has_unspaced(t) else " " not in t for t in self.texts if t)

    def is_named(self, *roles: Role) -> bool:
        return not self.roles.isdisjoint(roles)

    def pairs(self, other: "Field") -> list[tuple[str, str]]:
        """The two fields' texts, where a note has both."""
        return [(a, b) for a, b in zip(self.texts, other.texts, strict=True) if a and b]

    def is_repeated_in(self, other: "Field") -> bool:
        """True if the other field mostly holds all of this one, in whole words."""
        return mostly(_spaced(own) in _spaced(theirs) for own, theirs in self.pairs(other))

    def is_word_of(self, sentence: "Field") -> bool:
        """True if this field is short, and the sentence mostly has its longest word's stem."""

        def stem(text: str) -> str:
            word: str = max(re.findall(r"\w+", text), key=len, default=text)
            return word[: max(1 if word >= "\u3000" else 3, len(word) - 2)]

        found = (len(a) < len(b) and stem(a) in b for a, b in self.pairs(sentence))
        return self.word_count <= WORDS_OF_A_SENTENCE + 1 and mostly(found)


def _spaced(text: str) -> str:
    """Put a space around each word, so that only whole words match."""
    words = re.findall(r"\w+", text)
    return "".join(words) if has_unspaced(text) else " ".join(["", *words, ""])


def mostly(findings: Iterable[bool]) -> bool:
    all_findings = list(findings)
    return 2 * sum(all_findings) > len(all_findings)
