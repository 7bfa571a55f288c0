"""Finds a headword in a sentence, in whatever form it has there.

The ways to match are tried in turn, surest first, and the first that finds anything decides.
So "art" is never looked for in "party" while the sentence has "art" or "arts".
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from . import headwords
from .finding_unspaced import Occurrence, unspaced_attempts
from .headwords import Headword
from .language import Language, Span
from .unspaced import has_unspaced

_CLAUSE_END = re.compile(r"[,;:.!?()\n–—，。！？；]| - ")
_PIECE = re.compile(r"[^-‐‑'’/]+")
_LONGEST_GAP = 4


class Word(NamedTuple):
    start: int
    end: int
    text: str
    clause: int


Matcher = Callable[[Language, str, str], bool]
"""Whether, in a language, a word of a headword has this form."""


def find_headword(
    language: Language, written: str, text: str, spans: Sequence[Span], *, strict: bool = False
) -> list[Occurrence]:
    """Where a headword, as a dictionary writes it, stands among the words at `spans`, in any form.

    An occurrence has several spans when other words part it. Guesses from stems and parts of words
    suit a sentence that is known to hold the word; `strict` leaves them out.
    """
    attempts = _attempts(language, written, text, spans, strict)
    return next(filter(None, map(without_overlaps, attempts)), [])


def _attempts(
    language: Language, written: str, text: str, spans: Sequence[Span], strict: bool
) -> Iterator[Iterable[Occurrence]]:
    def attempts_at(wanted: list[Headword]) -> Iterator[Iterable[Occurrence]]:
        unspaced = [headword for headword in wanted if has_unspaced("".join(headword.words))]
        spaced = [headword for headword in wanted if headword not in unspaced]
        yield from unspaced_attempts(language, unspaced, text, spans, strict)
        yield from _spaced_attempts(language, spaced, text, spans, strict)

    traits = language.traits
    wanted = headwords.read(written, traits)
    attempts = attempts_at(wanted)
    if not strict:
        if not language.is_grammar(written):
            yield next(attempts, ())
        yield ((span,) for span in language.find_grammar(written, text))
    yield from attempts
    if strict:
        return
    yield from attempts_at([loose for each in wanted for loose in headwords.loosened(each, traits)])
    for respelled in language.respelled(written):
        yield from attempts_at(respelled)


def without_overlaps(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """In the text's order. Of two that overlap, the one with more letters stays."""
    kept: list[Occurrence] = []
    taken: set[int] = set()
    for occurrence in sorted(occurrences, key=lambda spans: sum(s - e for s, e in spans)):
        letters = {at for span in occurrence for at in range(*span)}
        if taken.isdisjoint(letters):
            kept.append(occurrence)
            taken |= letters
    return sorted(kept)


def _spaced_attempts(
    language: Language, wanted: list[Headword], text: str, spans: Sequence[Span], strict: bool
) -> Iterator[Iterable[Occurrence]]:
    if not wanted:
        return
    words = _words(text, (part for span in spans for part in _unelided(language, text, span)))
    pieces = _words(text, (m.span() for w in words for m in _PIECE.finditer(text, w.start, w.end)))
    ways: list[tuple[Matcher, list[Word]]] = [(type(language).is_form, words)]
    if not strict:
        ways += [(type(language).is_form, pieces), (_shares_stem, words), (_shares_stem, pieces)]
        ways += [(_is_guessed, words), (_has_pronouns, words)]
        ways += [(type(language).is_in_compound, words), (type(language).begins_alike, words)]
    for matches, among in ways:
        search = _Search(language, matches, among)
        yield (found for headword in wanted for found in search.occurrences(headword))


def _words(text: str, spans: Iterable[Span]) -> list[Word]:
    words: list[Word] = []
    clause = 0
    for start, end in spans:
        clause += bool(words and _CLAUSE_END.search(text, words[-1].end, start))
        words.append(Word(start, end, text[start:end], clause))
    return words


def _unelided(language: Language, text: str, span: Span) -> list[Span]:
    start, end = span
    cut = end - len(language.without_elision(text[start:end]))
    return [(start, cut), (cut, end)] if cut > start else [span]


