"""Reads text, CSV and TSV files, as people save them, into rows."""

import io
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from .decoding import decode, read_bytes, without_inner_marks
from .delimited import Row, find_separator, split_rows, usual_width
from .errors import NoSuchColumnError
from .header_row import find_header, find_lone_header, names_a_column

Column = str | int
"""A name from the header, or a number counted from 1 (also as a string of digits)."""

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
# Anki's export header, and the line with which Excel is told a separator.
_DIRECTIVE = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|if matches|(?:guid|notetype|deck|tags) column):"
    r"(.*)|(sep)=(.)",
    re.IGNORECASE,
)
_SEPARATOR_NAMES = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}


@dataclass(frozen=True)
class SkippedRow:
    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


@dataclass(frozen=True)
class Table:
    """A file's rows, all of one width. Plain text is one column, with a row for each line."""

    rows: tuple[Row, ...]
    width: int
    header: tuple[str, ...] = ()
    """Empty when the file has none."""
    skipped: tuple[SkippedRow, ...] = ()
    is_html: bool = False
    """The file says that its cells are field HTML."""
    header_line: int | None = field(default=None, compare=False)
    """Where the header is, if it is one of the file's rows."""

    def column_index(self, column: Column) -> int:
        """Where in a row's cells the column is. Names match in any case."""
        wanted = str(column).strip()
        if isinstance(column, str) and wanted:
            for spell in (str, str.casefold):
                names = [spell(name) for name in self.header]
                if spell(wanted) in names:
                    return names.index(spell(wanted))
        if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        raise NoSuchColumnError(column, self.header, self.width)

    def select(self, *required: Column, optional: Sequence[Column | None] = ()) -> "Table":
        """Just these columns, in this order. A row that lacks a required cell is skipped.

        An optional column of None gives empty cells, so that rows always unpack alike.
        """
        indexes = [
            None if column is None else self.column_index(column)
            for column in (*required, *optional)
        ]

        def pick(cells: Sequence[str]) -> tuple[str, ...]:
            return tuple("" if index is None else cells[index] for index in indexes)

        rows, skipped = [], list(self.skipped)
        for row in self.rows:
            cells = pick(row.cells)
            if all(cells[: len(required)]):
                rows.append(Row(row.line, cells))
            else:
                skipped.append(SkippedRow(row.line, f"column {required[cells.index('')]} is empty"))
        return replace(
            self,
            rows=tuple(rows),
            width=len(indexes),
            header=pick(self.header) if self.header else (),
            skipped=tuple(sorted(skipped, key=lambda row: row.line)),
        )


def read_table(
    path: Path,
    *,
    encoding: str | None = None,
    has_header: bool | None = None,
    columns: Collection[Column | None] = (),
) -> Table:
    """Read a file; see `parse_table`. Raises `UnknownEncodingError` rather than guess."""
    text = decode(read_bytes(path), name=path.name, encoding=encoding).text
    return parse_table(text, name=path.name, has_header=has_header, columns=columns)


def parse_table(
    text: str,
    *,
    name: str = "",
    has_header: bool | None = None,
    columns: Collection[Column | None] = (),
) -> Table:
    """Cut the text of a file called `name` into rows.

    The header is detected unless `has_header` says. Pass the `columns` that the user chose: a row
    that holds one of their names is the header, and a second column shows that this is a table.
    """
    lines = list(io.StringIO(without_inner_marks(text).rstrip("\x1a"), newline=None))
    _blank_code_fence(lines)
    directives = _take_directives(lines)
    chosen = [str(column) for column in columns if column is not None]
    is_table = bool(directives or set(chosen) - {"1"})
    is_table = is_table or PurePath(name).suffix.lower() in _TABLE_SUFFIXES
    declared = _declared_separator(directives)
    separator = declared or find_separator(lines)
    if not is_table and not _is_table_in_disguise(lines, separator):
        rows = [Row(number, (line.strip(),)) for number, line in enumerate(lines, 1)]
        return Table(tuple(row for row in rows if row.cells[0]), width=1)

    rows = split_rows(lines, separator, quoted=True if declared else None)
    if not declared and has_header is not False and _is_one_unquoted_column(rows, lines, separator):
        rows = split_rows(lines, None)
    header, titles = None, list[SkippedRow]()
    if "columns" in directives:
        header = next(iter(split_rows([directives["columns"]], separator)), None)
    elif has_header is not False:
        width = usual_width([Row(row.line, row.cells[: row.width]) for row in rows[::-1]])
        index = find_header(rows, width, [name for name in chosen if not name.isdecimal()])
        if index is None and width == 1:
            index = find_lone_header(rows)
        if rows and (index is not None or has_header):
            header, rows = rows[index or 0], rows[(index or 0) + 1 :]
        else:
            titles = [SkippedRow(row.line, "it looks like a title") for row in _titles(rows)]
            rows = rows[len(titles) :]
    table = _even_out(rows, header, may_be_miscut=separator != "\t" and not declared)
    table = replace(
        table,
        header_line=header.line if header and "columns" not in directives else None,
        skipped=(*titles, *table.skipped),
        is_html=directives.get("html", "").lower().startswith("true"),
    )
    return _without_anki_columns(table, directives)


