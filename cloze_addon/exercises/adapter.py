"""A thin front for Chinese, for scripts that want one exercise at a time."""

from collections.abc import Iterable, Sequence
from random import Random

from .chinese import ChineseSchemaPopulator
from .config import ExerciseGeneratorConfig
from .exercise import ChoiceExercise, ReorderExercise
from .generator_set import GeneratorSet
from .patterns import Patterns
from .vocabulary import ExampleSentence, KnowledgePoint


class ChineseExerciseAdapter:
    """Each method gives an exercise for that knowledge point, or for any; None if it cannot."""

    def __init__(
        self,
        knowledge_points: Iterable[KnowledgePoint],
        config: ExerciseGeneratorConfig | None = None,
        *,
        sentences: Iterable[ExampleSentence] = (),
        patterns: Patterns | None = None,
        minimal_pairs: Iterable[Sequence[str]] = (),
        rng: Random | None = None,
    ) -> None:
        populator = ChineseSchemaPopulator(
            knowledge_points, sentences, patterns=patterns, minimal_pairs=minimal_pairs
        )
        self._generators = GeneratorSet(populator, config, rng)

    def create_chinese_to_english(self, target_kp_id: str | None = None) -> ChoiceExercise | None:
        return self._generators.multiple_choice.generate(target_kp_id, "chinese_to_english")

    def create_english_to_chinese(self, target_kp_id: str | None = None) -> ChoiceExercise | None:
        return self._generators.multiple_choice.generate(target_kp_id, "english_to_chinese")

    def create_minimal_pair(self, target_kp_id: str | None = None) -> ChoiceExercise | None:
        return self._generators.multiple_choice.generate(target_kp_id, "minimal_pair")

    def create_fill_blank(self, target_kp_id: str | None = None) -> ChoiceExercise | None:
        return self._generators.fill_blank.generate(target_kp_id)

    def create_reorder(self, target_kp_id: str | None = None) -> ReorderExercise | None:
        return self._generators.reorder.generate(target_kp_id)
