"""Field HTML as a stream of tokens in which every tag is closed, in order."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from html.parser import HTMLParser
from itertools import accumulate


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table tbody td tfoot th thead tr ul"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# Elements whose content is not running text.
_OPAQUE = _names(
    "audio canvas iframe math object script select style svg template textarea title video"
)
# A browser carries these on when the element around them is closed first.
_FORMATTING = _names("a b big code em font i s small strike strong tt u")
_CELLS = _names("caption td th")
_RUBY_PARTS = _names("rb rp rt")
# Opening a tag closes these open ones, looking no further out than those.
_IMPLIED_ENDS = {
    "li": (_names("li"), _names("menu ol ul table")),
    "tr": (_names("tr"), _names("table")),
    **dict.fromkeys(("dd", "dt"), (_names("dd dt"), _names("dl table"))),
    **dict.fromkeys(("td", "th"), (_CELLS, _names("table"))),
    **dict.fromkeys(_RUBY_PARTS, (_RUBY_PARTS, _names("ruby"))),
}
_MAX_DEPTH = 64  # keeps the work linear on a flood of unclosed tags
_MAX_CARRIED = 8


class Kind(Enum):
    TEXT = auto()
    OPEN = auto()
    CLOSE = auto()
    WHOLE = auto()  # a void element, or an opaque one with its content


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    kind: Kind
    html: str
    name: str = ""
    attributes: tuple[tuple[str, str], ...] = ()

    @property
    def closer(self) -> str:
        return f"</{self.name}>"


def tokenize(html: str) -> list[Token]:
    """Comments and stray closing tags are dropped. What is cut off at the end is text."""
    balancer = _Balancer()
    for token in _merge_opaque(_Scanner().scan(html)):
        balancer.add(token)
    return balancer.finish()


class _Scanner(HTMLParser):
    """Notes where each construct starts, so that tokens keep their source spelling."""

    def scan(self, html: str) -> list[Token]:
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._events: list[tuple[int, Kind | None, str, list[tuple[str, str | None]]]] = []
        # close() is left out on purpose: it takes quadratic time on unfinished tags.
        self.feed(html)
        self._note(Kind.TEXT)
        ends = [event[0] for event in self._events[1:]] + [len(html)]
        return [
            Token(kind, html[start:end], name, tuple((key, value or "") for key, value in pairs))
            for (start, kind, name, pairs), end in zip(self._events, ends, strict=True)
            if kind and start < end
        ]

    def _note(
        self, kind: Kind | None, name: str = "", pairs: list[tuple[str, str | None]] | None = None
    ) -> None:
        line, column = self.getpos()
        self._events.append((self._line_starts[line - 1] + column, kind, name, pairs or []))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note(Kind.WHOLE if tag in _VOID else Kind.OPEN, tag, attrs)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note(Kind.WHOLE if tag in _VOID | {"svg", "math"} else Kind.OPEN, tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._note(Kind.WHOLE if tag == "br" else Kind.CLOSE, tag)

    def handle_data(self, data: str) -> None:
        self._note(Kind.TEXT)

    def handle_comment(self, data: str) -> None:
        self._note(None)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_html_declaration(self, i: int) -> int:
        # Older Pythons assert on a malformed `<![`, which a browser takes for a comment.
        return self.parse_bogus_comment(i)


def _merge_opaque(tokens: list[Token]) -> list[Token]:
    merged = []
    stream = iter(tokens)
    for token in stream:
        if token.kind is not Kind.OPEN or token.name not in _OPAQUE:
            merged.append(token)
            continue
        parts, depth = [token.html], 1
        for inner in stream:
            parts.append(inner.html)
            if inner.name == token.name:
                depth += (inner.kind is Kind.OPEN) - (inner.kind is Kind.CLOSE)
            if not depth:
                break
        merged.append(Token(Kind.WHOLE, "".join(parts) + token.closer * depth, token.name))
    return merged


class _Balancer:
    def __init__(self) -> None:
        self._tokens: list[Token] = []
        self._open: list[Token] = []
        self._carried: list[Token] = []

    def add(self, token: Token) -> None:
        if token.kind is Kind.CLOSE:
            self._end(token.name)
            return
        if token.name in _IMPLIED_ENDS:
            self._close(*_IMPLIED_ENDS[token.name])
        if token.name in BLOCKS:
            self._close(_names("p"), _CELLS)
        elif self._carried and re.search(r"\S", token.html):
            carried, self._carried = self._carried, []
            for tag in carried:
                self._push(Token(Kind.OPEN, tag.html, tag.name, tag.attributes))
        if token.kind is Kind.OPEN:
            self._push(token)
        else:
            self._tokens.append(token)

    def finish(self) -> list[Token]:
        self._close_down_to(0)
        return self._tokens

    def _push(self, tag: Token) -> None:
        if len(self._open) < _MAX_DEPTH:
            self._open.append(tag)
            self._tokens.append(tag)

    def _end(self, name: str) -> None:
        still_carried = [tag for tag in self._carried if tag.name != name]
        if len(still_carried) < len(self._carried):
            self._carried = still_carried
        else:
            self._close(frozenset({name}), _names("table"))

    def _close(self, names: frozenset[str], barriers: frozenset[str]) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth].name in names:
                self._close_down_to(depth)
                return
            if self._open[depth].name in barriers:
                return

    def _close_down_to(self, depth: int) -> None:
        closed = self._open[depth:]
        del self._open[depth:]
        self._tokens += (Token(Kind.CLOSE, tag.closer, tag.name) for tag in reversed(closed))
        if any(tag.name in _CELLS for tag in closed):
            self._carried = []
        else:
            inner = [tag for tag in closed[1:] if tag.name in _FORMATTING]
            self._carried = (inner + self._carried)[:_MAX_CARRIED]