def _blank_code_fence(lines: list[str]) -> None:
    """A table copied from a chat or a web page often comes wrapped in one."""
    filled = [index for index, line in enumerate(lines) if not line.isspace()]
    if filled and all(lines[index].startswith("```") for index in (filled[0], filled[-1])):
        lines[filled[0]] = lines[filled[-1]] = "\n"


def _take_directives(lines: list[str]) -> dict[str, str]:
    """Blank the directives at the top, which keeps the other lines' numbers."""
    directives = {}
    for index, line in enumerate(lines):
        if match := _DIRECTIVE.fullmatch(line.rstrip("\n")):
            directives[(match[1] or "separator").lower()] = match[4] or match[2]
            lines[index] = "\n"
        elif line.strip():
            break
    return directives


def _declared_separator(directives: dict[str, str]) -> str | None:
    value = directives.get("separator", "")
    # A spreadsheet that saved the file again has padded the line with separators.
    named = _SEPARATOR_NAMES.get(value.strip(" \t,;").lower())
    return named or (value[0] if value and value[0] in _SEPARATOR_NAMES.values() else None)


def _is_table_in_disguise(lines: Sequence[str], separator: str | None) -> bool:
    """Spreadsheets save tables as .txt too. Prose has commas, and verse is indented with tabs."""
    if separator is None:
        return False
    rows = split_rows(lines[:200], separator)
    if separator == "\t":
        return 2 * sum(sum(map(bool, row.cells)) > 1 for row in rows) >= len(rows)
    index = find_header(rows, max(usual_width(rows), 2))
    if index is None:
        return False
    return names_a_column(rows[index].cells) or f"{separator} " not in lines[rows[index].line - 1]


def _is_one_unquoted_column(
    rows: Sequence[Row], lines: Sequence[str], separator: str | None
) -> bool:
    """Sentences typed below a single heading, whose commas are their own."""
    if separator in (None, "\t") or find_lone_header(rows) is None:
        return False
    if find_header(rows, usual_width(rows)) is not None:
        return False
    text = "".join(lines)
    return text.count(f"{separator} ") > 0.9 * text.count(str(separator))


def _titles(rows: Sequence[Row]) -> Sequence[Row]:
    """Lone cells above a table without a header, set off by an empty row or by a #."""
    count = next((index for index, row in enumerate(rows) if row.width > 1), 0)
    titles, body = rows[:count], rows[count:]
    if not 0 < count <= len(body) or any(row.width == 1 for row in body):
        return ()
    is_double_spaced = body[-1].line - body[0].line >= 1.5 * len(body)
    is_set_off = titles[-1].line < body[0].line - 1 and not is_double_spaced
    return titles if is_set_off or all(row.cells[0].startswith("#") for row in titles) else ()


def _even_out(rows: Sequence[Row], header: Row | None, *, may_be_miscut: bool) -> Table:
    """Pad short rows. A long one was cut at a comma in its text, so its columns are wrong."""
    if may_be_miscut:
        limit = len(header.cells) if header else usual_width(rows)
    elif header:
        limit = max(len(header.cells), usual_width(rows))
    else:
        limit = max((row.width for row in rows), default=0)
    kept, skipped = [], []
    for row in rows:
        if len(row.cells) > limit and row.width > limit:
            reason = (
                f"it has {row.width} cells where the table has {limit}: "
                "put quotes around a cell that holds the separator"
            )
            skipped.append(SkippedRow(row.line, reason))
        elif header is None or row.cells != header.cells:  # joined files repeat their header
            kept.append(row)
    width = max(1, header.width if header else 0, *(row.width for row in kept))

    def fit(row: Row) -> Row:
        return (
            row if len(row.cells) == width else Row(row.line, (row.cells + ("",) * width)[:width])
        )

    return Table(tuple(map(fit, kept)), width, fit(header).cells if header else (), tuple(skipped))


def _without_anki_columns(table: Table, directives: dict[str, str]) -> Table:
    """Drop the guid, note type and deck that Anki exports before a note's first field."""
    hidden = {directives.get(f"{kind} column", "").strip() for kind in ("guid", "notetype", "deck")}
    shown = [number for number in range(1, table.width + 1) if str(number) not in hidden]
    return table if len(shown) == table.width else table.select(optional=shown)
