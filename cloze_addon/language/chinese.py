"""Chinese: two scripts, and a word splitter whose words are only a guide."""

from collections.abc import Iterator

from .language import Language
from .splitter_libraries import is_guessed_word
from .traits import TO_SIMPLIFIED

# They complete the word before them, as a unit does its figure: 椅子上, 吃完, 15年.
_CLOSERS = frozenset({*"上里中内完掉成", "完了", "时候"})


class Chinese(Language):
    has_spaces = False
    parts_words = True
    look_alike = "ja"

    def tag_for(self, text: str) -> str:
        return "zh" if self.for_models(text) == text else "zh-Hant"

    def for_models(self, word: str) -> str:
        return word.translate(TO_SIMPLIFIED)

    def is_doubtful(self, word: str) -> bool:
        """What only the splitter's statistics vouch for is mostly two words: 条鱼."""
        return not self.zipf(word) and is_guessed_word(word)

    def closes_compound(self, before: str, word: str) -> bool:
        return before.isdecimal() or word in _CLOSERS

    def known_by_parts(self, word: str) -> Iterator[tuple[str, ...]]:
        """The splitter leaves 很多 and 朋友们 whole, though they are two words each."""
        if word[-1:] in self.traits.suffixes:
            yield (word[:-1],) if len(word) > 1 else ()
            return
        halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
        yield from (parts for parts in halves if not self.traits.clinging.isdisjoint(parts))
