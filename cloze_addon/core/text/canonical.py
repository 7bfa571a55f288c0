"""One spelling for all the HTML that Anki's editor may save in place of a field it only showed.

Notes store digests of this form, so it is part of the stored format and must not change.
"""

import re
import unicodedata
from binascii import b2a_base64
from collections.abc import Iterator
from hashlib import blake2b
from html import escape, unescape

from .html_tokens import Kind, Token, tokenize
from .markup import storable

_IMPLIED = frozenset({"tbody", "wbr"})
_EMPTY_ENDS = re.compile(r"\A(?:<br>| )+|(?<! )(?<!<br>)(?:<br>| )+\Z")
_URL_SAFE = bytes.maketrans(b"+/", b"-_")
_SHOWN_SPACE = str.maketrans({" ": "&#32;", "\xa0": "&#32;", "\t": "&#9;", "\n": "<br>"})
_STYLE_SPACING = re.compile(r"\s+|;\s*\Z")


def canonical(html: str, *, as_old_python: bool = False) -> str:
    """`as_old_python` decodes attributes as Pythons before 3.13.4 did, and with them format 1."""
    if "<" in html or "&" in html:
        tokens = [token for token in tokenize(storable(html)) if token.name not in _IMPLIED]
        spelled = "".join(_spell_all(_unwrapped(tokens), as_old_python))
        html = _EMPTY_ENDS.sub("", " ".join(spelled.split()))
    else:
        html = html.replace(">", "&gt;").strip()
        if "  " in html or not html.isprintable():  # no space but " " is printable
            html = " ".join(html.split())
    return html if html.isascii() else unicodedata.normalize("NFC", html)


def digest(*parts: str, length: int = 12) -> str:
    """A short name for some text, in letters, digits, `-` and `_`."""
    data = "\x1f".join(parts).encode(errors="replace")
    return b2a_base64(blake2b(data, digest_size=12).digest())[:length].translate(_URL_SAFE).decode()


def _spell_all(tokens: list[Token], as_old_python: bool) -> Iterator[str]:
    depth = 0
    opens_pre = False
    for token in tokens:
        spelling = _spell(token, as_old_python)
        if depth and token.kind is Kind.TEXT:  # in <pre>, white space shows
            spelling = spelling.removeprefix("\n" * opens_pre).translate(_SHOWN_SPACE)
        opens_pre = token.name == "pre" and token.kind is Kind.OPEN
        depth += opens_pre - (token.name == "pre" and token.kind is Kind.CLOSE)
        yield spelling


def _spell(token: Token, as_old_python: bool) -> str:
    if token.kind is Kind.TEXT:
        return escape(unescape(token.html), quote=False)
    if token.kind is Kind.CLOSE:
        return token.closer
    pairs = token.attributes
    if as_old_python:
        pairs = [(name, unescape(value)) for name, value in token.raw_attributes]
    attributes = "".join(
        f' {name}="{escape(_STYLE_SPACING.sub("", value) if name == "style" else value)}"'
        for name, value in sorted(pairs)
    )
    return f"<{token.name}{attributes}>"


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without the one bare <div> that some editors put around a field."""
    divs = [index for index, token in enumerate(tokens) if token.name == "div"]
    return tokens[1:-1] if divs == [0, len(tokens) - 1] and not tokens[0].attributes else tokens
