"""Cuts lines into cells, working out the separator and whether quotes are markup or text."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200


@dataclass(frozen=True)
class Row:
    line: int
    """Where the row starts in the file, counted from 1."""
    cells: tuple[str, ...]

    @property
    def width(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return max((number for number, cell in enumerate(self.cells, 1) if cell), default=0)


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells that most rows have; of two equally common numbers, the first seen."""
    counts = Counter(len(row.cells) for row in rows)
    return counts.most_common(1)[0][0] if counts else 0


def find_separator(lines: Sequence[str]) -> str | None:
    """The character that cuts most rows into the same number of cells, if any does."""
    sample = lines[:_SAMPLE_LINES]
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    return best if fits[best] else None


def split_rows(
    lines: Sequence[str], separator: str | None, *, quoted: bool | None = None
) -> list[Row]:
    """The rows that hold anything. `lines` keep their ends; without a separator each is a cell."""
    # No text holds a zero (the decoder sees to that), so that separator never cuts.
    separator = separator or "\0"
    if quoted is None:
        quoted = separator != "\t" or _uses_quoting(lines)
    records = _quoted_records(lines, separator) if quoted else _plain_records(lines, separator)
    rows = (Row(index + 1, tuple(cell.strip() for cell in cells)) for index, cells in records)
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
