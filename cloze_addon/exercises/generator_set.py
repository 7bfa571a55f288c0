"""The three generators over one populator."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from .config import ExerciseGeneratorConfig
from .generators import FillBlankGenerator, MultipleChoiceGenerator, ReorderGenerator
from .populator import SchemaPopulator


@dataclass(frozen=True)
class GeneratorSet:
    """Each schema is filled once, when it is first needed."""

    populator: SchemaPopulator
    config: ExerciseGeneratorConfig | None
    rng: Random | None

    @cached_property
    def multiple_choice(self) -> MultipleChoiceGenerator:
        schema = self.populator.populate_multiple_choice()
        return MultipleChoiceGenerator(schema, self.config, self.rng)

    @cached_property
    def fill_blank(self) -> FillBlankGenerator:
        return FillBlankGenerator(self.populator.populate_fill_blank(), self.config, self.rng)

    @cached_property
    def reorder(self) -> ReorderGenerator:
        return ReorderGenerator(self.populator.populate_reorder(), self.config, self.rng)
