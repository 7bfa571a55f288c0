"""Writes clozes and their hints into a source, so that tags balance on every card face."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate, zip_longest

from ..options import Hint
from ..text.clozes import GUARD, OPENER, find_clozes, guard, reveal, splice
from ..text.html_tokens import BLOCKS, Token
from ..text.markup import FORMULA, Markup, Span, Tags, parse, text_to_html
from ..text.notation import fold, plain_text, prepare_for_card
from ..text.words import is_mark

_BLOCKS_WITH_A_LOOK = frozenset({"blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "pre"})
_LOOK_ATTRIBUTES = frozenset({"align", "class", "dir", "lang", "style"})
_MORE = "…"
_LETTER = "•"
_READING = re.compile(r"<rt\b[^>]*>(.*?)</rt>", re.IGNORECASE)
_BRACKET = re.compile(r"<rp\b[^>]*>.*?</rp>", re.IGNORECASE)
_CLOZE_SIGN = re.compile("[:{}]")
_FIXED_SPACE = re.compile("[\xa0\u202f]|&nbsp;|&#160;")
_APOSTROPHE = re.compile("(?:’|&rsquo;|&#8217;)(?![^<]*>)")


class ClozeWriter:
    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        self._html = markup.html
        self._offsets = [0, *accumulate(map(len, markup.cells))]

    def write(
        self, blanks: Sequence[Span], numbers: Iterable[int], hints: Sequence[str] = ()
    ) -> str:
        """Hide spans of the visible text. They are in order, and the hints are HTML."""
        html, offsets, markup = self._html, self._offsets, self._markup
        pieces = []
        position = 0
        for index, ((start, end), number) in enumerate(zip(blanks, numbers, strict=False)):
            first, stop = markup.starts[start], markup.stops[end - 1]
            left: Tags = ()
            right: Tags = ()
            if markup.open_tags:
                first, stop, left, right = _enclose(markup, first, stop)
            answer = html[offsets[first] : offsets[stop]]
            hint = f"::{guard(hints[index])}" if hints and hints[index] else ""
            pieces.append(html[position : offsets[first]])
            if left or right:
                # A tag that crosses the blank's edge is closed there, and opened again.
                answer = guard(_opening(left) + answer + _closing(right))
                pieces.append(f"{_closing(left)}{{{{c{number}::{answer}{hint}}}}}{_opening(right)}")
            else:
                pieces.append(f"{{{{c{number}::{guard(answer)}{hint}}}}}")
            position = offsets[stop]
        pieces.append(html[position:])
        return "".join(pieces)


def html_between(markup: Markup, first_cell: int, stop_cell: int) -> str:
    """A stretch of cells that looks as it does in place, though outside its table or list."""
    left, right = markup.tags_before(first_cell), markup.tags_before(stop_cell)
    around = sum(a is b for a, b in zip(left, right, strict=False))
    frame = tuple(filter(None, map(_standing_alone, left[:around])))
    inner = "".join(markup.cells[first_cell:stop_cell])
    return _opening(frame + left[around:]) + inner + _closing(frame + right[around:])


def _standing_alone(tag: Token) -> Token | None:
    if tag.name not in BLOCKS or tag.name in _BLOCKS_WITH_A_LOOK:
        return tag
    if not any(name in _LOOK_ATTRIBUTES for name, _ in tag.attributes):
        return None
    return Token(tag.kind, "<div" + tag.html[len(tag.name) + 1 :], "div")


def cell_finder(markup: Markup) -> Callable[[int], int]:
    """A function from an offset in the markup's HTML, as it is now, to the cell there."""
    ends = list(accumulate(map(len, markup.cells)))
    return lambda offset: bisect_right(ends, offset)


def defuse(markup: Markup, keep: Container[int] = ()) -> None:
    """Make text of what would open a cloze, unless it starts at one of the cells in `keep`."""
    if "{" not in markup.text and not markup.open_tags:
        return
    cell_at = cell_finder(markup)
    for opener in OPENER.finditer(markup.html):
        if (cell := cell_at(opener.start())) not in keep:
            markup.cells[cell] += GUARD


@lru_cache(maxsize=64)  # a title or a line is on many notes in a row
def inert_html(source: str, *, html: bool, keep_sounds: bool = True) -> str:
    """A source as HTML for a field beside the cloze text, where a cloze would make a card."""
    if not source:
        return ""
    markup = parse(reveal(source), html=html)
    sounds = prepare_for_card(markup)
    defuse(markup)
    return markup.html + (sounds if keep_sounds else "")


def _enclose(markup: Markup, first: int, stop: int) -> tuple[int, int, Tags, Tags]:
    """Widen a stretch over tags that begin and end with it. Also returns those that cross it."""
    open_tags = markup.open_tags
    left, right = open_tags[first], open_tags[stop]
    around = sum(a is b for a, b in zip(left, right, strict=False))
    # Tags that would give the answer away go inside, and so do those that they contain.
    around = next((depth for depth in range(around) if _tells(left[depth])), around)
    while first and around < len(open_tags[first]) > len(open_tags[first - 1]):
        first -= 1
    while stop < len(markup.cells) and around < len(open_tags[stop]) > len(open_tags[stop + 1]):
        stop += 1
    left, right = open_tags[first], open_tags[stop]
    around = sum(a is b for a, b in zip(left, right, strict=False))
    return first, stop, left[around:], right[around:]


def _tells(tag: Token) -> bool:
    return tag.name in ("a", "abbr", "ruby") or (
        tag.name == "span" and any(name == "title" for name, _ in tag.attributes)
    )


def _opening(tags: Tags) -> str:
    return "".join(tag.html for tag in tags)


def _closing(tags: Tags) -> str:
    return "".join(tag.closer for tag in reversed(tags))


def hint_for_words(words: Sequence[str], hint: Hint, readings: Sequence[str | None] = ()) -> str:
    """A hint in any script. None spells a whole word. `readings` are those the words start with."""
    if hint is Hint.NONE:
        return ""
    describe = _length
    if hint is Hint.FIRST_LETTERS:
        describe = _first_letter
        words = [(reading or "") + (word or "") for word, reading in zip_longest(words, readings)]
    return text_to_html(" ".join(_MORE if FORMULA in word else describe(word) for word in words))


def typeable(html: str) -> str | None:
    """Cloze text whose answers Anki compares with what a keyboard gives. None for a formula.

    Anki takes all text of an answer, so a reading moves to an attribute that the card displays.
    """
    edits = []
    for cloze in find_clozes(html):
        answer = html[cloze.answer_start : cloze.answer_end]
        if FORMULA in fold(parse(answer, html=True)).text:
            return None
        if cloze.depth == 1:
            answer = _READING.sub(_as_attribute, _BRACKET.sub("", answer))
            answer = _APOSTROPHE.sub("'", _FIXED_SPACE.sub(" ", answer))
            edits.append((cloze.answer_start, cloze.answer_end, answer))
    return splice(html, edits)


def _as_attribute(reading: re.Match[str]) -> str:
    text = _CLOZE_SIGN.sub("", plain_text(reading[1]))
    return f'<rt data-reading="{escape(text)}"></rt>'


def _first_letter(word: str) -> str:
    letters = [at for at, character in enumerate(word) if character.isalnum()]
    if len(letters) < 2:
        return _MORE
    end = letters[0] + 1
    while is_mark(word[end]):
        end += 1
    return word[letters[0] : end] + _MORE


def _length(word: str) -> str:
    return "".join(
        character if character in "-'’" else _LETTER for character in word if not is_mark(character)
    )
