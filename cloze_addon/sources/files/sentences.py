"""A text, CSV or TSV file as a source of sentences."""

import io
from dataclasses import dataclass, replace
from typing import Self

from ...core.options import Options
from ...core.report import Notice
from ...core.text.markup import text_to_html
from ..text.source import TextSource
from .decoding import decode, without_inner_marks
from .header_row import SENTENCE_HEADINGS, names_a_column
from .table import Column, Table, parse_table

_SAMPLE_ROWS = 50
_GUESSED_HEADER = "it looks like a header; if it is not, put a row of column names above it"


@dataclass(frozen=True, slots=True)
class SentenceFile:
    text: str
    table: Table

    @classmethod
    def read(
        cls,
        data: bytes,
        *,
        name: str,
        encoding: str | None = None,
        columns: tuple[Column | None, ...] = (),
    ) -> Self:
        """`columns` are those the user has chosen, which helps to find the header."""
        text = without_inner_marks(decode(data, name=name, encoding=encoding).text)
        return cls(text, parse_table(text, name=name, columns=columns))

    @property
    def is_running_text(self) -> bool:
        """Whether it is to be read as a whole, with its empty lines, and not row by row."""
        lines = (line.strip() for line in io.StringIO(self.text, newline=None))
        return [row.cells for row in self.table.rows] == [(line,) for line in lines if line]

    @property
    def likely_column(self) -> int:
        """The number of the column that seems to hold the sentences."""
        headings = [heading.casefold() for heading in self.table.header]
        named = [headings.index(name) for name in SENTENCE_HEADINGS if name in headings]
        worded = filter(self._holds_words, range(self.table.width))
        return (named[0] if named else next(worded, 0)) + 1

    def _holds_words(self, index: int) -> bool:
        """Unlike a column of row numbers or ids."""
        if self.table.header and self.table.header[index].casefold() == "id":
            return False
        cells = [row.cells[index] for row in self.table.rows[:_SAMPLE_ROWS]]
        return any(map(str.isalpha, "".join(cells)))

    def sources(
        self,
        options: Options,
        *,
        column: Column | None = None,
        prompt_column: Column | None = None,
        tags: tuple[str, ...] = (),
    ) -> tuple[list[TextSource], list[Notice]]:
        """The sources, and the rows that were skipped."""
        if not self.table.rows or (self.is_running_text and not column and not prompt_column):
            return [TextSource(self.text if self.table.rows else "", options, tags=tags)], []
        if self.table.is_html:
            options = replace(options, html=True)
        table = self.table.select(column or self.likely_column, optional=[prompt_column])
        sources = [
            TextSource(
                row.cells[0],
                options,
                prompt=row.cells[1] if options.html else text_to_html(row.cells[1]),
                tags=tags,
                label=f"line {row.line}",
            )
            for row in table.rows
        ]
        skipped = [Notice(f"line {row.line}", row.reason) for row in table.skipped]
        header = self.table.header
        names = set(map(str.casefold, header))
        is_named = any(str(name).casefold() in names for name in (column, prompt_column))
        if table.header_line and not (is_named or names_a_column(header)):
            skipped.insert(0, Notice(f"line {table.header_line}", _GUESSED_HEADER))
        return sources, skipped
