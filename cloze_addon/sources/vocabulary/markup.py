"""From the HTML of a user's field to the marked text that exercises are made of, and back."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby
from typing import NamedTuple

from ...core.text.clozes import reveal
from ...core.text.html_tokens import BLOCKS, Kind, Token, tokenize
from ...core.text.markup import Markup, parse, text_to_html
from ...core.text.notation import SOUND, fold, plain_text
from ...exercises.marks import BASE, BOLD, END, LOWERED, RAISED, READING, bare

_MARKS = dict.fromkeys(map(ord, RAISED + LOWERED + BOLD + BASE + READING + END))
_SHIFTED = {"sup": RAISED, "sub": LOWERED}
_RUBY = str.maketrans({BASE: "<ruby>", READING: "<rt>", END: "</rt></ruby>"})
# What Anki would take for a sound, a type-in box or a cloze.
_DIRECTIVE = re.compile(r"\[(?=sound:|anki:|\[type:)|\{(?=\{)")
_PITCH = re.compile(r"(?:,[^;]*)?;.*")
# Yomitan starts each dictionary's entry with its tags and name: <i>(noun, JMdict)</i>.
_YOMITAN = re.compile(
    r'yomitan-glossary|data-sc-content=|\A<div style="text-align: left;">.{0,8}<i>\('
)
_NO_GLOSS = re.compile(
    "tag|info|example|note|ref|antonym|forms|attribution|backlink|preamble|etymology|grammar"
)
_PART_OF_SPEECH = re.compile(
    r'part-of-speech-info" title="[^"]*?'
    r"\b(pronoun|noun|adjectiv|adverb|auxiliary|verb|particle|conjunction|interjection|counter)"
)
_POS_NAMES = {"adjectiv": "adjective", "auxiliary": "particle"}
_MOST_SENSES = 6


class Glossary(NamedTuple):
    senses: list[str]
    pos: str


def lines(html: str, *, as_sentence: bool = False) -> list[str]:
    """With superscripts and subscripts marked, and in a sentence also bold and furigana."""
    markup, letters = _read(html, only_furigana=not as_sentence)
    styles = _SHIFTED | {"b": BOLD, "strong": BOLD} if as_sentence else _SHIFTED
    for at, letter in enumerate(letters if markup.open_tags else ()):
        if len(letter.strip()) == 1:
            tags = markup.tags_before(markup.starts[at])
            letters[at] = "".join(sorted({styles.get(tag.name, "") for tag in tags})) + letter
    for start, end in markup.atoms if as_sentence else ():
        furigana = _furigana(markup, end)
        base = "".join(letters[start:end])
        if not bare(base).endswith(furigana) and base.split() == [base]:
            letters[start] = BASE + letters[start]
            letters[end - 1] += READING + furigana + END
    return _split(letters)


def lines_aloud(html: str) -> list[str]:
    """食[た]べる as たべる. A pitch code follows a reading: 橋[はし;o]."""
    markup, letters = _read(html, only_furigana=True)
    for start, end in markup.atoms:
        reading = _furigana(markup, end)
        letters[start:end] = [reading, *[""] * (end - start - 1)]
    return _split(letters)


def media(html: str) -> str:
    """Only the pictures and sounds."""
    pictures = [token.html for token in tokenize(html) if token.name == "img"]
    return "".join([*pictures, *SOUND.findall(html)])


def to_html(text: str) -> str:
    html = text_to_html(text)
    for name, mark in _SHIFTED.items():
        html = re.sub(f"(?:{mark}(?:&\\w+;|.))+", f"<{name}>\\g<0></{name}>", html).replace(
            mark, ""
        )
    return _DIRECTIVE.sub(r"\g<0><wbr>", html.translate(_RUBY))


def is_glossary(html: str) -> bool:
    return _YOMITAN.search(html) is not None


def read_glossary(html: str) -> Glossary | None:
    """The first senses of the first dictionary, if Yomitan filled this field."""
    if not is_glossary(html):
        return None
    pieces = list(_glossary_pieces(html))
    # Where a dictionary says which lists are its glosses, the rest is not.
    pieces = [piece for piece in pieces if piece[0]] or pieces
    senses = []
    for number, same in groupby(pieces, key=lambda piece: piece[0]):
        found = lines("".join(piece for _, piece in same))
        glosses = [gloss for line in found for gloss in line.split(" | ")]
        senses += [", ".join(glosses)] if number else glosses
    pos = match[1] if (match := _PART_OF_SPEECH.search(html)) else ""
    return Glossary(list(filter(None, senses))[:_MOST_SENSES], _POS_NAMES.get(pos, pos))


def _glossary_pieces(html: str) -> Iterator[tuple[int, str]]:
    """The HTML that may be a gloss, each piece with the number of its list of glosses, or 0."""
    around: list[str] = []  # What each open element is.
    dictionary, lists, at_start = None, 0, True
    tokens = tokenize(html)
    for token, following in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
        if token.kind is Kind.OPEN:
            if name := dict(token.attributes).get("data-dictionary"):
                if dictionary not in (None, name):
                    return
                dictionary = name
            is_label = at_start and token.name == "i" and following.html.startswith("(")
            around.append("other" if is_label else _part(token))
            lists += around[-1] == "glosses"
        if "other" not in around:
            yield lists if "glosses" in around else 0, token.html
        if token.kind is Kind.CLOSE:
            around.pop()
        if token.html.strip():
            at_start = token.name in BLOCKS


def _part(tag: Token) -> str:
    named = " ".join(value for key, value in tag.attributes if key.startswith("data-sc-"))
    if tag.name in ("details", "table") or _NO_GLOSS.search(named):
        return "other"
    return "glosses" if named == "glossary" else ""


def _read(html: str, *, only_furigana: bool) -> tuple[Markup, list[str]]:
    markup = fold(parse(reveal(html).translate(_MARKS), html=True), only_furigana=only_furigana)
    letters = list(markup.text)
    for at, source in markup.formulas.items():
        letters[at] = unescape(source)
    return markup, letters


def _furigana(markup: Markup, end: int) -> str:
    """The last character of a base reaches over its reading."""
    html = "".join(markup.cells[markup.starts[end - 1] + 1 : markup.stops[end - 1]])
    reading = plain_text(html).strip("[]()（）")
    return _PITCH.sub("", reading)


def _split(letters: list[str]) -> list[str]:
    return [" ".join(line.split()) for line in "".join(letters).splitlines() if line.strip()]
