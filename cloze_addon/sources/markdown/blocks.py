"""Finds the blocks of a Markdown text that are cards, and their markers."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate

from ...core.errors import ClozeError
from .front_matter import FrontMatter, anki_tag, read_front_matter

_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t\xa0\u3000]|$)(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|--+)[ \t]*")
_NOT_A_PARAGRAPH = re.compile(r"\s*(?:[-*+>|]\s|\d+[.)]\s|[-=*_]+\s*$|$)| {4}|\t")
# A tag is not all digits, so "Form #12" keeps its number. Inline code holds no tags.
_CODE_OR_TAG = re.compile(r"""`[^`]*`|(?<!\S)#(?!\d+\b)([^\s#,.;!?()\[\]{}<>"'`*$]+),?""")
_MARKER = re.compile(r"<!--\s*ID:\s*([0-9]{1,18})\s*-->\s*$")


class BlockError(ClozeError):
    """One block cannot become a note. The others can."""


class CardTag(StrEnum):
    """The heading's tag."""

    CLOZE = "anki-cloze"
    CLOZE_ALL = "anki-cloze-all"
    LADDER = "anki-ladder"
    BASIC = "anki-basic"


_CARD_TAGS = frozenset(card_tag.value for card_tag in CardTag)


@dataclass(frozen=True, slots=True)
class Block:
    line: int
    card_tag: CardTag
    title: str
    """The heading's Markdown, without its tags."""
    tags: tuple[str, ...]
    body: str
    """Markdown without markers, with plain line ends."""
    marker: int | None
    marker_span: tuple[int, int]
    """Where the marker's number is in the text, or else the empty place below the heading."""
    fault: str = ""
    """Why this block cannot be synced as it stands."""


@dataclass(frozen=True)
class Document:
    text: str
    front_matter: FrontMatter
    blocks: tuple[Block, ...]
    unclosed_fence: int | None = None
    """The line of a code fence that hides the rest of the file."""

    def with_markers(self, note_ids: Mapping[Block, int]) -> str:
        """The text with these blocks' markers added or corrected, and nothing else changed."""
        pieces: list[str] = []
        position = 0
        for block in sorted(note_ids, key=lambda block: block.marker_span):
            start, stop = block.marker_span
            marker = str(note_ids[block])
            if block.marker is None:
                line_end = "\r\n" if self.text.endswith("\r\n", 0, start) else self.text[start - 1]
                marker = f"<!--ID: {marker}-->{line_end}"
            pieces += (self.text[position:start], marker)
            position = stop
        return "".join(pieces) + self.text[position:]


@dataclass(frozen=True, slots=True)
class _Heading:
    first: int
    body_start: int
    level: int
    title: str
    card_tags: frozenset[CardTag]
    tags: tuple[str, ...]


def parse_document(text: str) -> Document:
    lines, starts = split_lines(text)
    front_matter = read_front_matter(lines)
    lines[: front_matter.line_count] = [""] * front_matter.line_count
    stretches = list(find_verbatim(lines))
    # A comment may open in a heading's line.
    verbatim = {
        index
        for found in stretches
        for index in range(found.first + bool(found.lead and not found.is_code), found.last + 1)
    }
    unclosed = next((found.first for found in stretches if not found.is_closed), None)

    blocks = []
    for heading, stop in _sections(lines, verbatim):
        fault = ""
        if len(heading.card_tags) > 1:
            fault = (
                f"The heading has #{' and #'.join(sorted(heading.card_tags))}. Keep one of them."
            )
        elif unclosed is not None and unclosed < stop:
            fault = f"The code fence in line {unclosed + 1} is never closed. Close it."
        blocks.append(_block(heading, lines[heading.first : stop], starts, verbatim, fault))
    fence_line = None if unclosed is None else unclosed + 1
    return Document(text, front_matter, tuple(blocks), fence_line)


def _sections(lines: Sequence[str], verbatim: set[int]) -> Iterator[tuple[_Heading, int]]:
    """Each tagged heading, with the index of the line after its body."""
    current = None
    for heading in _headings(lines, verbatim):
        if current and (heading.card_tags or heading.level <= current.level):
            yield current, heading.first
            current = None
        if heading.card_tags:
            current = heading
    if current:
        yield current, len(lines)


def _headings(lines: Sequence[str], verbatim: set[int]) -> Iterator[_Heading]:
    for index, line in enumerate(lines):
        if not line or index in verbatim:
            continue
        if match := _HEADING.match(line):
            yield _heading(index, index + 1, len(match[1]), match[2])
        elif (match := _UNDERLINE.fullmatch(line)) and _is_underlined(lines, index, verbatim):
            yield _heading(index - 1, index + 1, 1 if match[1] else 2, lines[index - 1])


def _is_underlined(lines: Sequence[str], index: int, verbatim: set[int]) -> bool:
    """Whether the line above stands alone. Below a longer paragraph, dashes are meant as a rule."""
    if index == 0 or index - 1 in verbatim or (index > 1 and lines[index - 2].strip()):
        return False
    title = lines[index - 1]
    return not (_NOT_A_PARAGRAPH.match(title) or _HEADING.match(title) or _MARKER.search(title))


