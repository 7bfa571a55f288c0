"""Japanese: phrases in place of words, inflection by rule, and several spellings of one word."""

import unicodedata
from collections.abc import Iterable, Iterator, Set

from . import headwords
from . import japanese_forms as forms
from .frequency import word_list
from .headwords import Headword
from .language import Language, Span


class Japanese(Language):
    has_spaces = False
    look_alike = "zh"

    def spellings(self, headword: str) -> list[str]:
        return forms.other_spellings(headword)

    def known_by_parts(self, word: str) -> Iterator[tuple[str, ...]]:
        """As in 本当に, その後 and 事務所. Two lone kanji make a new word, though."""
        for head, tail in ((word[:cut], word[cut:]) for cut in range(1, len(word))):
            if tail in self.traits.suffixes or head in self.traits.prefixes:
                rest = head if tail in self.traits.suffixes else tail
                if len(rest) > 1 or not forms.has_hiragana(rest):
                    yield (rest,)
            elif len(head) > 1 and not forms.has_hiragana(word):
                yield head, tail

    def form_end(self, headword: str, text: str, start: int) -> int | None:
        return forms.form_end(headword, text, start)

    def stands_alone(self, text: str, span: Span, starts: Set[int], ends: Set[int]) -> bool:
        return forms.stands_alone(text, *span, starts)

    def is_word_within(self, letter: str, word: str, before: str) -> bool:
        return before.isnumeric()

    def respelled(self, written: str) -> Iterator[list[Headword]]:
        yield headwords.read(headwords.in_kana(written), self.traits)
        if (apart := unicodedata.normalize("NFD", written)) != written:
            yield [Headword(tuple(apart))]  # half-width kana have their marks apart: ﾊﾞｽ
        wanted = ("".join(each.words) for each in headwords.read(written, self.traits))
        yield [Headword((other,)) for each in wanted for other in self.spellings(each)]

    def _find_lemmas(self, word: str) -> Iterable[str]:
        first = forms.first_forms(word, 0, word_list(self.code).zipf)
        return (form.headword for form in first if forms.is_whole(form, word))

    def _find_words(self, word: str) -> list[Span]:
        return forms.content_words(word, word_list(self.code).zipf)
