"""Exercises from files, as the lines of JSON that the `exercises` command prints."""

import json
from pathlib import Path

from ...core.errors import ClozeError, OptionError
from ...core.wanted import Notice
from ...exercises.batch import ExerciseBatch, Material, forms_of, language_of
from ...exercises.config import ExerciseGeneratorConfig
from ...exercises.exercise import (
    CHINESE,
    MULTIPLE_CHOICE,
    REORDER,
    ChoiceExercise,
    Exercise,
    Refusal,
)
from .files import read_patterns, read_sentences, read_vocabulary


def exercise_lines(
    vocabulary: Path,
    kind: str,
    *,
    sentences: Path | None = None,
    patterns: Path | None = None,
    prompt_type: str | None = None,
    seed: int = 0,
    encoding: str | None = None,
) -> tuple[list[str], list[Notice]]:
    """A line for each exercise, and a notice for each row or word that gives none."""
    words = read_vocabulary(vocabulary, encoding=encoding)
    examples, bad_rows = read_sentences(sentences, encoding=encoding) if sentences else ([], ())
    prompt_types = [prompt_type] if prompt_type else []
    language = language_of(words.points, prompt_types)
    forms = forms_of(language, [kind], prompt_types)
    has_patterns = kind == REORDER and (patterns or language == CHINESE)
    if kind != MULTIPLE_CHOICE and not (sentences or words.examples or has_patterns):
        raise OptionError(f"{kind} needs sentences: give --sentences, or an “example” column.")
    material = Material(
        language, words.points, [*words.examples, *examples], read_patterns(patterns)
    )
    lines: list[str] = []
    refused: list[Notice] = []
    batch = ExerciseBatch(material, ExerciseGeneratorConfig(), seed)
    for point, form, made in batch.make_all(forms):
        if isinstance(made, Refusal):
            refused.append(Notice(f"{point.word} ({form})", made.reason))
        else:
            lines.append(json.dumps({"word": point.word, **_described(made)}, ensure_ascii=False))
    if not lines:
        raise ClozeError(f"No word gives an exercise. {refused[0]}")
    files = (vocabulary, words.skipped), (sentences, bad_rows)
    unread = [Notice(f"{path}, line {r.line}", r.reason) for path, rows in files for r in rows]
    return lines, unread + refused


def _described(exercise: Exercise) -> dict[str, object]:
    if not isinstance(exercise, ChoiceExercise):
        return {"prompt": exercise.prompt, "answer": exercise.answer, "tiles": exercise.tiles}
    return {
        "prompt": f"{exercise.prompt}\n{exercise.context}".strip(),
        "answer": exercise.answer,
        "options": [{"value": option.value, "type": option.type} for option in exercise.options],
    }
