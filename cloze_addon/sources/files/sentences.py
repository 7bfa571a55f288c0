"""A file as a source of sentences: running text, a table or subtitles."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ...core.cloze.patterns import pattern_of
from ...core.cloze.sentence import Sentence
from ...core.errors import MAX_NOTES, ClozeError, TooManyNotesError
from ...core.options import Options, Split
from ...core.report import Notice
from ...core.text.markup import text_to_html
from ...core.text.notation import plain_text
from ..roles import Role, guess_sentence_roles, roles_in
from ..text.source import TextSource
from .decoding import UnreadableFileError, decode
from .rows import heads_sentences, names_a_column
from .table import Column, Table, parse_table, without_inner_marks

_SAMPLE_ROWS = 50
_LINES_TO_ESTIMATE_FROM = 500
_GUESSED_HEADER = "it looks like a header; if it is not, untick Header or give --no-header"


def read_text(data: bytes, *, name: str, encoding: str | None = None) -> str:
    """Refuses more lines than a run can make notes, before any time is spent on them."""
    text = without_inner_marks(decode(data, name=name, encoding=encoding).text)
    if sum(map(bool, text.splitlines())) > MAX_NOTES:
        raise UnreadableFileError(
            name, f"has more than {MAX_NOTES:,} lines: split it into smaller files"
        )
    return text


def refuse_a_sure_flood(lines: Sequence[str], options: Options) -> None:
    """From a sample, since counting the notes of every line takes many seconds."""
    pattern, step = pattern_of(options), len(lines) // _LINES_TO_ESTIMATE_FROM
    if not step or not pattern.has_sizes or options.split is Split.NONE:
        return
    notes = 0
    for line in lines[::step]:
        with suppress(ClozeError):
            count = pattern.note_count(Sentence(line, options.html), options)
            notes += min(count, options.max_cards or count)
    if notes * step > 1.2 * MAX_NOTES:
        raise TooManyNotesError


@dataclass(frozen=True)
class SentenceFile:
    """A text, CSV or TSV file."""

    name: str
    text: str
    table: Table
    # Whether the user said that it has a header, or has none.
    has_header: bool | None = None

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        name: str,
        separator: str | None = None,
        has_header: bool | None = None,
        columns: tuple[Column | None, ...] = (),
    ) -> Self:
        """`columns` are those the user has chosen, which helps to find the header."""
        table = parse_table(
            text, name=name, separator=separator, has_header=has_header, columns=columns
        )
        return cls(name, text, table, has_header)

    @cached_property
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

    @property
    def likely_prompt_and_target(self) -> tuple[int | None, int | None]:
        """The numbers of those columns, where a header names them."""
        table = self.table
        if not table.header or not table.rows:
            return None, None
        roles = guess_sentence_roles(table.sample)
        if table.headings.index(roles.text) + 1 != self.likely_column:
            return None, None
        numbers = {name: number for number, name in enumerate(table.headings, 1)}
        return numbers.get(roles.prompt), numbers.get(roles.target)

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
        target_column: Column | None = None,
        tags: tuple[str, ...] = (),
    ) -> tuple[list[TextSource], list[Notice]]:
        """The sources, and the rows that were skipped."""
        if self.table.is_html:
            options = replace(options, html=True)
        if not self.table.rows:
            return [TextSource("", options, tags=tags)], []
        index = self.table.column_index(column or self.likely_column)
        refuse_a_sure_flood([row.cells[index] for row in self.table.rows], options)
        if not (column or prompt_column or target_column) and self.is_running_text:
            return [TextSource(self.text, options, tags=tags)], []
        table = self.table.select(column or index + 1, optional=[prompt_column, target_column])
        sources = []
        for line, (text, prompt, target) in table.rows:
            word = plain_text(target) if options.html else target
            own = replace(options, target=word) if target_column else options
            html = prompt if options.html else text_to_html(prompt)
            sources.append(TextSource(text, own, prompt=html, tags=tags, label=f"line {line}"))
        skipped = [Notice(f"line {row.line}", row.reason) for row in table.skipped]
        header = self.table.header
        names = set(map(str.casefold, header))
        is_named = any(str(name).casefold() in names for name in (column, prompt_column))
        if table.header_line and not (self.has_header or is_named or names_a_column(header)):
            skipped.insert(0, Notice(f"line {table.header_line}", _GUESSED_HEADER))
        return sources, skipped
