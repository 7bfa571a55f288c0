"""Field HTML as a line of plain text, for targets, messages and lists."""

from .clozes import reveal
from .markup import parse
from .notation import fold

_EXCERPT_LENGTH = 60


def plain_text(html: str) -> str:
    """Without tags, cloze markers, readings and sounds."""
    markup = fold(parse(reveal(html), html=True))
    return " ".join(markup.read(0, len(markup.text)).split())


def excerpt(html: str) -> str:
    """The start of some field HTML, as plain text to name it by."""
    text = plain_text(html[: _EXCERPT_LENGTH * 20])
    return text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH].rstrip() + "…"
