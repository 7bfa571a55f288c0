"""What is known about each word of a vocabulary, so that no wrong option is a right answer too."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..core.errors import ClozeError
from . import english
from .clusters import Place, lemmas, place
from .option_tables import Neighbours
from .schemas import KnowledgePoint, appearance
from .wordnet import Lemma, WordNet, load_wordnet

_COMMON_SENSES = 3
# A meaning in Chinese marks its part of speech with these: 高兴的 is 高兴.
_CHINESE_ENDING = re.compile(r"(?<=[\u3400-\u9fff])[的地]$")

_SHARE_WITH_TO = 0.05
_SHARE_IN_ENGLISH = 0.7  # Many words of other languages look English.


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
            found = lemmas(gloss, wordnet)
            most = max((lemma.uses for lemma in found), default=0)
            for lemma in found:
                # A bare "mother" is not the rare verb, which is a synonym of "to father".
                if lemma.pos != "v" or 4 * lemma.uses >= most or gloss.startswith("to "):
                    senses.update(lemma.senses)
                    parents.update(_above(lemma, wordnet))
    # Adjectives under one head ("glad", "cheerful") are as good as synonyms.
    heads = {parent for parent in parents if wordnet.category(parent) == "adj.all"}
    senses |= heads - _series_heads(wordnet)
    return Footprint(frozenset(keys), frozenset(senses), frozenset(parents))


@cache
def _series_heads(wordnet: WordNet) -> frozenset[int]:
    """The heads of numbers and colours, whose members are the best distractors of all."""
    names = ("cardinal", "ordinal", "chromatic", "achromatic")
    found = (lemma for name in names for lemma in wordnet.lemmas(name, "a"))
    return frozenset(sense for lemma in found for sense in lemma.senses)


def _above(lemma: Lemma, wordnet: WordNet) -> Iterator[int]:
    """A noun's rare senses are left out, since by them a doctor is a kind of student."""
    is_noun = lemma.pos == "n"
    for order, sense in enumerate(lemma.senses):
        if not is_noun or order < _COMMON_SENSES:
            yield from wordnet.parents(sense)
        if is_noun and order == 0:  # "Furniture" is no wrong answer for a sofa.
            yield from wordnet.lineage(sense)


class DuplicateIdError(ClozeError):
    def __init__(self, point_id: str) -> None:
        super().__init__(f"Two knowledge points have the id {point_id!r}; give each its own.")
        self.point_id = point_id


class Lexicon:
    """Points without a word or a meaning are left out."""

    def __init__(self, points: Iterable[KnowledgePoint]) -> None:
        given = list(points)
        for point_id, count in Counter(point.id for point in given).most_common(1):
            if count > 1:
                raise DuplicateIdError(point_id)
        self.points = {p.id: p for p in given if p.word.strip() and p.meaning.strip()}
        self.wordnet = load_wordnet()
        self._spellings = {p.id: appearance(p.word) for p in self.points.values()}
        words = [p.word for p in self.points.values() if len(p.word) > 1]  # WordNet has letters.
        in_english = sum(english.is_english(word, self.wordnet) for word in words)
        # For a learner of English it is the words that WordNet knows, and not their meanings.
        self._words_are_english = in_english > _SHARE_IN_ENGLISH * len(self.points)
        self._meanings: defaultdict[str, list[str]] = defaultdict(list)
        for point in self.points.values():
            self._meanings[self._spellings[point.id]].append(point.meaning)
            if self._words_are_english:
                self._meanings[self._spellings[point.id]].append(point.word)
        self._footprints: dict[str, Footprint] = {}

    @cached_property
    def places(self) -> dict[str, Place]:
        points = [self._in_english(point) for point in self.points.values()]
        with_to = sum(point.meaning.casefold().startswith("to ") for point in points)
        verbs_have_to = with_to > _SHARE_WITH_TO * len(points)
        return {p.id: place(p, self.wordnet, verbs_have_to=verbs_have_to) for p in points}

    def neighbours(self, clash: Callable[[str, str], bool]) -> Neighbours:
        """An untagged word with no fair company in its category falls back on its word class."""
        narrow = Neighbours(self.places)
        lonely = {
            point_id: replace(own, circles=(*own.circles, own.word_class))
            for point_id, own in self.places.items()
            if not self.points[point_id].tagged("cluster")
            and all(clash(point_id, other) for other in narrow.near(point_id))
        }
        return Neighbours(self.places | lonely) if lonely else narrow

    def clash(self, point_id: str, other_id: str) -> bool:
        """Whether one could be taken as right for the other. A word always clashes with itself."""
        one, other = self._spellings[point_id], self._spellings[other_id]
        return one == other or self._footprint(one).clashes(self._footprint(other))

    def _in_english(self, point: KnowledgePoint) -> KnowledgePoint:
        if self._words_are_english and not english.is_english(point.meaning, self.wordnet):
            return replace(point, meaning=point.word)
        return point

    def _footprint(self, spelling: str) -> Footprint:
        """By spelling, since a word entered twice can mean what either entry says."""
        if spelling not in self._footprints:
            self._footprints[spelling] = footprint(self._meanings[spelling], self.wordnet)
        return self._footprints[spelling]
