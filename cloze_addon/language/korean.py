"""Korean: particles and endings are written as one with their word."""

from collections.abc import Iterable, Iterator

from . import korean_forms as forms
from . import korean_grammar
from .language import Language, Span


class Korean(Language):
    def is_form(self, headword: str, word: str) -> bool:
        return forms.form_length(self.fold(headword), self.fold(word)) > 0

    def without_particles(self, headword: str, word: str) -> str:
        noun = headword if word.startswith(headword) else word
        return word[: forms.form_length(headword, word)] or noun

    def is_in_compound(self, headword: str, word: str) -> bool:
        is_counter = word[0].isdecimal() and word.lstrip("0123456789").startswith(headword)
        return is_counter or (len(headword) > 1 and self.fold(headword) in self.fold(word))

    def begins_alike(self, headword: str, word: str) -> bool:
        return False

    def is_grammar(self, written: str) -> bool:
        return korean_grammar.is_marked(written)

    def find_grammar(self, written: str, text: str) -> Iterator[Span]:
        return korean_grammar.find(written, text)

    def _listed(self, word: str) -> str:
        """The list has stems where dictionaries have verbs."""
        return self.fold(word).removesuffix("다") or word

    def _find_lemmas(self, word: str) -> Iterable[str]:
        return forms.headwords(word, self.zipf)

    def _find_words(self, word: str) -> list[Span]:
        return [(0, forms.form_length(self.lemma(word), word) or len(word))]
