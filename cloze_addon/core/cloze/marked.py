"""Blanks that the author marked: {text}, {c2:text}, ==text== and Anki's own clozes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from ..errors import MAX_CLOZE_DEPTH, MAX_CLOZE_NUMBER, NestedBlankError, TooManyClozesError
from ..options import Hint, Mode, Options
from ..text.clozes import cloze_numbers, find_clozes, guard_openers
from ..text.markup import BLOCK_EDGE, FORMULA, Markup, Span, parse, text_to_html
from ..text.notation import (
    CODE_TAGS,
    ROUND_READING,
    Notation,
    find_notations,
    is_reading,
    prepare_for_card,
)
from ..text.words import find_words
from .writer import ClozeWriter, cell_finder, defuse, hint_for_words

_BRACE = re.compile(rf"\\[{{}}]|[{{}}{BLOCK_EDGE}]")
_HIGHLIGHT = re.compile(rf"(?<!=)==(?![\s=])([^=\n{BLOCK_EDGE}]|=(?!=))+(?<![\s=])==(?!=)")
_NUMBER = re.compile(r"c([1-9][0-9]{0,8})::?")
_FENCE = re.compile(rf"(?:\A|(?<=[\n{BLOCK_EDGE}]))[ \t]*(`{{3,}}(?![^\n{BLOCK_EDGE}]*`)|~{{3,}})")
_NATIVE = "\x00"  # masks Anki's own clozes; no source can hold it
_NUMBERED_MARK = re.compile(r"(?<!\\)\{c[1-9][0-9]*:")
# Stand-ins that carry the syntax of a nested cloze past the guard of the blank around it.
_DISGUISE, _UNDISGUISE = str.maketrans(":}", "\x01\x02"), str.maketrans("\x01\x02", ":}")
_READING_AFTER = re.compile(rf"(\w)(\}}|==)(\[[^\[\]<>\n]+\]|{ROUND_READING})")
_BACKTICKS = re.compile(rf"`+|[\n{BLOCK_EDGE}]")


@dataclass(frozen=True, slots=True)
class MarkedText:
    html: str
    sounds: str
    # Numbers that the author chose, which no mode or sync may change.
    fixed: frozenset[int]

    @property
    def numbers(self) -> frozenset[int]:
        return cloze_numbers(self.html)


@dataclass(frozen=True, slots=True)
class _Mark:
    whole: Span
    answer: Span
    number: int | None = None
    hint: Span = (0, 0)


def render_marked(source: str, options: Options, *, for_card: bool = False) -> MarkedText:
    markup = parse(_READING_AFTER.sub(_take_reading_in, source), html=options.html)
    native_numbers, native_openers, native_cells = _adopt_native_clozes(markup)
    masked = _mask(markup, native_cells)
    marks = _find_marks(masked, highlights=options.convert_highlights)
    _refuse_nesting(masked, marks)
    fixed = native_numbers | {mark.number for mark in marks if mark.number}
    unused = (number for number in count(1) if number not in fixed)
    numbers = [mark.number or (1 if options.mode is Mode.ALL else next(unused)) for mark in marks]
    if max([*numbers, *fixed], default=0) > MAX_CLOZE_NUMBER:
        raise TooManyClozesError

    hints = [_hint(markup, masked, mark, options.hint) for mark in marks]
    for mark in marks:
        markup.erase(mark.whole[0], mark.answer[0])
        markup.erase(mark.answer[1], mark.whole[1])
    markup = _with_ruby_inside(markup, marks)
    for brace in _BRACE.finditer(masked):
        if brace[0][0] == "\\":
            markup.erase(brace.start(), brace.start() + 1)
    sounds = prepare_for_card(markup) if for_card else ""
    defuse(markup, keep=native_openers)
    for cell in native_cells:
        markup.cells[cell] = markup.cells[cell].translate(_DISGUISE)
    html = ClozeWriter(markup).write([mark.answer for mark in marks], numbers, hints)
    return MarkedText(html.translate(_UNDISGUISE), sounds, frozenset(fixed))


def marked_spans(markup: Markup) -> list[Span]:
    """Marks and fenced code: stretches of the text that must stay in one note."""
    masked = _mask(markup, set())
    return [*_fences(markup.text), *(mark.whole for mark in _find_marks(masked, highlights=True))]


def _take_reading_in(match: re.Match[str]) -> str:
    """Rewrite {漢字}[かんじ] as {漢字[かんじ]}."""
    base_end, closer, reading = match.groups()
    return f"{base_end}{reading}{closer}" if is_reading(base_end, reading[1:-1]) else match[0]


def _with_ruby_inside(markup: Markup, marks: Sequence[_Mark]) -> Markup:
    """Move a reading that hangs on a mark's closing brace into the blank."""
    stops = list(markup.stops)
    base_ends = {end for _, end in markup.atoms}
    for mark in marks:
        if mark.whole[1] in base_ends:
            stops[mark.answer[1] - 1] = stops[mark.whole[1] - 1]
    return replace(markup, stops=stops)


def _refuse_nesting(masked: str, marks: Sequence[_Mark]) -> None:
    for mark in marks:
        if _NUMBERED_MARK.search(masked, *mark.answer):
            raise NestedBlankError


