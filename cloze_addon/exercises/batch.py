"""Makes a whole vocabulary's exercises: one for each word and prompt type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ..core.errors import OptionError
from .chinese import ChineseSchemaPopulator, is_chinese_with_english
from .config import ExerciseGeneratorConfig
from .errors import UnknownChoiceError
from .exercise import (
    CHINESE,
    FILL_BLANK,
    GENERAL,
    KINDS,
    MULTIPLE_CHOICE,
    NO_WISHES,
    REORDER,
    Exercise,
    Refusal,
    ReorderExercise,
    Wishes,
)
from .generator_set import GeneratorSet
from .patterns import Patterns
from .populator import GeneralSchemaPopulator
from .vocabulary import ExampleSentence, KnowledgePoint

PROMPT_TYPES = {
    CHINESE: tuple(prompt_type.id for prompt_type in ChineseSchemaPopulator.PROMPT_TYPES),
    GENERAL: tuple(prompt_type.id for prompt_type in GeneralSchemaPopulator.PROMPT_TYPES),
}


@dataclass(frozen=True)
class Material:
    """All that exercises are made of. `language` names the populator."""

    language: str
    points: Sequence[KnowledgePoint]
    sentences: Iterable[ExampleSentence] = ()
    patterns: Patterns = field(default_factory=Patterns)
    minimal_pairs: Sequence[Sequence[str]] = ()

    def populator(self) -> GeneralSchemaPopulator:
        if self.language == CHINESE:
            return ChineseSchemaPopulator(
                self.points,
                self.sentences,
                patterns=self.patterns,
                minimal_pairs=self.minimal_pairs,
            )
        return GeneralSchemaPopulator(self.points, self.sentences, patterns=self.patterns)


def language_of(points: Sequence[KnowledgePoint], prompt_types: Sequence[str] = ()) -> str:
    """The populator that has the prompt types asked for, or else suits the words."""
    for language, known in PROMPT_TYPES.items():
        if prompt_types and prompt_types[0] in known:
            return language
    return CHINESE if is_chinese_with_english(points) else GENERAL


def forms_of(language: str, kinds: Sequence[str], prompt_types: Sequence[str] = ()) -> list[str]:
    """The exercises each word gets: a form is a prompt type, or one of the other two kinds."""
    for kind in kinds or ("",):
        if kind not in KINDS:
            raise UnknownChoiceError("kind of exercise", kind, KINDS)
    if prompt_types and MULTIPLE_CHOICE not in kinds:
        raise OptionError(f"Only multiple choice has prompt types: leave them out for {kinds[0]}.")
    for prompt_type in prompt_types:
        if prompt_type not in PROMPT_TYPES[language]:
            raise UnknownChoiceError("prompt type", prompt_type, PROMPT_TYPES[language])
    choice_forms = (prompt_types or PROMPT_TYPES[language]) if MULTIPLE_CHOICE in kinds else ()
    return [*dict.fromkeys(choice_forms), *(k for k in (FILL_BLANK, REORDER) if k in kinds)]


class ExerciseBatch:
    """No sentence is reordered twice.

    Each exercise has its own random sequence, so that remaking one changes no other.
    """

    def __init__(self, material: Material, config: ExerciseGeneratorConfig, seed: int = 0) -> None:
        self._material = material
        self._seed = seed
        self._rng = Random()
        self._generators = GeneratorSet(material.populator(), config, self._rng)
        self.used_answers: set[str] = set()

    def make(self, point_id: str, form: str, wishes: Wishes = NO_WISHES) -> Exercise | Refusal:
        self._rng.seed(f"{self._seed} {point_id} {form}")
        if form == FILL_BLANK:
            return self._generators.fill_blank.attempt(point_id, wishes)
        if form != REORDER:
            return self._generators.multiple_choice.attempt(point_id, form, wishes)
        made = self._generators.reorder.attempt(
            point_id, replace(wishes, used_answers=self.used_answers)
        )
        if isinstance(made, ReorderExercise):
            self.used_answers.add(made.answer)
        return made

    def make_all(
        self, forms: Sequence[str]
    ) -> Iterator[tuple[KnowledgePoint, str, Exercise | Refusal]]:
        for form in forms:
            for point in self._material.points:
                yield point, form, self.make(point.id, form)
