"""Populators describe a vocabulary as tables. They make no choice and use no randomness."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from ..language.unspaced import has_unspaced
from . import english
from .clusters import GRAMMAR_CLASSES
from .lexicon import Lexicon
from .option_tables import OPTION_TYPES, BlankOptions, Neighbours, Offer, PromptOptions
from .patterns import Patterns
from .schemas import (
    BLANK,
    BlankFill,
    BlankOptionType,
    BlankTemplate,
    ExampleSentence,
    FillBlankSchema,
    KnowledgePoint,
    MultipleChoiceSchema,
    OptionType,
    PromptType,
    PromptValue,
    ReorderSchema,
)
from .sentences import Corpus, Tiler, Usage, sentence_template

Questions = tuple[Mapping[str, str], Offer]
"""For one prompt type: the value in each word's prompt, by point id, and its options."""


class SchemaPopulator(ABC):
    """All that a language has to supply."""

    @abstractmethod
    def populate_multiple_choice(self) -> MultipleChoiceSchema: ...

    @abstractmethod
    def populate_fill_blank(self) -> FillBlankSchema: ...

    @abstractmethod
    def populate_reorder(self) -> ReorderSchema: ...


class GeneralSchemaPopulator(SchemaPopulator):
    """Serves any pair of languages. A language's own populator overrides what it knows better."""

    PROMPT_TYPES: ClassVar[tuple[PromptType, ...]] = (
        PromptType("word_to_meaning", 'What does "{value}" mean?'),
        PromptType("meaning_to_word", 'Which word means "{value}"?'),
    )

    def __init__(
        self,
        knowledge_points: Iterable[KnowledgePoint],
        sentences: Iterable[ExampleSentence] = (),
        *,
        patterns: Patterns | None = None,
    ) -> None:
        self._lexicon = Lexicon(knowledge_points)
        self._points = self._lexicon.points
        self._sentences = sentences  # Read once, and only if needed.
        self._patterns = patterns or Patterns()

    def populate_multiple_choice(self) -> MultipleChoiceSchema:
        ids = [prompt_type.id for prompt_type in self.PROMPT_TYPES]
        questions = dict(zip(ids, self._questions(), strict=True))
        values = [
            PromptValue(type_id, value, offer.values[point_id], point_id)
            for type_id, (prompts, offer) in questions.items()
            for point_id, value in prompts.items()
        ]
        option_types = [OptionType(name, type_id) for type_id in ids for name in OPTION_TYPES]
        options = PromptOptions({type_id: offer for type_id, (_, offer) in questions.items()})
        return MultipleChoiceSchema(self.PROMPT_TYPES, values, option_types, options)

    def populate_fill_blank(self) -> FillBlankSchema:
        usages = {usage.id: usage for usage in self._corpus.usages if self._can_be_blank(usage)}

        def could_fill(template_id: str, point_id: str) -> bool:
            usage, other = usages[template_id], self._points[point_id]
            return self._corpus.gloss_rank(other, usage.example.translation) is not None

        return FillBlankSchema(
            [BlankTemplate(u.id, _blanked(u), self._context(u)) for u in usages.values()],
            [BlankFill(u.id, u.point.word, u.point.id) for u in usages.values()],
            [BlankOptionType(name, usage_id) for usage_id in usages for name in OPTION_TYPES],
            BlankOptions(self._offer(self._words), could_fill),
        )

    def populate_reorder(self) -> ReorderSchema:
        """A word's own example comes first, then sentences that suit it, then patterns."""
        tiler = self._tiler()
        usages = [tiler.recut(u) for u in self._corpus.usages if self._shows_the_word(u)]
        usages.sort(key=lambda u: (not u.is_own, u.gloss_rank is None, tiler.is_awkward(u)))
        made = [
            pair
            for usage in usages
            if (pair := sentence_template(usage, self._reorder_prompt(usage), tiler))
        ]
        pattern_fills = self._patterns.fills(list(self._points.values()))
        return ReorderSchema(
            [*(template for template, _ in made), *self._patterns.templates],
            [*(fill for _, fill in made), *pattern_fills],
        )

    def _questions(self) -> Iterator[Questions]:
        """In the order of PROMPT_TYPES."""
        with_readings = {
            p.id: p.word if p.reading in ("", p.word) else f"{p.word} ({p.reading})"
            for p in self._points.values()
        }
        yield {key: self._words[key] for key in self._meanings}, self._offer(self._meanings)
        yield self._meanings, self._offer(with_readings)

    def _shown_senses(self, point: KnowledgePoint) -> list[str]:
        """The senses that may be shown in a question. With none, its meaning is never asked."""
        return english.senses_without(point.word, point.meaning)

    def _clash(self, point_id: str, other_id: str) -> bool:
        return self._lexicon.clash(point_id, other_id)

    def _tiler(self) -> Tiler:
        return Tiler()

    def _shows_the_word(self, usage: Usage) -> bool:
        """Whether the sentence can be trusted to use the word in the sense being learned."""
        return True

    @cached_property
    def _corpus(self) -> Corpus:
        return Corpus(self._lexicon, self._sentences)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return self._lexicon.neighbours(self._clash)

    @cached_property
    def _words(self) -> dict[str, str]:
        return {point.id: point.word for point in self._points.values()}

    @cached_property
    def _meanings(self) -> dict[str, str]:
        shown = {point.id: self._shown_senses(point) for point in self._points.values()}
        return {point_id: english.brief(senses) for point_id, senses in shown.items() if senses}

    def _offer(self, values: Mapping[str, str]) -> Offer:
        return Offer(self._neighbours, values, self._clash)

    def _can_be_blank(self, usage: Usage) -> bool:
        rest, word = _blanked(usage), usage.point.word
        if len(usage.words) < 2 or not rest.strip(" ._。") or "___" in usage.text:
            return False
        # Without spaces, the 看 in 看见 gives the answer away. A user's own example stays.
        is_given_away = has_unspaced(word) and word in rest and not usage.is_own
        return not is_given_away and self._shows_the_word(usage)

    def _context(self, usage: Usage) -> str:
        """A translation that does not name the word leaves room for other options: add a hint."""
        word_class = self._lexicon.places[usage.point.id].word_class
        if usage.gloss_rank is not None and word_class not in GRAMMAR_CLASSES:
            return usage.example.translation
        hint = self._meanings.get(usage.point.id, usage.point.meaning)
        return f"{usage.example.translation}\nHint: {hint}".strip()

    def _reorder_prompt(self, usage: Usage) -> str:
        return usage.example.translation or f'Make a sentence with "{usage.point.word}".'


def _blanked(usage: Usage) -> str:
    text = usage.text
    for start, end in reversed(usage.spans):
        text = text[:start] + BLANK + text[end:]
    return text
