"""Finds the sentences that hold each word, the most useful first, and cuts them into tiles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..core.cloze.sentence import Sentence
from ..core.cloze.targets import comparable, find_phrase
from ..core.errors import ClozeError
from ..core.text.markup import Span
from ..language.unspaced import is_japanese
from . import english
from .lexicon import Lexicon
from .schemas import ExampleSentence, KnowledgePoint, ReorderTemplate, SlotFill, literal

_IDEAL_WORDS = 6
_MAX_WORDS = 30  # In a sentence from a deck; a word's own example may be longer.

MIN_TILES, MAX_TILES = 3, 9
_SLOT = "word"
_CLOSING = ".!?。！？…؟। "
_OPENING = "([{“‘«„¿¡「『（《〈【"


@dataclass(frozen=True)
class Usage:
    """A word in a sentence. `spans` count in `text`."""

    point: KnowledgePoint
    example: ExampleSentence
    text: str
    words: tuple[Span, ...]
    spans: tuple[Span, ...]
    gloss_rank: int | None  # Which of the word's glosses the translation uses, if any.

    @property
    def id(self) -> str:
        return f"{self.example.id} {self.point.id}"

    @property
    def is_own(self) -> bool:
        return self.example.knowledge_point_id is not None


class Corpus:
    def __init__(self, lexicon: Lexicon, examples: Iterable[ExampleSentence]) -> None:
        self._lexicon = lexicon
        self._points: defaultdict[str, list[KnowledgePoint]] = defaultdict(list)
        for point in lexicon.points.values():
            self._points[comparable(point.word)].append(point)
        self._prefixes = {word[:end] for word in self._points for end in range(1, len(word) + 1)}
        self._stems: dict[str, frozenset[str]] = {}
        self._glosses: dict[str, list[list[frozenset[str]]]] = {}
        self._translations: dict[str, frozenset[str]] = {}
        ranked = [found for example in examples for found in self._read(example)]
        self.usages = [usage for _, usage in sorted(ranked, key=lambda found: found[0])]

    def gloss_rank(self, point: KnowledgePoint, translation: str) -> int | None:
        """The position of the first of the word's glosses that the translation holds."""
        if translation not in self._translations:
            stems = map(self._stems_of, english.words(translation))
            self._translations[translation] = frozenset().union(*stems)
        if point.id not in self._glosses:
            self._glosses[point.id] = [
                [self._stems_of(word) for word in english.telling_words(gloss)]
                for gloss in english.glosses(point.meaning)
            ]
        said = self._translations[translation]
        for rank, gloss in enumerate(self._glosses[point.id]):
            if all(not said.isdisjoint(stems) for stems in gloss):
                return rank
        return None

    def _stems_of(self, word: str) -> frozenset[str]:
        if word not in self._stems:
            self._stems[word] = frozenset(english.stems(word, self._lexicon.wordnet))
        return self._stems[word]

    def _read(self, example: ExampleSentence) -> Iterator[tuple[tuple[float, ...], Usage]]:
        try:
            sentence = Sentence(example.text)
        except ClozeError:
            return  # No words, or far too many.
        if example.knowledge_point_id is not None:
            own = self._lexicon.points.get(example.knowledge_point_id)
            candidates = [own] if own else []
        elif sentence.word_count <= _MAX_WORDS:
            candidates = [p for word in self._words_in(sentence) for p in self._points[word]]
        else:
            return
        unknown = sum(comparable(word) not in self._points for word in sentence.words)
        effort = abs(sentence.word_count - _IDEAL_WORDS) + 2 * unknown
        for point in candidates:
            if spans := tuple(find_phrase(sentence, point.word)):
                rank = self.gloss_rank(point, example.translation)
                usage = Usage(point, example, sentence.visible, sentence.spans, spans, rank)
                yield (not usage.is_own, rank is None, len(spans), effort + 2 * (rank or 0)), usage

    def _words_in(self, sentence: Sentence) -> list[str]:
        """A quick sieve: the vocabulary that begins where a word of the sentence does."""
        text = sentence.visible
        # Japanese spans are phrases, inside which words begin too.
        starts = range(len(text)) if is_japanese(text) else (start for start, _ in sentence.spans)
        found = []
        for start in starts:
            rest = comparable(text[start:])
            for end in range(1, len(rest) + 1):
                if rest[:end] not in self._prefixes:
                    break
                if rest[:end] in self._points:
                    found.append(rest[:end])
        return list(dict.fromkeys(found))


class Tiler:
    """A tile for each word. A language that knows better has a subclass."""

    def recut(self, usage: Usage) -> Usage:
        """The usage with the words that its tiles are made of."""
        return usage

    def joins(self, words: Sequence[str], index: int) -> bool:
        """Whether the word at this index shares a tile with the one before it."""
        return False

    def is_awkward(self, usage: Usage) -> bool:
        """Whether another sentence would make better tiles."""
        return False


def sentence_template(
    usage: Usage, prompt: str, tiler: Tiler
) -> tuple[ReorderTemplate, SlotFill] | None:
    """The sentence as a pattern whose one slot is the word. None if it has too few tiles."""
    body = usage.text.rstrip(_CLOSING)
    start, end = usage.spans[0]
    edges = [0, *_cuts(usage, tiler), len(body)]
    if len(edges) - 1 < MIN_TILES:
        return None
    while len(edges) - 1 > MAX_TILES:
        del edges[min(range(1, len(edges) - 1), key=lambda at: edges[at + 1] - edges[at - 1])]
    chunks, fixed = [], []
    for first, last in pairwise(edges):
        if first <= start < last:
            chunks.append(f"{literal(body[first:start])}{{{_SLOT}}}{literal(body[end:last])}")
        else:
            chunks.append(literal(body[first:last]))
            fixed.append(chunks[-1])
    ending = usage.text[len(body) :]
    return (
        ReorderTemplate(usage.id, literal(prompt), (_SLOT,), tuple(fixed), tuple(chunks), ending),
        SlotFill(usage.id, _SLOT, body[start:end], usage.point.meaning, usage.point.id),
    )


def _cuts(usage: Usage, tiler: Tiler) -> list[int]:
    """Punctuation stays with the word before it, unless it opens something."""
    words = [usage.text[start:end] for start, end in usage.words]
    start, end = usage.spans[0]
    cuts = []
    for index, ((_, before), (cut, _)) in enumerate(pairwise(usage.words), 1):
        gap = usage.text[before:cut]
        if start < cut < end or (not gap and tiler.joins(words, index)):
            continue
        kept = gap.rstrip(_OPENING + "\"'" if " " in gap else _OPENING)
        cuts.append(before + len(kept))
    return cuts
