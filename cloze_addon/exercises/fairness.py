"""Never a second right answer: when one word may not be a wrong option for another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from . import english
from .clusters import entries
from .lookalike import appearance
from .wordnet import Entry, WordNet

_COMMON_SENSES = 3
# A meaning in Chinese marks its part of speech with these: 高兴的 is 高兴.
_CHINESE_ENDING = re.compile(r"(?<=[\u3400-\u9fff])[的地]$")


@dataclass(frozen=True)
class Footprint:
    """All that a word can mean."""

    keys: frozenset[str]  # Its glosses, and the stems of their content words.
    senses: frozenset[int]
    parents: frozenset[int]  # For a noun's main sense, all ancestors.

    def clashes(self, other: "Footprint") -> bool:
        """Whether they share wording, or are WordNet synonyms or parent and child. Symmetric."""
        return not (
            self.keys.isdisjoint(other.keys)
            and self.senses.isdisjoint(other.senses)
            and self.senses.isdisjoint(other.parents)
            and self.parents.isdisjoint(other.senses)
        )


def footprint(meanings: Iterable[str], wordnet: WordNet) -> Footprint:
    keys: set[str] = set()
    senses: set[int] = set()
    parents: set[int] = set()
    for meaning in meanings:
        for sense in english.senses(meaning):
            keys.add(f"={appearance(sense)}")
            for word in english.content_words(english.without_lead_in(sense.casefold())):
                keys |= english.stems(word, wordnet)
        for gloss in english.glosses(meaning):
            keys.add(f"={appearance(_CHINESE_ENDING.sub('', english.without_lead_in(gloss)))}")
            found = entries(gloss, wordnet)
            most = max((entry.uses for entry in found), default=0)
            for entry in found:
                # A bare "mother" is not the rare verb, which is a synonym of "to father".
                if entry.pos != "v" or 4 * entry.uses >= most or gloss.startswith("to "):
                    senses.update(entry.senses)
                    parents.update(_above(entry, wordnet))
    # Adjectives under one head ("glad", "cheerful") are as good as synonyms.
    heads = {parent for parent in parents if wordnet.category(parent) == "adj.all"}
    senses |= heads - _series_heads(wordnet)
    return Footprint(frozenset(keys), frozenset(senses), frozenset(parents))


@cache
def _series_heads(wordnet: WordNet) -> frozenset[int]:
    """The heads of numbers and colours, whose members are the best distractors of all."""
    names = ("cardinal", "ordinal", "chromatic", "achromatic")
    found = (entry for name in names for entry in wordnet.entries(name, "a"))
    return frozenset(sense for entry in found for sense in entry.senses)


def _above(entry: Entry, wordnet: WordNet) -> Iterator[int]:
    """A noun's rare senses are left out, since by them a doctor is a kind of student."""
    is_noun = entry.pos == "n"
    for order, sense in enumerate(entry.senses):
        if not is_noun or order < _COMMON_SENSES:
            yield from wordnet.parents(sense)
        if is_noun and order == 0:  # "Furniture" is no wrong answer for a sofa.
            yield from wordnet.lineage(sense)
