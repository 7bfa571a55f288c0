"""A Markdown text as lines, and which of them are fenced code or commented out."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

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
