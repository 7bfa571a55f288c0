"""A text, CSV or TSV file as a source of sentences."""

import io
from dataclasses import dataclass, replace
from typing import Self

from ...core.options import Options
from ...core.report import Notice
from ...core.text.markup import text_to_html
from ..roles import Role, roles_in
from ..text.source import TextSource
from .decoding import decode
from .rows import heads_sentences, names_a_column
from .table import Column, Table, parse_table, without_inner_marks

_SAMPLE_ROWS = 50
_GUESSED_HEADER = "it looks like a header; if it is not, untick Header or give --no-header"


@dataclass(frozen=True, slots=True)
class SentenceFile:
    name: str
    text: str
    table: Table
    # Whether the user said that it has a header, or has none.
    has_header: bool | None = None

    @classmethod
    def read(
        cls,
        data: bytes,
        *,
        name: str,
        encoding: str | None = None,
        separator: str | None = None,
        has_header: bool | None = None,
        columns: tuple[Column | None, ...] = (),
    ) -> Self:
        """`columns` are those the user has chosen, which helps to find the header."""
        text = without_inner_marks(decode(data, name=name, encoding=encoding).text)
        table = parse_table(
            text, name=name, separator=separator, has_header=has_header, columns=columns
        )
        return cls(name, text, table, has_header)

    def cut_anew(self, separator: str, has_header: bool | None) -> Self:
        table = parse_table(self.text, name=self.name, separator=separator, has_header=has_header)
        return replace(self, table=table, has_header=has_header)

    @property
    def is_running_text(self) -> bool:
        """Whether it is to be read as a whole, with its empty lines, and not row by row."""
        lines = (line.strip() for line in io.StringIO(self.text, newline=None))
        return [row.cells for row in self.table.rows] == [(line,) for line in lines if line]

    @property
    def likely_column(self) -> int:
        """The number of the column that seems to hold the sentences."""
        header = self.table.header
        named = [index for index, name in enumerate(header) if heads_sentences(name)]
        named.sort(key=lambda index: Role.SENTENCE not in roles_in(header[index]))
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
        if table.header_line and not (self.has_header or is_named or names_a_column(header)):
            skipped.insert(0, Notice(f"line {table.header_line}", _GUESSED_HEADER))
        return sources, skipped
