"""Field HTML as a line of plain text, for targets, messages and lists."""

from .clozes import reveal
from .markup import parse
from .notation import fold


def plain_text(html: str) -> str:
    """Without tags, cloze markers, readings and sounds."""
    markup = fold(parse(reveal(html), html=True))
    return " ".join(markup.read(0, len(markup.text)).split())
