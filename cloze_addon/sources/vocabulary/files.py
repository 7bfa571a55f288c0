"""Exercises from CSV and TSV files, as the lines of JSON that the `exercises` command prints."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import ClozeError, OptionError
from ...core.report import Notice
from ...core.text.notation import plain_text
from ...exercises.batch import ExerciseBatch, Material, forms_of, populator_for
from ...exercises.config import ExerciseGeneratorConfig
from ...exercises.exercise import (
    CHINESE,
    MULTIPLE_CHOICE,
    REORDER,
    ChoiceExercise,
    Exercise,
    Refusal,
)
from ...exercises.patterns import Patterns, parse_patterns
from ...exercises.schemas import ExampleSentence, KnowledgePoint
from ..files.decoding import UnreadableFileError, decode, read_bytes
from ..files.table import SkippedRow, Table, read_table
from ..roles import Sample, guess_sentence_roles, guess_vocabulary_roles


class MissingColumnError(ClozeError):
    def __init__(self, name: str, role: str) -> None:
        super().__init__(
            f"{name} has no {role} column: start it with a header that names one “{role}”."
        )
        self.role = role


@dataclass(frozen=True)
class VocabularyFile:
    points: tuple[KnowledgePoint, ...]
    examples: tuple[ExampleSentence, ...]
    skipped: tuple[SkippedRow, ...]


def cluster_tags(cell: str) -> tuple[str, ...]:
    return tuple(f"cluster:{name.strip()}" for name in re.split("[,;]", cell) if name.strip())


def read_vocabulary(
    path: Path, *, encoding: str | None = None, separator: str | None = None
) -> VocabularyFile:
    """A row that repeats an earlier one is left out."""
    names = ("word", "hanzi", "meaning", "english")
    table = read_table(path, encoding=encoding, separator=separator, columns=names)
    roles = guess_vocabulary_roles(_sample(table))
    for role, column in (("word", roles.word), ("meaning", roles.meaning)):
        if not column:
            raise MissingColumnError(path.name, role)
    others = roles.reading, roles.pos, roles.tags, roles.cluster
    optional = [name or None for name in (*others, roles.example, roles.example_translation)]
    table = table.select(roles.word, roles.meaning, optional=optional)
    if not table.rows:
        raise UnreadableFileError(path.name, "has no row with both a word and a meaning")
    points, examples = [], []
    for number, cells in enumerate(dict.fromkeys(_texts(table)), 1):
        word, meaning, reading, pos, tags, cluster, example, translation = cells
        all_tags = (*re.findall(r"[^\s,;]+", tags), *cluster_tags(cluster))
        points.append(KnowledgePoint(str(number), word, reading, meaning, all_tags, pos))
        if example:
            examples.append(ExampleSentence("own", example, translation, str(number)))
    return VocabularyFile(tuple(points), tuple(examples), table.skipped)


def read_sentences(
    path: Path,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    has_header: bool | None = None,
) -> tuple[list[ExampleSentence], tuple[SkippedRow, ...]]:
    """Without a header, the first column is the sentence and the second its translation."""
    table = read_table(path, encoding=encoding, separator=separator, has_header=has_header)
    if table.rows and any(table.header):
        roles = guess_sentence_roles(_sample(table))
        table = table.select(roles.text, optional=[roles.prompt or None])
    else:
        table = table.select(1, optional=[2 if table.width > 1 else None])
    if not table.rows:
        raise UnreadableFileError(path.name, "has no sentence")
    rows = enumerate(_texts(table), 1)
    return [ExampleSentence(str(number), *cells) for number, cells in rows], table.skipped


def read_patterns(path: str | Path | None) -> Patterns:
    if path is None:
        return Patterns()
    return parse_patterns(decode(read_bytes(Path(path)), name=str(path)).text)


def _sample(table: Table) -> Sample:
    """Of the columns that the header names."""
    rows = [row.cells for row in table.rows] or [("",) * table.width]
    return [{n: cell for n, cell in zip(table.header, row, strict=False) if n} for row in rows]


def _texts(table: Table) -> list[tuple[str, ...]]:
    def text(cell: str) -> str:
        return plain_text(cell) if table.is_html else " ".join(cell.split())

    return [tuple(map(text, row.cells)) for row in table.rows]


def exercise_lines(
    vocabulary: Path,
    kind: str,
    *,
    sentences: Path | None = None,
    patterns: Path | None = None,
    prompt_type: str | None = None,
    seed: int = 0,
    encoding: str | None = None,
    separator: str | None = None,
    has_header: bool | None = None,
) -> tuple[list[str], list[Notice]]:
    """A line for each exercise, and a notice for each row or word that gives none."""
    words = read_vocabulary(vocabulary, encoding=encoding, separator=separator)
    examples, bad_rows = (
        read_sentences(sentences, encoding=encoding, separator=separator, has_header=has_header)
        if sentences
        else ([], ())
    )
    prompt_types = [prompt_type] if prompt_type else []
    populator = populator_for(words.points, prompt_types)
    forms = forms_of(populator, [kind], prompt_types)
    has_patterns = kind == REORDER and (patterns or populator == CHINESE)
    if kind != MULTIPLE_CHOICE and not (sentences or words.examples or has_patterns):
        raise OptionError(f"{kind} needs sentences: give --sentences, or an “example” column.")
    material = Material(
        populator, words.points, [*words.examples, *examples], read_patterns(patterns)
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
