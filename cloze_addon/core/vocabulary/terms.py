"""The words and expressions of a sentence that a learner might have a card for."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...language import Language
from ...language.known import Known
from ...language.phrases import Analysis
from ...language.unspaced import has_unspaced
from ..cloze.sentence import Sentence
from ..cloze.targets import with_whole_atoms
from ..text.markup import BLOCK_EDGE, Span

# The list has no expressions. One is taken to be this much rarer than its rarest word.
_EXPRESSION_RARITY = 2
_NOT_IN_EXPRESSIONS = frozenset({"PROPN", "NUM", "PRON"})
_ABBREVIATION = re.compile(r"\w{1,3}\.(?:[,)]|\s?\w)")


class Word(NamedTuple):
    """A word or expression, in one form."""

    headword: str
    forms: tuple[str, ...]
    """One, or one for each word of an expression."""
    zipf: float
    is_name: bool = False
    """Or a number or abbreviation: nothing that is learned as a word."""
    is_idiom: bool = False
    """Whether knowing its words is not enough, as with "give up"."""
    word_class: str = ""

    def is_known(self, known: Known) -> bool:
        if known.has(self.headword):
            return True
        language = known.language
        if language.traits.capital_nouns and self.word_class == "NOUN":
            # "Rang" is no form of "ringen".
            lemmas = language.lemmas(self.forms[0])
            if self.headword[0].isupper() and any(each.islower() for each in lemmas):
                return any(known.has(each) for each in (*self.forms, *lemmas) if not each.islower())
        return not self.is_idiom and all(form in known for form in self.forms)


class Term(NamedTuple):
    word: Word
    parts: tuple[Span, ...]


class MarkedWord(NamedTuple):
    parts: tuple[Span, ...]
    headword: str
    is_known: bool


def marked_words(sentence: Sentence, known: Known) -> list[MarkedWord]:
    """For the preview. Names, numbers and particles are neither known nor unknown."""
    return [
        MarkedWord(parts, word.headword, word.is_known(known))
        for word, parts in terms_of(sentence, known.language)
        if not word.is_name
    ]


def terms_of(sentence: Sentence, language: Language) -> tuple[Term, ...]:
    """In reading order. The words of an expression are not listed apart from it."""
    text, spans = sentence.visible, sentence.spans
    analysis = Analysis(language, text, spans)
    terms = []
    alone = set(range(len(spans)))
    for words, headword in analysis.expressions:
        forms = tuple(text[a:b] for at in words for a, b in _words_at(language, text, spans[at]))
        parts, classes = _joined(spans, words), [analysis.classes[at] for at in words]
        is_cut = any(BLOCK_EDGE in text[start:end] for start, end in parts)
        # A Chinese frame such as 虽然…但是 is grammar, and its words are asked one by one.
        is_frame = len(parts) > 1 and has_unspaced(headword)
        if forms and not (is_cut or is_frame or _NOT_IN_EXPRESSIONS.intersection(classes)):
            terms.append(Term(_expression(language, headword, forms, classes), parts))
            alone -= set(words)
    for at in alone:
        is_name = _is_name(language, analysis, text, spans, at)
        for start, end in _words_at(language, text, spans[at]):
            word = _word(language, text[start:end], analysis.classes[at], is_name)
            terms.append(Term(word, ((start, end),)))
    if sentence.markup.atoms:
        terms = [Term(word, with_whole_atoms(sentence, parts)) for word, parts in terms]
    return tuple(sorted(terms, key=lambda term: term.parts))


def _is_name(
    language: Language, analysis: Analysis, text: str, spans: tuple[Span, ...], at: int
) -> bool:
    start, end = spans[at]
    if analysis.classes[at] == "NUM" or _ABBREVIATION.match(text, start):
        return True
    if not analysis.is_name_or_number(at):
        return False
    # Where no capital shows a name, the dictionary knows better than the tagger.
    word = text[start:end]
    is_plain = (at == 0 or word.islower()) and language.lemma(word).islower()
    return not (is_plain and language.in_dictionary(word))


def _words_at(language: Language, text: str, span: Span) -> list[Span]:
    start, end = span
    return [(start + a, start + b) for a, b in language.words_in(text[start:end])]


def _joined(spans: tuple[Span, ...], words: tuple[int, ...]) -> tuple[Span, ...]:
    parts: list[Span] = []
    for at in words:
        parts.append((parts.pop()[0] if at - 1 in words else spans[at][0], spans[at][1]))
    return tuple(parts)


def _expression(
    language: Language, headword: str, forms: tuple[str, ...], classes: list[str]
) -> Word:
    zipf = language.zipf(headword) or min(map(language.zipf, forms)) - _EXPRESSION_RARITY
    is_verb = classes[0] == "VERB" and not has_unspaced(headword)
    is_idiom = is_verb and ("NOUN" in classes or language.is_split_verb(forms[0], forms[-1]))
    return Word(headword, forms, zipf, is_idiom=is_idiom)


@lru_cache(maxsize=50_000)
def _word(language: Language, form: str, word_class: str, is_name: bool) -> Word:
    headword = language.headword(form, word_class)
    zipf = max(language.zipf(form), language.zipf(headword))
    is_name = is_name or not language.could_be_a_word(form)
    return Word(headword, (form,), zipf, is_name, word_class=word_class)
