"""What is particular to Chinese words with English meanings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..language.unspaced import has_unspaced, is_japanese
from . import english, pinyin
from .chinese_tiles import NUMBER, ChineseTiler
from .clusters import GRAMMAR_CLASSES, Place
from .corpus import Usage
from .neighbours import Neighbours
from .option_tables import Offer
from .patterns import Patterns, starter_patterns
from .populator import GeneralSchemaPopulator, Questions
from .schemas import PromptType
from .tiles import Tiler
from .vocabulary import ExampleSentence, KnowledgePoint
from .wordnet import load_wordnet

# Dictionaries mix cross-references into meanings. They can show the answer's characters or sound.
_REFERENCE = re.compile(r"CL:|\bpr\. |^surname [A-Z]|variant of|^abbr\. for|also written")
_REDIRECTION = re.compile(r"(?:^see(?: also)?|variant of) [\u3400-\u9fff]")
_ASIDE = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)")
_HAN = re.compile(r"[\u3400-\u9fff]")
_LONGEST_ASIDE = 40

_COUNT = re.compile(f"(?:{NUMBER.pattern}|[这那哪每]) ?$")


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
        # Dictionaries write ü as u:.
        points = (replace(p, reading=p.reading.replace("u:", "ü")) for p in knowledge_points)
        super().__init__(points, sentences, patterns=extended)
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
        shown = clean or [_masked(sense, point.word) for sense in senses or own]
        return [_without_long_asides(sense) for sense in shown]

    def _clash(self, point_id: str, other_id: str) -> bool:
        """Like words with a character in common are often synonyms (保护, 保卫), bar things."""
        if super()._clash(point_id, other_id):
            return True
        one, other = (self._lexicon.places[key] for key in (point_id, other_id))
        if one.word_class != other.word_class or (one.is_concrete and other.is_concrete):
            return False
        return not set(self._words[point_id]).isdisjoint(self._words[other_id])

    def _tiler(self) -> Tiler:
        places = self._lexicon.places
        return ChineseTiler({p.word: places[p.id].word_class for p in self._points.values()})

    def _shows_the_word(self, usage: Usage) -> bool:
        """A single character has many senses, and may be a piece of a word that was cut badly."""
        if usage.is_own or usage.gloss_rank is not None or len(usage.point.word) > 1:
            return True
        word_class = self._lexicon.places[usage.point.id].word_class
        if word_class == "classifier":
            return _COUNT.search(usage.text, 0, usage.spans[0][0]) is not None
        return not usage.example.translation or word_class in GRAMMAR_CLASSES


def _masked(sense: str, word: str) -> str:
    """One character of the word can be enough to pick it among the options."""
    own = "".join(_HAN.findall(word))
    sense = sense.replace(word, "~")
    return re.sub(f"[{own}]+", "~", sense) if own else sense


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
