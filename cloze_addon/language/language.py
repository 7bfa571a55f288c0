"""A language as a value: its words' frequencies, dictionary forms and stems."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any

from . import finding, japanese, korean
from .facts import Facts, all_facts, fold, unmarked
from .finding import Occurrence, Span
from .frequency import fitting_codes, likely_codes, word_list
from .splitter_libraries import is_guessed_word
from .vendor import HOW_TO_GET_LIBRARIES, LEMMA_LANGUAGES, library, library_folder

_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", re.IGNORECASE)
_SAMPLE_TEXTS = 200
_SAMPLE_LETTERS = 2000
_SURELY_A_WORD = 4
# A shorter irregular form is a whole word, and never the end of one.
_SHORTEST_ENDING = 3
_LONE_LETTER = 6
# So many of a language's thousand commonest words may be in a foreign script.
_BORROWED = 60
_JOINERS = re.compile("['\u200c‐-]")
_UNSTRESSED = str.maketrans("áéêíóôú", "aeeioou")
_CACHED_WORDS = 100_000
# A Snowball stemmer keeps the word that it is working on.
_stemming = threading.Lock()


@dataclass(frozen=True, eq=False)
class Language:
    """Get it from `named`, which has one for each code.

    Its data loads on first use. What it has no data for, it answers from spelling alone.
    """

    code: str = ""
    """Empty when the language is unknown."""

    @cached_property
    def facts(self) -> Facts:
        return all_facts().get(self.code, Facts(name=self.code))

    @property
    def name(self) -> str:
        return self.facts.name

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

    def lemma(self, word: str) -> str:
        """The likeliest dictionary form alone, which takes fewer look-ups."""
        return _first_lemma(self, word) or self.lemmas(word)[0]

    def headword(self, word: str, word_class: str) -> str:
        """The dictionary form that suits the word's class, in Universal Dependencies' terms."""
        lemmas, folded = self.lemmas(word), self.fold(word)
        if self.facts.capital_nouns:
            is_noun = word_class in ("NOUN", "PROPN")
            lemmas = tuple(each for each in lemmas if each[0].isupper() == is_noun) or lemmas
        elif word_class != "PROPN":
            lemmas = tuple(each if each.isupper() else each.lower() for each in lemmas)
        if word_class == "VERB":
            endings = tuple(self.facts.verb_endings)
            verbs = [each for each in lemmas if each.endswith(endings)] or [
                each
                for each in self.guesses(word)
                if each.endswith(endings) and self.in_dictionary(each) and self.lemma(each) == each
            ]
            inflected = [each for each in verbs or lemmas if self.fold(each) != folded]
            return max(inflected or verbs or lemmas[:1], key=self.zipf)
        if word_class in ("NOUN", "ADJ") and folded.endswith(tuple(self.facts.noun_endings)):
            return folded
        return lemmas[0]

    def guesses(self, word: str) -> list[str]:
        """What the word might be a form of, by rule of thumb. Most of these are no words."""
        return [
            re.sub(pattern, instead, self.fold(word)) for pattern, instead in self.facts.guesses
        ]

    def hosts(self, word: str) -> set[str]:
        """What may be left without attached pronouns, and without the accent that they bring."""
        folded = self.fold(word)
        hosts = {re.sub(pattern, instead, folded) for pattern, instead in self.facts.hosts}
        return {
            each for host in hosts - {folded, ""} for each in (host, host.translate(_UNSTRESSED))
        }

    def spellings(self, headword: str) -> list[str]:
        """The other ways to write this dictionary form: 分かる for わかる."""
        return japanese.other_spellings(headword) if self.code == "ja" else []

    def could_be_a_word(self, word: str) -> bool:
        """Unlike a number, an address, a lone letter or a word in another script."""
        letters = _JOINERS.sub("", self.fold(word))
        if not letters or any(unicodedata.category(each)[0] not in "LM" for each in letters):
            return False
        scripts = _scripts(self.code)
        if scripts and _script(letters[0]) not in scripts:
            return False
        if self.code == "zh":
            # What only the splitter's statistics vouch for is mostly two words: 条鱼.
            return self.zipf(letters) > 0 or not is_guessed_word(letters)
        return len(letters) > 1 or not letters.islower() or self.zipf(letters) > _LONE_LETTER

    def words_in(self, word: str) -> list[Span]:
        """Where the words worth learning are in what the splitter took for one word.

        That leaves out the l' of l'homme, the 've of I've, and Korean and Japanese particles.
        """
        return _words_in(self, word)

    def stem(self, word: str) -> str:
        """Unrelated words may share a stem, so it only serves where a word is known to be."""
        return _stem(self, self.fold(word))

    def is_word(self, word: str) -> bool:
        """Whether the language has this word, as it does not have a typing error."""
        if self._dictionary():
            # The lists come from the web, so their rarer words include common misspellings.
            return self.zipf(word) >= _SURELY_A_WORD or self.in_dictionary(word)
        return self.zipf(word) > 0 or bool(_lemmas(self, word))

    def in_dictionary(self, word: str) -> bool:
        """Whether its dictionary form is on record, rather than guessed."""
        dictionary, word = self._dictionary(), unmarked(self.without_elision(word))
        spellings = (word, word.lower(), word.capitalize()) if dictionary else ()
        return any(dictionary.is_dictionary_member(spelling, self.code) for spelling in spellings)

    def commonest(self, count: int) -> list[str]:
        """The dictionary forms of the commonest words, commonest first."""
        found: dict[str, None] = {}
        for word in word_list(self.code).words:
            if len(found) >= count:
                break
            found[self.lemma(word)] = None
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

    def is_split_verb(self, verb: str, particle: str) -> bool:
        """Whether these are the two parts of one verb: "stehe" and "auf", "gave" and "up"."""
        particle = self.fold(particle)
        if particle in self.facts.particles:
            return any(self.is_word(particle + lemma.lower()) for lemma in self.lemmas(verb))
        return particle in self.facts.adverbs

    def _listed(self, word: str) -> str:
        folded = self.fold(self.without_elision(word) if self.facts.elisions else word)
        # The Korean list has stems where dictionaries have verbs.
        return folded.removesuffix("다") or folded if self.code == "ko" else folded

    def _dictionary(self) -> Any:
        return _simplemma() if self.code in LEMMA_LANGUAGES else None


UNKNOWN = Language()


def dictionary_advice() -> str | None:
    """What a plain clone should say, since it has no dictionary forms."""
    if library_folder("simplemma"):
        return None
    return f"Words are only recognised as they are written. {HOW_TO_GET_LIBRARIES}"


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
    codes = fitting_codes(_sample(texts))
    return named(codes[0]) if codes else UNKNOWN


def likely(texts: Iterable[str]) -> list[Language]:
    """The few that a text could be in, when it is too short for `detect` to be trusted."""
    return [named(code) for code in likely_codes(_sample(texts))]


def _sample(texts: Iterable[str]) -> str:
    return "\n".join(text[:_SAMPLE_LETTERS] for text in islice(texts, _SAMPLE_TEXTS))


_fold = lru_cache(maxsize=_CACHED_WORDS)(fold)


@lru_cache(maxsize=_CACHED_WORDS)
def _first_lemma(language: Language, word: str) -> str | None:
    dictionary, word = language._dictionary(), unmarked(language.without_elision(word))
    return dictionary.get_lemma(word, language.code) if dictionary and word else None


@lru_cache(maxsize=_CACHED_WORDS)
def _lemmas(language: Language, word: str) -> tuple[str, ...]:
    word = unmarked(language.without_elision(word))
    if not word:
        return ()
    if language.code == "ja":
        first = japanese.first_forms(word, 0, word_list("ja").zipf)
        return tuple(form.headword for form in first if japanese.is_whole(form, word))
    if language.code == "ko":
        return tuple(korean.headwords(word, language.zipf))
    if language._dictionary() is None:
        return ()
    spellings = [word, word.lower(), *[word.capitalize()] * language.facts.capital_nouns]
    found = [_first_lemma(language, each) for each in spellings]
    # A second step leads from a declined participle to its verb.
    found += [_first_lemma(language, lemma) for lemma in found[:1] if lemma]
    forms = {word.lower(), *(lemma.lower() for lemma in found[:1] if lemma)}
    found += sorted(
        lemma
        for ending, replacement in _irregular(language)
        for form in forms
        if form.endswith(ending)
        and language.in_dictionary(lemma := form.removesuffix(ending) + replacement)
        and (form == ending or len(ending) >= _SHORTEST_ENDING)
    )
    return tuple(dict.fromkeys(filter(None, found)))


@lru_cache(maxsize=_CACHED_WORDS)
def _words_in(language: Language, word: str) -> list[Span]:
    if language.code == "ja":
        return japanese.content_words(word, word_list("ja").zipf)
    if language.code == "ko":
        return [(0, korean.form_length(language.lemma(word), word) or len(word))]
    start = len(word) - len(language.without_elision(word))
    before, _, clitic = word.replace("’", "'").rpartition("'")
    return [(start, len(before if before and clitic.lower() in language.facts.clitics else word))]


@cache
def _scripts(code: str) -> set[str]:
    """Those that its commonest words are written in."""
    counts = Counter(_script(word[0]) for word in word_list(code).words[:1000])
    return {script for script, count in counts.items() if count > _BORROWED}


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


@cache
def _irregular(language: Language) -> list[list[str]]:
    return [rule.split(">") for rule in language.facts.irregular]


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