def _adopt_native_clozes(markup: Markup) -> tuple[set[int], set[int], set[int]]:
    """The numbers of Anki's own clozes, the cells that open them, and all cells they cover."""
    numbers: set[int] = set()
    openers: set[int] = set()
    covered: set[int] = set()
    cell_at = cell_finder(markup)
    enclosing: list[int] = []
    html = markup.html
    for cloze in find_clozes(html):
        usable = [number for number in dict.fromkeys(cloze.numbers) if number]
        if not usable:
            continue
        enclosing = [end for end in enclosing if end > cloze.start] + [cloze.end] * len(usable)
        if len(enclosing) > MAX_CLOZE_DEPTH:
            raise TooManyClozesError
        first, last = cell_at(cloze.start), cell_at(cloze.end - 1)
        numbers.update(usable)
        openers.add(first)
        covered.update(range(first, last + 1))
        if "," in html[cloze.start : cloze.answer_start]:
            # Older clients show the answer of {{c1,2::x}}. Nesting asks the same of them all.
            answer = cell_at(cloze.answer_start - 1) + 1
            markup.cells[first:answer] = [""] * (answer - first)
            markup.cells[first] = "".join(f"{{{{c{number}::" for number in usable)
            markup.cells[last] += "}}" * (len(usable) - 1)
    return numbers, openers, covered


def _mask(markup: Markup, native_cells: set[int]) -> str:
    """The visible text, with FORMULA in place of whatever can hold no mark."""
    characters = list(markup.text)
    spans = [
        (found.start, found.end)
        for found in find_notations(markup)
        if found.notation is not Notation.READING
    ]
    for start, end in (*spans, *_fences(markup.text)):
        characters[start:end] = FORMULA * (end - start)
    for start, end in _inline_code("".join(characters)):
        characters[start:end] = FORMULA * (end - start)
    if markup.open_tags or native_cells:
        for offset, cell in enumerate(markup.starts):
            if cell in native_cells:
                characters[offset] = _NATIVE
            elif markup.text[offset] != BLOCK_EDGE and markup.is_inside(offset, CODE_TAGS):
                characters[offset] = FORMULA
    return "".join(
        BLOCK_EDGE if seen == BLOCK_EDGE else masked
        for seen, masked in zip(markup.text, characters, strict=True)
    )


def _fences(text: str) -> Iterator[Span]:
    opener = None
    for fence in _FENCE.finditer(text):
        if opener is None:
            opener = fence
        elif fence[1].startswith(opener[1]):
            yield opener.start(), fence.end()
            opener = None
    if opener:
        yield opener.start(), len(text)


def _inline_code(text: str) -> Iterator[Span]:
    """Pairs of equally long runs of backticks in one line."""
    runs = list(_BACKTICKS.finditer(text))
    partners: dict[int, int] = {}
    upcoming: dict[str, int] = {}
    for run in reversed(runs):
        if run[0][0] != "`":
            upcoming.clear()
            continue
        if run[0] in upcoming:
            partners[run.start()] = upcoming[run[0]]
        upcoming[run[0]] = run.end()
    position = 0
    for start, end in sorted(partners.items()):
        if start >= position:
            yield start, end
            position = end


def _find_marks(masked: str, *, highlights: bool) -> list[_Mark]:
    # Braces around a highlight are a set, as in {==0==, ∞}.
    pairs = (p for p in _outer_braces(masked) if not (highlights and _HIGHLIGHT.search(masked, *p)))
    marks = [mark for pair in pairs if (mark := _read_braces(masked, *pair))]
    if highlights:
        characters = list(masked)
        for start, end in (mark.whole for mark in marks):
            characters[start:end] = BLOCK_EDGE * (end - start)
        marks += (
            _Mark(match.span(), (match.start() + 2, match.end() - 2))
            for match in _HIGHLIGHT.finditer("".join(characters))
        )
    return sorted(marks, key=lambda mark: mark.whole)


def _outer_braces(masked: str) -> list[Span]:
    pairs: list[Span] = []
    unclosed: list[int] = []
    for brace in _BRACE.finditer(masked):
        if brace[0] == "{":
            unclosed.append(brace.start())
        elif brace[0] == BLOCK_EDGE:
            unclosed.clear()
        elif brace[0] == "}" and unclosed:
            start = unclosed.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, brace.end()))
    return pairs


def _read_braces(masked: str, start: int, end: int) -> _Mark | None:
    if masked[start + 1] == "{" and masked[end - 2] == "}":
        return None  # {{Front}} is a template's field, not a blank
    number = _NUMBER.match(masked, start + 1, end)
    first = number.end() if number else start + 1
    answer, separator, _ = masked[first : end - 1].partition("::")
    if not answer.strip():
        return None
    last = first + len(answer)
    hint = (last + len(separator), end - 1)
    return _Mark((start, end), (first, last), int(number[1]) if number else None, hint)


def _hint(markup: Markup, masked: str, mark: _Mark, hint: Hint) -> str:
    if own := markup.text[slice(*mark.hint)].strip():
        return guard_openers(text_to_html(own))
    if hint is Hint.NONE:
        return ""
    start, end = mark.answer
    kept, readings = list(range(start, end)), dict(markup.readings)
    readings.setdefault(start, readings.get(mark.whole[0], ""))  # ruby may start at the brace
    for found in find_notations(parse(markup.text[start:end], html=False)):
        if found.notation is Notation.READING:
            readings[start + found.base] = found.reading
            kept = [at for at in kept if not found.start <= at - start < found.end]
    answer = "".join(masked[at] for at in kept).replace(_NATIVE, FORMULA)
    words = find_words(answer)
    return hint_for_words(
        [answer[a:b] for a, b in words], hint, [readings.get(kept[a]) for a, _ in words]
    )
