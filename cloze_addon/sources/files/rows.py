"""Cuts lines into cells, and guesses the separator, the quoting and the header row."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ..roles import Role, is_role_name, roles_in

_SEPARATORS = "\t;,|"
SAMPLE_LINES = 200
_SAMPLE_ROWS = 50
_MAX_TITLE_ROWS = 10
_LABEL = re.compile(r"[^\W\d][\w ()/#-]{0,39}")

# Traits that set data apart from the name above it.
_DATA_TRAITS: tuple[Callable[[str], bool], ...] = (
    lambda cell: cell[0].isdigit(),
    lambda cell: cell[-1] in ".?!。？！" and len(cell) > 3,
    lambda cell: max(cell) > "\u036f",  # beyond the Latin script
)


class Row(NamedTuple):
    line: int
    """Where the row starts in the file, counted from 1."""
    cells: tuple[str, ...]

    @property
    def width(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells that most rows have; of two equally common numbers, the first seen."""
    counts = Counter(len(row.cells) for row in rows)
    return counts.most_common(1)[0][0] if counts else 0


def find_separator(lines: Sequence[str]) -> str:
    """The character that cuts most rows into the same number of cells, or "" if none does."""
    sample = lines[:SAMPLE_LINES]
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    return best if fits[best] else ""


def split_rows(lines: Sequence[str], separator: str, *, quoted: bool | None = None) -> list[Row]:
    """The rows that hold anything. `lines` keep their ends; without a separator each is a cell."""
    # No text holds a zero (the decoder sees to that), so that separator never cuts.
    separator = separator or "\0"
    if quoted is None:
        quoted = separator != "\t" or _uses_quoting(lines)
    records = _quoted_records(lines, separator) if quoted else _plain_records(lines, separator)
    rows = (Row(index + 1, tuple(map(str.strip, cells))) for index, cells in records)
    return [row for row in rows if any(row.cells)]


def _fit(lines: Sequence[str], separator: str) -> float:
    rows = split_rows(lines, separator)
    divided = [row for row in rows if len(row.cells) > 1]
    if not divided:
        return 0
    if separator == "\t":
        # Nobody types tabs into sentences, so they win even when rows are ragged.
        return 2 if 2 * len(divided) >= len(rows) else 0
    text = "".join(lines)
    spaced_share = text.count(f"{separator} ") / text.count(separator)
    width = usual_width(divided)
    # Rows above the first full one may be a title.
    title_rows = next(index for index, row in enumerate(rows) if len(row.cells) == width)
    body = rows[title_rows:] if title_rows <= len(divided) > 1 else rows
    share = sum(len(row.cells) == width for row in body) / len(body)
    # A space after nearly every separator is how prose looks, unless every row agrees.
    if share < (1 if spaced_share > 0.9 else 0.5):
        return 0
    return share - spaced_share / 4


def _plain_records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    return enumerate(line.split(separator) for line in lines)


def _quoted_records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Reads CSV, but a line with broken quoting is taken as typed and swallows no others."""
    start = doubted = 0
    while start < len(lines):
        first = start
        # Lines that a broken quote ran over are read singly, or each might run as far again.
        stop = first + 1 if first < doubted else len(lines)
        reader = csv.reader(
            (lines[index] for index in range(first, stop)),
            delimiter=separator,
            skipinitialspace=separator != " ",
            strict=True,
        )
        try:
            for cells in reader:
                yield start, cells
                start = first + reader.line_num
        except csv.Error:
            yield start, lines[start].split(separator)
            doubted = max(doubted, first + reader.line_num - 1)
            start += 1


def _uses_quoting(lines: Sequence[str]) -> bool:
    """Whether a tab-separated file came from a spreadsheet, rather than just holding quotes."""
    if not any('"' in line for line in lines):
        return False
    try:
        rows = [row for row in csv.reader(lines, delimiter="\t", strict=True) if row]
    except csv.Error:
        return False
    filled = [line.rstrip("\n") for line in lines if line != "\n"]
    if len(rows) < len(filled):
        # A cell spans lines, unless the lines are all whole rows already.
        return len({line.count("\t") for line in filled}) > 1
    pairs = [
        pair
        for line, row in zip(filled, rows, strict=True)
        for pair in zip(line.split("\t"), row, strict=False)
        if '"' in pair[0]
    ]
    if any(not typed.startswith('"') for typed, _ in pairs):
        return False  # a spreadsheet would have quoted this cell
    quotes_every_row = 2 * len(pairs) > len(rows) > 1
    return quotes_every_row or any(mark in cell for _, cell in pairs for mark in '"\t,;')


def find_header(rows: Sequence[Row], width: int, names: Collection[str] = ()) -> int | None:
    """The header's index, if there is one. `names` are columns that the user asked for."""
    asked = {name.strip().casefold() for name in names}
    widest_title = 0
    for index, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        filled = [cell for cell in row.cells if cell]
        # A title is narrower than its table; above a single column there is no telling.
        if len(filled) > widest_title and (width == 1 or len(filled) > 1):
            if asked.intersection(cell.casefold() for cell in filled):
                return index
            if 2 * len(filled) >= width and _is_header(row, rows[index + 1 :][:_SAMPLE_ROWS]):
                return index
        widest_title = max(widest_title, len(filled))
        if widest_title >= width:
            break
    return None


def find_lone_header(rows: Sequence[Row]) -> int | None:
    """The index of a lone cell that heads a column of sentences, at the top or below a title."""
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if row.width > 1:
            break
        below = [" ".join(filter(None, other.cells)) for other in rows[index + 1 :][:_SAMPLE_ROWS]]
        if row.cells[0].casefold() in ("sentence", "text") and _are_sentences(below):
            return index if index < 2 or rows[index - 1].line < row.line - 1 else None
    return None


def names_a_column(cells: Sequence[str]) -> bool:
    """Whether a header is known by its words, and not only guessed from its looks."""
    return any(map(_is_column_name, cells))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    named = sum(map(_is_column_name, filled))
    # Half is not enough: "answer, Lösung" is a row of a vocabulary list.
    if 2 * named > len(filled):
        return True
    if len(filled) < 2 or not all(_LABEL.fullmatch(cell) or cell == "#" for cell in filled):
        return False
    columns = [
        (cell, [other.cells[column] for other in below if column < len(other.cells)])
        for column, cell in enumerate(row.cells)
        if cell
    ]
    if any(heads_sentences(name) and _are_sentences(c) for name, c in columns):
        return True
    unlike = sum(_is_unlike(*column) for column in columns)
    is_terse = all(len(cell.split()) == 1 for cell in filled)
    return unlike > 0 and (named > 0 or (is_terse and 2 * unlike >= len(filled)))


def _is_column_name(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell)) and is_role_name(cell)


def heads_sentences(name: str) -> bool:
    return _is_column_name(name) and roles_in(name) in ({Role.SENTENCE}, {Role.FRONT})


def _are_sentences(column: Sequence[str]) -> bool:
    count = sum(cell.count(" ") > 1 or cell.endswith(tuple(".?!。？！")) for cell in column)
    return 2 * count > len(column)


def _is_unlike(name: str, column: Sequence[str]) -> bool:
    cells = [cell for cell in column if cell]
    return len(cells) > 1 and any(
        not has_trait(name) and sum(map(has_trait, cells)) >= 0.9 * len(cells)
        for has_trait in _DATA_TRAITS
    )
