"""A source as the text a reader sees, tied character by character to its HTML."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from html import escape, unescape

from .html_tokens import BLOCKS, Kind, Token, tokenize

Span = tuple[int, int]
Tags = tuple[Token, ...]

BLOCK_EDGE = "\u2029"
FORMULA = "\ufffc"
LINE_BREAK = re.compile(f"[\n\u2028{BLOCK_EDGE}]")

_PLAIN_CELLS = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"}
_NOT_PLAIN = re.compile(f"[{''.join(_PLAIN_CELLS)}]")
_CHARACTER = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|\w{1,32});?|.", re.DOTALL)
# Anki drops control characters when it saves, and cannot store half a surrogate pair.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_CLOZE_SYNTAX = re.compile(r":(?=:)|\}(?=\})|\{(?=\{)")
_VISIBLE = {"br": "\n", "wbr": "", "math": FORMULA, "script": BLOCK_EDGE, "style": BLOCK_EDGE}


@dataclass(slots=True)
class Markup:
    """Character `i` of `text` is written as `cells[starts[i]:stops[i]]`; other cells are tags."""

    text: str
    cells: list[str]
    starts: Sequence[int]
    stops: Sequence[int]
    # The tags open before each cell and after the last. Empty for plain text.
    open_tags: Sequence[Tags] = ()
    # Stretches of `text` that no word boundary may cut: the bases of readings.
    atoms: list[Span] = field(default_factory=list)
    # The source of each FORMULA in `text`, by offset.
    formulas: dict[int, str] = field(default_factory=dict)
    # The reading of each atom, by the offset at which it starts.
    readings: dict[int, str] = field(default_factory=dict)

    @property
    def html(self) -> str:
        return "".join(self.cells)

    def tags_before(self, cell: int) -> Tags:
        return self.open_tags[cell] if self.open_tags else ()

    def is_inside(self, offset: int, names: frozenset[str]) -> bool:
        return any(tag.name in names for tag in self.tags_before(self.starts[offset]))

    def read(self, start: int, end: int) -> str:
        """The visible text between two offsets, with formulas spelled out."""
        text = self.text[start:end]
        if FORMULA not in text:
            return text
        return "".join(self.formulas.get(at, char) for at, char in enumerate(text, start))

    def erase(self, start: int, end: int) -> None:
        """Leave these characters out of the HTML. Offsets and tags stay as they are."""
        for offset in range(start, end):
            self.cells[self.starts[offset]] = ""


def storable(text: str) -> str:
    """The text with plain line ends, and without what a field cannot hold."""
    return _UNSTORABLE.sub(_replace_unstorable, text.replace("\r\n", "\n"))


def _replace_unstorable(match: re.Match[str]) -> str:
    if match[0] == "\r":
        return "\n"
    return " " if match[0].isspace() else "\ufffd" if match[0] > "\x7f" else ""


def text_to_html(text: str) -> str:
    return escape(storable(text), quote=False).replace("\n", "<br>")


def parse(source: str, *, html: bool) -> Markup:
    source = storable(source)
    if html and ("<" in source or "&" in source or "\n" in source):
        return _parse_html(source)
    cells = list(source)
    for special in _NOT_PLAIN.finditer(source):
        cells[special.start()] = _PLAIN_CELLS[special[0]]
    return Markup(source.replace(FORMULA, " "), cells, range(len(cells)), range(1, len(cells) + 1))


def _parse_html(source: str) -> Markup:
    builder = _Builder()
    for token in tokenize(source):
        builder.add(token)
    return builder.finish()


class _Builder:
    def __init__(self) -> None:
        self._characters: list[str] = []
        self._cells: list[str] = []
        self._starts: list[int] = []
        self._stops: list[int] = []
        self._open_tags: list[Tags] = [()]
        self._atoms: list[Span] = []
        self._formulas: dict[int, str] = {}
        self._readings: dict[int, str] = {}
        self._base_start = 0

    def add(self, token: Token) -> None:
        tags = self._open_tags[-1]
        names = {tag.name for tag in tags}
        in_reading = "ruby" in names and not names.isdisjoint(("rt", "rp"))
        if token.kind is Kind.TEXT:
            for character, cell in _characters(token.html, keep_lines="pre" in names):
                self._append("" if in_reading else character, cell, tags)
            if in_reading and "rp" not in names:
                # An <rp> before the reading has already closed its base.
                is_closed = self._atoms and self._base_start == len(self._characters)
                base = self._atoms[-1][0] if is_closed else self._base_start
                self._readings.setdefault(base, unescape(token.html).strip())
            return
        token = _defused(token)
        if token.kind is not Kind.WHOLE:
            tags = (*tags, token) if token.kind is Kind.OPEN else tags[:-1]
        if token.name == "math" and not in_reading:
            self._formulas[len(self._characters)] = token.html
        self._append("" if in_reading else _visible(token), token.html, tags)
        if token.name == "ruby":
            self._base_start = len(self._characters)
        elif in_reading and token.kind is Kind.CLOSE and token.name in ("rt", "rp"):
            self._attach_reading()

    def finish(self) -> Markup:
        text = "".join(self._characters)
        return Markup(
            text,
            self._cells,
            self._starts,
            self._stops,
            self._open_tags,
            self._atoms,
            self._formulas,
            self._readings,
        )

    def _append(self, character: str, cell: str, tags_after: Tags) -> None:
        if character:
            self._characters.append(character)
            self._starts.append(len(self._cells))
            self._stops.append(len(self._cells) + 1)
        self._cells.append(cell)
        self._open_tags.append(tags_after)

    def _attach_reading(self) -> None:
        end = len(self._characters)
        if self._base_start < end:
            self._atoms.append((self._base_start, end))
            self._base_start = end
        if self._atoms and self._atoms[-1][1] == end:
            self._stops[-1] = len(self._cells)


def _characters(html: str, *, keep_lines: bool) -> Iterator[tuple[str, str]]:
    """Each character of a text token, with the HTML that writes it."""
    for piece in _CHARACTER.findall(html):
        decoded = storable(unescape(piece)) if len(piece) > 1 else piece
        # The editor decodes entities, so those that can form cloze syntax must be seen as such.
        keep_entity = len(decoded) == 1 and piece[-1] == ";" and decoded not in ":{}"
        for character in decoded:
            unseen = character == FORMULA or (character == "\n" and not keep_lines)
            cell = piece if keep_entity else escape(character, quote=False)
            yield " " if unseen else character, cell


def _visible(tag: Token) -> str:
    if tag.name in BLOCKS:
        return BLOCK_EDGE
    return _VISIBLE.get(tag.name, " ") if tag.kind is Kind.WHOLE else ""


def _defused(tag: Token) -> Token:
    """Anki looks for cloze syntax inside tags too, where a guard cannot go."""
    if not _CLOZE_SYNTAX.search(tag.html):
        return tag
    if tag.name in ("script", "style"):
        return replace(tag, html=tag.html.replace("{{c", "{ {c"))
    # Unlike an entity, a link's percent escape survives the editor.
    spelling = "%{:X}" if tag.name == "a" else "&#{};"
    return replace(tag, html=_CLOZE_SYNTAX.sub(lambda m: spelling.format(ord(m[0])), tag.html))