def _heading(first: int, body_start: int, level: int, text: str) -> _Heading:
    text = _MARKER.sub("", text)
    tags = [tag for tag in _CODE_OR_TAG.findall(text) if tag]
    words = _CODE_OR_TAG.sub(lambda match: "" if match[1] else match[0], text).split()
    if words and not words[-1].strip("#"):
        words.pop()  # the closing hashes of "## Title ##"
    card_tags = frozenset(CardTag(tag.lower()) for tag in tags if tag.lower() in _CARD_TAGS)
    others = filter(None, (anki_tag(tag) for tag in tags if tag.lower() not in _CARD_TAGS))
    return _Heading(first, body_start, level, " ".join(words), card_tags, tuple(others))


def _block(
    heading: _Heading, lines: Sequence[str], starts: Sequence[int], verbatim: set[int], fault: str
) -> Block:
    """`lines` are the block's own, from its heading on."""
    # Right below its heading, a marker stays with it however the text further down is divided.
    marker, span = None, (starts[heading.body_start], starts[heading.body_start])
    body = []
    for index, line in enumerate(lines, heading.first):
        match = _MARKER.search(line) if "<!--" in line and index not in verbatim else None
        if match and marker is None:
            marker = int(match[1])
            span = starts[index] + match.start(1), starts[index] + match.end(1)
        text = line[: match.start()].rstrip() if match else line
        if index >= heading.body_start and (text or not match):
            body.append(text if text.strip() else "")
    joined = "\n".join(body).strip("\n")
    if not joined and not fault:
        fault = "There is no text below the heading. Add some, or remove the tag."
    card_tag = min(heading.card_tags)
    return Block(
        heading.first + 1, card_tag, heading.title, heading.tags, joined, marker, span, fault
    )


# A fence may be indented, quoted, or start a list item.
_FENCE = re.compile(r"([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!.*`)|~{3,})(.*)")
_COMMENT_ENDS = {"<!--": "-->", "%%": "%%"}
_CODE_OR_COMMENT = re.compile(r"(`+)[^`]+\1|(%%)")


@dataclass(frozen=True, slots=True)
class Verbatim:
    """The lines `first` to `last`, by index, in which Markdown's syntax means nothing."""

    first: int
    last: int
    is_code: bool
    is_closed: bool = True
    lead: str = ""
    """What stands before the opener: indentation, quote marks, a bullet, or a comment's text."""


def split_lines(text: str) -> tuple[list[str], list[int]]:
    """The lines as an editor counts them, and where each starts. The text's end comes last."""
    whole = io.StringIO(text, newline="").readlines()
    return [line.rstrip("\r\n") for line in whole], [0, *accumulate(map(len, whole))]


def find_verbatim(lines: Sequence[str]) -> Iterator[Verbatim]:
    """Fenced code, and comments of several lines."""
    never_closed: set[str] = set()
    index = 0
    while index < len(lines):
        line = lines[index].lstrip()
        if ("```" in line or "~~~" in line) and (fence := _FENCE.match(lines[index])):
            last = _closing_fence(lines, index, fence)
            yield Verbatim(index, last or len(lines) - 1, True, last is not None, fence[1])
            index = last or len(lines)
        elif "%%" in line[1:] and (comment := _comment_after_text(lines, index)):
            yield comment
            index = comment.last
        elif line.startswith(("<!--", "%%")):
            opener = "%%" if line[0] == "%" else "<!--"
            closer = _COMMENT_ENDS[opener]
            if closer not in never_closed and closer not in line[len(opener) :]:
                rest = range(index + 1, len(lines))
                # The end of a later comment, such as a marker, does not close this one.
                closing = (at for at in rest if closer in lines[at].partition("<!--")[0])
                if last := next(closing, None):
                    yield Verbatim(index, last, is_code=False)
                    index = last
                else:
                    never_closed.add(closer)
        index += 1


def _comment_after_text(lines: Sequence[str], first: int) -> Verbatim | None:
    """One that opens in mid-line. That may be a stray %%, so it keeps clear of card headings."""
    marks = _comment_marks(lines[first])
    lead = lines[first][: marks[-1]] if len(marks) % 2 else ""
    if not lead.strip() or "#anki-" in lines[first].lower():
        return None
    for index in range(first + 1, len(lines)):
        if "#anki-" in lines[index].lower() or _FENCE.match(lines[index]):
            break
        if closers := _comment_marks(lines[index]):
            is_closer = len(closers) % 2 and closers[0] == lines[index].index("%%")
            return Verbatim(first, index, is_code=False, lead=lead) if is_closer else None
    return None


def _comment_marks(line: str) -> list[int]:
    return [match.start() for match in _CODE_OR_COMMENT.finditer(line) if match[2]]


def _closing_fence(lines: Sequence[str], first: int, opener: re.Match[str]) -> int | None:
    margin = " \t>" if ">" in opener[1] else " \t"
    deepest = len(opener[1].expandtabs(4)) + 3
    for index in range(first + 1, len(lines)):
        line = lines[index].rstrip()
        run = line.lstrip(margin)
        is_fence = run.startswith(opener[2]) and not run.strip(run[0])
        if is_fence and len(line.expandtabs(4)) - len(run) <= deepest:
            return index
    return None
