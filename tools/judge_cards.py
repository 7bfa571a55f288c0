"""Judges generated cards by Anki's own renderer and by a parser that the add-on does not use."""

import re
import unicodedata
from collections.abc import Iterator
from html.parser import HTMLParser

from anki.notes import Note
from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

_VOID = {"br", "hr", "img", "wbr", "input", "source", "col", "meta", "link"}
_LOOKS = ("b", "strong", "i", "em", "u", "a", "code", "sub", "sup", "td", "th", "li", "rt", "font")
_SOUND = re.compile(r"\[sound:.+?\]")
_FORMULA = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)
_NATIVE_CLOZE = re.compile(r"\{\{c[0-9]+::((?:(?!\{\{c[0-9]+::).)*?)\}\}", re.DOTALL)
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")

# A character, and the formatting that it is shown in.
Glyph = tuple[str, frozenset[str]]


def faults(note: Note, source: str) -> Iterator[str]:
    """What is wrong with the cards of a note that was made from the field HTML `source`."""
    expected = _glyphs(BeautifulSoup(_SOUND.sub("", _revealed(source)), "html.parser"))
    if {card.ord + 1 for card in note.cards()} != set(note.cloze_numbers_in_fields()):
        yield "an empty or missing card"
    for card in note.cards():
        output = card.render_output()
        front, back = (_text_of(html) for html in (output.question_text, output.answer_text))
        if not (_is_balanced(output.question_text) and _is_balanced(output.answer_text)):
            yield "tags do not balance"
        if output.question_av_tags or len(output.answer_av_tags) != len(_SOUND.findall(source)):
            yield "sound is not on the back only"
        if len(back.find_all("img")) != len(BeautifulSoup(source, "html.parser").find_all("img")):
            yield "an image is lost"
        if not _looks_the_same(_glyphs(back), expected):
            yield f"the back differs from its source: {back}"
        if not back.select(".cloze") or not all(
            any(map(str.isalnum, blank.get_text())) or "\\" in blank.get_text()
            for blank in back.select(".cloze")
        ):
            yield "nothing is hidden"
        for side in (front, back):
            for blank in side.select(".cloze"):
                blank.replace_with("[...]" if side is back else blank.get_text())
        if front.get_text() != back.get_text():
            yield f"the front shows more or less than the rest of the text: {front}"


def _text_of(face: str) -> Tag:
    text = BeautifulSoup(face, "html.parser").select_one("div.text")
    assert text is not None, face
    return text


def _revealed(source: str) -> str:
    while (shorter := _NATIVE_CLOZE.sub(lambda m: m[1].partition("::")[0], source)) != source:
        source = shorter
    return source


def _glyphs(root: Tag) -> list[Glyph]:
    return [
        (character, frozenset(parent.name for parent in text.parents if parent.name in _LOOKS))
        for text in root.find_all(string=True)
        if type(text) is NavigableString or text.find_parent("ruby")
        for character in unicodedata.normalize("NFD", str(text))
    ]


def _looks_the_same(shown: list[Glyph], source: list[Glyph]) -> bool:
    """Readings count as the same in brackets and as ruby, whose separating space is not shown."""
    text = "".join(character for character, _ in source)
    if any("rt" in looks for _, looks in shown) and _BRACKETED.search(text):
        shown, source = (
            [(c, looks - {"rt"}) for c, looks in side if c not in "[] "] for side in (shown, source)
        )
    if _FORMULA.search(text):  # Anki strips the formatting inside one
        shown, source = ([(c, frozenset[str]()) for c, _ in side] for side in (shown, source))
    return _spaced(shown) == _spaced(source)


def _spaced(glyphs: list[Glyph]) -> list[Glyph]:
    """With white space collapsed, as a browser shows it."""
    space: Glyph = (" ", frozenset())
    result = [space]
    for glyph in (*glyphs, space):
        if not glyph[0].isspace():
            result.append(glyph)
        elif result[-1] != space:
            result.append(space)
    return result


def _is_balanced(html: str) -> bool:
    checker = _BalanceChecker()
    checker.feed(html)
    return checker.in_order and not checker.open


class _BalanceChecker(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []
        self.in_order = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _VOID:
            self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.in_order &= bool(self.open) and self.open.pop() == tag
