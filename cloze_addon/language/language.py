"""A language as a value: its words' frequencies, dictionary forms and stems."""

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any

from . import finding, japanese, korean
from .facts import Facts, all_facts, fold, unmarked
from .finding import Occurrence, Span
from .frequency import ranked_codes, word_list
from .vendor import LEMMA_LANGUAGES, library

_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", re.IGNORECASE)
_SAMPLE_TEXTS = 200
_SAMPLE_LETTERS = 2000
_CACHED_WORDS = 100_000
# A Snowball stemmer keeps the word that it is working on.
_stemming = threading.Lock()


@dataclass(frozen=True)
class Language:
    """Its data loads on first use. What it has no data for, it answers from spelling alone."""

    code: str = ""
    """Empty when the language is unknown."""

    @cached_property
    def facts(self) -> Facts:
        return all_facts().get(self.code, Facts(name=self.code))

    @property
    def name(self) -> str:
        return self.facts.name

    @property
    def is_right_to_left(self) -> bool:
        return self.facts.right_to_left

    def fold(self, word: str) -> str:
        """The spelling by which words are compared."""
        return _fold(word, self.code)

    def zipf(self, word: str) -> float:
        """How common this form is: 7 for "the", 3 for once in a million words, 0 if rarer."""
        return word_list(self.code).zipf(self._listed(word))

    def rank(self, word: str) -> int | None:
        """This form's place among the commonest, from 1."""
        return word_list(self.code).ranks.get(self._listed(word))

    def lemmas(self, word: str) -> tuple[str, ...]:
        """The dictionary forms that the word may have, likeliest first; at worst, itself."""
        return _lemmas(self, word) or (unmarked(word),)

    def stem(self, word: str) -> str:
        """Unrelated words may share a stem, so it only serves where a word is known to be."""
        return _stem(self, self.fold(word))

    def is_word(self, word: str) -> bool:
        """Whether a dictionary has it, as it does not have a typing error."""
        if dictionary := self._dictionary():
            word = unmarked(self.without_elision(word))
            spellings = {word, word.lower(), word.capitalize()}
            # The lists come from the web, so their rarer words include common misspellings.
            return self.zipf(word) >= 4 or any(
                dictionary.is_dictionary_member(spelling, self.code) for spelling in spellings
            )
        return self.zipf(word) > 0 or bool(_lemmas(self, word))

    def commonest(self, count: int) -> list[str]:
        """The dictionary forms of the commonest words, commonest first."""
        found: dict[str, None] = {}
        for word in word_list(self.code).words:
            if len(found) >= count:
                break
            found[self.lemmas(word)[0]] = None
        return list(found)

    def without_elision(self, word: str) -> str:
        """The "homme" of "l'homme"."""
        before, _, after = word.replace("’", "'").partition("'")
        is_elided = after and before.lower() in self.facts.elisions
        return word[len(before) + 1 :] if is_elided else word

    def find(
        self, headword: str, text: str, word_spans: Sequence[Span], *, strict: bool = False
    ) -> list[Occurrence]:
        """Where a headword, as a dictionary writes it, stands in any form.

        An occurrence has several spans when other words part it. Guesses from stems and parts of
        words suit a sentence that is known to hold the word; `strict` leaves them out.
        """
        return finding.find(self, headword, text, word_spans, strict=strict)

    def _listed(self, word: str) -> str:
        folded = self.fold(self.without_elision(word) if self.facts.elisions else word)
        # The Korean list has stems where dictionaries have verbs.
        return folded.removesuffix("다") or folded if self.code == "ko" else folded

    def _dictionary(self) -> Any:
        return _simplemma() if self.code in LEMMA_LANGUAGES else None


UNKNOWN = Language()


def is_code(code: str) -> bool:
    """Whether it looks like "de" or "pt-BR", which says nothing about what is known of it."""
    return _CODE.fullmatch(code) is not None


@cache
def named(code: str) -> Language:
    """The language with this code, whatever its region or script; else the unknown language."""
    parts = _CODE.fullmatch(code)
    if parts is None:
        return UNKNOWN
    base = parts[1].lower()
    base = next((known for known, facts in all_facts().items() if base in facts.aliases), base)
    return Language(code) if base == code else named(base)


def languages() -> list[Language]:
    """Those that the add-on has data for, by name."""
    return sorted(map(named, all_facts()), key=lambda language: language.name)


def detect(texts: Iterable[str]) -> Language:
    """The language that most of these plain texts are in, judged by the first few hundred."""
    codes, fits = ranked_codes(_sample(texts))
    return named(codes[0]) if fits else UNKNOWN


def likely(texts: Iterable[str], most: int = 3) -> list[Language]:
    """The best guesses, for a text that is too short for `detect` to be trusted."""
    return [named(code) for code in ranked_codes(_sample(texts))[0][:most]]


def _sample(texts: Iterable[str]) -> str:
    return "\n".join(text[:_SAMPLE_LETTERS] for text in islice(texts, _SAMPLE_TEXTS))


_fold = lru_cache(maxsize=_CACHED_WORDS)(fold)


@lru_cache(maxsize=_CACHED_WORDS)
def _lemmas(language: Language, word: str) -> tuple[str, ...]:
    word = unmarked(language.without_elision(word))
    if not word:
        return ()
    if language.code == "ja":
        form = japanese.first_form(word, 0, language.zipf)
        return (form.headword,) if form and japanese.is_whole(form, word) else ()
    if language.code == "ko":
        return tuple(korean.headwords(word, language.zipf))
    dictionary = language._dictionary()
    if dictionary is None:
        return ()
    spellings = dict.fromkeys([word, word.lower(), word.capitalize()])
    found = [dictionary.get_lemma(spelling, language.code) for spelling in spellings]
    # A second step leads from a declined participle to its verb.
    found += [dictionary.get_lemma(lemma, language.code) for lemma in found[:1] if lemma]
    return tuple(dict.fromkeys(filter(None, found)))


@lru_cache(maxsize=_CACHED_WORDS)
def _stem(language: Language, folded: str) -> str:
    stemmer = _stemmer(language.facts.stemmer)
    with _stemming:
        return str(stemmer.stemWord(folded)) if stemmer else folded


@cache
def _simplemma() -> Any:
    strategies = library("simplemma.strategies")
    return strategies and strategies.DefaultStrategy(low_memory=True)


@cache
def _stemmer(name: str) -> Any:
    snowball = library("snowballstemmer") if name else None
    return snowball and snowball.stemmer(name)