class _Search(NamedTuple):
    language: Language
    matches: Matcher
    words: list[Word]

    def occurrences(self, headword: Headword) -> Iterator[Occurrence]:
        places = [self._places(word) for word in headword.words]
        if headword.is_prefix:
            prefix = self.language.fold(headword.words[-1])
            folded = (self.language.fold(word.text) for word in self.words)
            places[-1] = [at for at, word in enumerate(folded) if word.startswith(prefix)]
        if len(places) == 1:
            yield from self._split_verbs(headword.words[0])
        for indices in self._sequences(places):
            yield self._spans(indices, headword)

    def _places(self, wanted: str) -> list[int]:
        return [
            at
            for at, word in enumerate(self.words)
            if self.matches(self.language, wanted, word.text)
        ]

    def _sequences(self, places: list[list[int]]) -> list[list[int]]:
        """One place for each word: side by side if they ever are, or else near each other."""
        if found := self._in_order(places, 0) or self._in_order(places, _LONGEST_GAP):
            return found
        if not self.language.traits.free_order or len(places) > 4:
            return []
        orders = permutations(places)
        return [found for order in orders for found in self._in_order(order, len(self.words))]

    def _in_order(self, places: Sequence[list[int]], gap: int) -> list[list[int]]:
        found = [[first] for first in places[0]]
        for following in places[1:]:
            found = [
                [*indices, near[0]]
                for indices in found
                if (near := [at for at in following if self._is_near(indices[-1], at, gap)])
            ]
        # Of two starts with one end, the later is the closer.
        return list({indices[-1]: indices for indices in found}.values())

    def _is_near(self, before: int, after: int, gap: int) -> bool:
        in_clause = self.words[before].clause == self.words[after].clause
        return after == before + 1 or (in_clause and 0 < after - before <= gap + 1)

    def _split_verbs(self, verb: str) -> Iterator[Occurrence]:
        """Such as "stehe" and "auf" for "aufstehen"."""
        traits, fold = self.language.traits, self.language.fold
        for particle in traits.particles:
            if verb.startswith(particle) and len(verb) > len(particle) + 2:
                particles = [
                    at for at, word in enumerate(self.words) if fold(word.text) == particle
                ]
                for at in self._places(verb[len(particle) :]) if particles else ():
                    later = [other for other in particles if other > at]
                    ending = [other for other in later if self._ends_clause(other)]
                    if ending or (later and self.matches is not type(self.language).is_form):
                        yield self._spans([at, (ending or later)[0]])

    def _ends_clause(self, at: int) -> bool:
        if at + 1 == len(self.words):
            return True
        word, following = self.words[at : at + 2]
        return (
            word.clause != following.clause or following.text in self.language.traits.conjunctions
        )

    def _spans(self, indices: list[int], headword: Headword | None = None) -> Occurrence:
        spans: list[Span] = []
        for at in indices:
            start, end, text, _ = self.words[at]
            if headword and at == indices[-1]:
                end = start + len(self.language.without_particles(headword.words[-1], text))
            spans.append((spans.pop()[0] if at - 1 in indices else start, end))
        return tuple(spans)


def _shares_stem(language: Language, wanted: str, word: str) -> bool:
    folded = language.fold(word)
    forms = [word, *language.lemmas(word)]
    forms += (folded.removeprefix(prefix) for prefix in language.traits.prefixes)
    return not _stems(language, [wanted, *language.lemmas(wanted)]).isdisjoint(
        _stems(language, forms)
    )


def _is_guessed(language: Language, wanted: str, word: str) -> bool:
    return language.stem(wanted) in _stems(language, language.guesses(word))


def _has_pronouns(language: Language, wanted: str, word: str) -> bool:
    return language.fold(wanted).endswith(tuple(language.traits.verb_endings)) and any(
        matches(language, wanted, host)
        for host in language.hosts(word)
        for matches in (type(language).is_form, _is_guessed)
    )


def _stems(language: Language, words: Iterable[str]) -> set[str]:
    return {language.stem(word) for word in words if word}
