"""Exercises for 500 words against 5,000: time, and memory added."""

import tracemalloc
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from time import process_time

from cloze_addon.exercises.batch import PROMPT_TYPES, ExerciseBatch, Material
from cloze_addon.exercises.config import ExerciseGeneratorConfig
from cloze_addon.exercises.exercise import CHINESE, Exercise, Refusal
from cloze_addon.exercises.lexicon.wordnet import load_wordnet
from cloze_addon.exercises.schemas import KnowledgePoint
from cloze_addon.sources.vocabulary.files import read_vocabulary

ROUNDS = 3


def measure(folder: Path) -> list[str]:
    """Every multiple-choice question for each tenth of `hsk.tsv`, and for all of it."""
    path = folder / "hsk.tsv"
    if not path.is_file():
        return [f"Exercises: not measured, for want of {path}"]
    everything = [replace(point, pos="") for point in read_vocabulary(path).points[:5000]]
    tenths = [everything[first::10] for first in range(10)]

    load_wordnet.cache_clear()
    tracemalloc.start()
    questions = len(_questions(everything))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    # WordNet is loaded by now; counting that fixed cost would flatter the ratio.
    # Both sides run equally long, or only the short one could fall into a quiet spell.
    rounds = [(fmean(map(_seconds, tenths)), _seconds(everything)) for _ in range(ROUNDS)]
    small, large = (min(times) for times in zip(*rounds, strict=True))
    time = (
        f"Exercises, {len(everything):,} words against {len(tenths[0]):,}: {large / small:.1f} "
        f"times the processor time (target: at most 15); {large:.2f} s against {small:.2f} s"
    )
    memory = (
        f"Exercises, memory added by {questions:,} questions and WordNet: {peak / 1e6:.0f} MB "
        "(target: under 200)"
    )
    return [time, memory]


def _questions(points: Sequence[KnowledgePoint]) -> list[Exercise]:
    batch = ExerciseBatch(Material(CHINESE, points), ExerciseGeneratorConfig(), seed=1)
    results = batch.make_all(PROMPT_TYPES[CHINESE])
    return [made for _, _, made in results if not isinstance(made, Refusal)]


def _seconds(points: Sequence[KnowledgePoint]) -> float:
    start = process_time()
    _questions(points)
    return process_time() - start
