"""What is particular to Chinese words with English meanings."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..core.unspaced import has_unspaced, is_japanese
from . import english, pinyin
from .clusters import GRAMMAR_CLASSES, Place
from .corpus import Usage
from .neighbours import Neighbours
from .option_tables import Offer
from .patterns import Patterns, starter_patterns
from .populator import GeneralSchemaPopulator, Questions
from .schemas import PromptType
from .vocabulary import ExampleSentence, KnowledgePoint
from .wordnet import load_wordnet

# Dictionaries mix cross-references into meanings. They can show the answer's characters or sound.
_REFERENCE = re.compile(r"CL:|\bpr\. |^surname [A-Z]|variant of|^abbr\. for|also written")
_REDIRECTION = re.compile(r"(?:^see(?: also)?|variant of) [\u3400-\u9fff]")
_ASIDE = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)")
_HAN = re.compile(r"[\u3400-\u9fff]")
_LONGEST_ASIDE = 40

_NUMBER = re.compile("[0-9.一二两三四五六七八九十百千万几半]+")
_COUNT = re.compile(f"(?:{_NUMBER.pattern}|[这那哪每]) ?$")
# These cannot stand alone, so they make no tile of their own.
_SUFFIXES = frozenset("的地得了着过们儿")
# A word that may stand before or after the subject shares its tile, so that one order is right.
_LONGEST_SUBJECT = 3
_MOVABLE = re.compile(
    "[今明昨前后去每那].?[天年晚早日]|现在|刚才|最近|以前|从前|以后|后来|将来|过去|平时|有时|通常|[早晚]上"
    "|[上中下]午|星期|周[末一二三四五六日]|[上下这每]个?[周月次]|也许|或许|可能|大概|其实|当然|突然|为什么"
    "|虽然|如果|要是|因为|既然|即使|无论|不管|只要|恐怕|难道|到底|终于|原来|目前|当时|那时|起初"
)


class ChineseSchemaPopulator(GeneralSchemaPopulator):
    """`minimal_pairs` are groups of words to tell apart; so are words tagged `pair:NAME`."""

    PROMPT_TYPES = (
        PromptType("chinese_to_english", 'What is the English for "{value}"?'),
        PromptType("english_to_chinese", 'What is the Chinese for "{value}"?'),
        PromptType("minimal_pair", "How do you write {value}?"),
    )

    def __init__(
        self,
        knowledge_points: Iterable[KnowledgePoint],
        sentences: Iterable[ExampleSentence] = (),
        *,
        patterns: Patterns | None = None,
        minimal_pairs: Iterable[Sequence[str]] = (),
    ) -> None:
        extended = starter_patterns("chinese").extended(patterns or Patterns())
        super().__init__(knowledge_points, sentences, patterns=extended)
        self._pairs: dict[str, list[str]] = {}
        for pair in minimal_pairs:
            for word in pair:
                self._pairs.setdefault(word, []).append("pair " + " ".join(pair))

    def _questions(self) -> Iterator[Questions]:
        yield from super()._questions()
        yield self._minimal_pairs()

    def _minimal_pairs(self) -> Questions:
        """The prompt has the meaning too, since several words can have one reading."""
        heard = [point for point in self._points.values() if point.reading]
        meanings = self._meanings
        prompts = {p.id: f'{p.reading}, "{meanings[p.id]}"' for p in heard if p.id in meanings}
        words, places = dict(self._words), {}
        for point in self._points.values():
            listed = [*self._pairs.get(point.word, ()), *(f"tag {n}" for n in point.tagged("pair"))]
            circles = (*listed, *pinyin.sound_circles(point.reading))
            places[point.id] = Place(f"length {len(point.word)}", circles)
        known = set(words.values())
        for word, listed in self._pairs.items():
            if word not in known:
                words[f"word:{word}"] = word
                places[f"word:{word}"] = Place(f"length {len(word)}", tuple(listed))

        def clash(point_id: str, other_id: str) -> bool:
            have_meanings = point_id in self._points and other_id in self._points
            return have_meanings and self._lexicon.clash(point_id, other_id)

        return prompts, Offer(Neighbours(places), words, clash)

    def _shown_senses(self, point: KnowledgePoint) -> list[str]:
        def kept(aside: re.Match[str]) -> str:
            unfit = has_unspaced(aside[0]) or _REFERENCE.search(aside[0])
            return "" if unfit else aside[0]

        own = [sense for sense in english.senses(point.meaning) if not _REDIRECTION.search(sense)]
        senses = [_ASIDE.sub(kept, sense).strip() for sense in own]
        senses = [s for s in senses if s and not _REFERENCE.search(s)]
        clean = [sense for sense in senses if not has_unspaced(sense)]
        masked = [sense.replace(point.word, "~") for sense in senses or own]
        return [_without_long_asides(sense) for sense in clean or masked]

    def _clash(self, point_id: str, other_id: str) -> bool:
        """Like words with a character in common are often synonyms (保护, 保卫), bar things."""
        if super()._clash(point_id, other_id):
            return True
        one, other = (self._lexicon.places[key] for key in (point_id, other_id))
        if one.word_class != other.word_class or (one.is_concrete and other.is_concrete):
            return False
        return not set(self._words[point_id]).isdisjoint(self._words[other_id])

    def _joins(self, words: Sequence[str], index: int) -> bool:
        before = words[index - 1]
        if words[index] in _SUFFIXES or before == "第" or _NUMBER.fullmatch(before):
            return True
        movable = words[:2] if index == 1 else [words[index]]
        return index <= _LONGEST_SUBJECT and any(map(_MOVABLE.match, movable))

    def _shows_the_word(self, usage: Usage) -> bool:
        """A single character has many senses, and may be a piece of a word that was cut badly."""
        if usage.is_own or usage.gloss_rank is not None or len(usage.point.word) > 1:
            return True
        word_class = self._lexicon.places[usage.point.id].word_class
        if word_class == "classifier":
            return _COUNT.search(usage.text, 0, usage.spans[0][0]) is not None
        return not usage.example.translation or word_class in GRAMMAR_CLASSES


def _without_long_asides(sense: str) -> str:
    short = _ASIDE.sub(lambda aside: "" if len(aside[0]) > _LONGEST_ASIDE else aside[0], sense)
    return short.strip() or sense


def is_chinese_with_english(points: Sequence[KnowledgePoint]) -> bool:
    wordnet = load_wordnet()

    def fits(point: KnowledgePoint) -> bool:
        is_chinese = _HAN.search(point.word) and not is_japanese(point.word + point.reading)
        return bool(is_chinese) and english.is_english(point.meaning, wordnet)

    sample = points[:: len(points) // 200 + 1]
    return 2 * sum(map(fits, sample)) > len(sample)
