"""Exercises from vocabulary: populators describe, generators decide. No anki, no Qt."""

from .config import ExerciseGeneratorConfig, FillBlankConfig, MultipleChoiceConfig, ReorderConfig

__all__ = ["ExerciseGeneratorConfig", "FillBlankConfig", "MultipleChoiceConfig", "ReorderConfig"]
