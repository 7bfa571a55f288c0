"""Finds the senses in a dictionary's article, and leaves its examples, origins and links.

An article is a tree as in Yomitan's structured content: text, a list, or a mapping with `tag`,
`content` and `data`. HTML is read into the same shape, and only its text is ever kept.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple

from ..core.text.html_tokens import BLOCKS, Kind, tokenize

Tree = Any

_LISTS = ("ol", "ul")
# `k`, `tr` and `ex` are XDXF's headword, transcription and example.
_SKIPPED_TAGS = frozenset({"details", "rt", "rp", "table", "sup", "dl", "k", "tr", "ex"})
# What Wiktionary's, Jitendex's, JMdict's and CC-CEDICT's files call the parts that are no sense.
_SKIPPED_PARTS = re.compile(
    "preamble|backlink|synonyms|extra-info|example|attribution|forms|xref|references|notes"
    "|antonym|headword|part-of-speech|infoGlossary|sourceLanguages|redirect"
)
_LABEL_PARTS = frozenset({"tag", "misc-info", "field-info", "dialect-info"})
_NUMBER = re.compile(r"(?:^|(?<=\s))(?:\(?\d{1,2}[.)](?=\s)|[①-⑳❶-❿])")
_LONGEST_HEADING = 60


class Section(NamedTuple):
    """A list of senses, and the text above it, which often names the word class."""

    heading: str
    senses: list[str]


def sections(article: Tree) -> list[Section]:
    """Where an article has lists, their items are the senses. Otherwise its lines are."""
    lists: list[Section] = []
    text: list[str] = []
    for piece in _pieces(article):
        if isinstance(piece, str):
            text.append(piece)
        elif "tag" in piece:
            lists.append(Section(_tidy("".join(text))[-_LONGEST_HEADING:], _senses(piece)))
            text.clear()
    return lists or [Section("", lines("".join(text)))]


def lines(text: str) -> list[str]:
    """The senses of plain text, where each has a line or a number."""
    pieces = (piece for line in text.splitlines() for piece in _NUMBER.split(line))
    return [sense for sense in map(_tidy, pieces) if sense]


def from_html(html: str) -> Tree:
    open_contents: list[list[Tree]] = [[]]
    for token in tokenize(html):
        if token.kind is Kind.TEXT:
            open_contents[-1].append(unescape(token.html))
        elif token.kind is Kind.OPEN:
            content: list[Tree] = []
            part = dict(token.attributes).get("data-sc-content", "") if token.rest else ""
            element = {"tag": token.name, "content": content, "data": {"content": part}}
            open_contents[-1].append(element)
            open_contents.append(content)
        elif token.kind is Kind.CLOSE:
            open_contents.pop()
        elif token.name in ("br", "hr"):
            open_contents[-1].append("\n")
    return open_contents[0]


def _pieces(tree: Tree) -> Iterator[Tree]:
    """In order: text, the outermost lists, and each label as a mapping with `label`."""
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, list):
        for child in tree:
            yield from _pieces(child)
    elif isinstance(tree, dict):
        tag, part = tree.get("tag"), _part(tree)
        if tag in _SKIPPED_TAGS or (part and _SKIPPED_PARTS.match(part)):
            return
        if part in _LABEL_PARTS:
            yield {"label": _text(tree.get("content"))}
        elif tag in _LISTS:
            yield tree
        else:
            edge = "\n" if tag == "br" or tag in BLOCKS else ""
            yield edge
            yield from _pieces(tree.get("content") or tree.get("text"))
            yield edge


def _part(element: dict[str, Any]) -> str:
    data = element.get("data") or {}
    return str(data.get("content") or data.get("cccedict") or "")


def _senses(listing: dict[str, Any]) -> list[str]:
    content = listing.get("content")
    items = content if isinstance(content, list) else [content]
    if _part(listing) == "glossary":  # these are ways to say one sense
        return [", ".join(filter(None, map(_text, items)))]
    return [sense for item in items for sense in _item_senses(item)]


def _item_senses(item: Tree) -> list[str]:
    pieces = list(_pieces(item))
    own = _tidy("".join(piece for piece in pieces if isinstance(piece, str)))
    elements = [piece for piece in pieces if isinstance(piece, dict)]
    labels = ", ".join(element["label"] for element in elements if element.get("label"))
    inner = [sense for element in elements if "tag" in element for sense in _senses(element)]
    # The text above a list of narrower senses only describes them.
    senses = filter(None, inner or [own])
    return [f"({labels}) {sense}" if labels else sense for sense in senses]


def _text(tree: Tree) -> str:
    return _tidy("".join(piece for piece in _pieces(tree) if isinstance(piece, str)))


def _tidy(text: str) -> str:
    return " ".join(text.split())
