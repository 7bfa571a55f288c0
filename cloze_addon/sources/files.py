"""A text, CSV or TSV file as a source of sentences."""

from dataclasses import dataclass, replace
from typing import Self

from ..core.markup import text_to_html
from ..core.options import Options
from .decoding import decode
from .table import Column, Table, parse_table
from .text import TextSource
from .wanted import Notice

_SENTENCE_HEADINGS = ("sentence", "text", "expression", "example", "front")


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
        text = decode(data, name=name, encoding=encoding).text
        return cls(text, parse_table(text, name=name, columns=columns))

    @property
    def is_running_text(self) -> bool:
        """Whether it is to be read as a whole, with its empty lines, and not row by row."""
        lines = (line.strip() for line in self.text.splitlines())
        return [row.cells for row in self.table.rows] == [(line,) for line in lines if line]

    @property
    def likely_column(self) -> int:
        """The number of the column that seems to hold the sentences."""
        headings = [heading.casefold() for heading in self.table.header]
        return next(
            (headings.index(name) + 1 for name in _SENTENCE_HEADINGS if name in headings), 1
        )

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
        return sources, [Notice(f"line {row.line}", row.reason) for row in table.skipped]
