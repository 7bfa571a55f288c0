"""CommonMark's blocks, from markdown-it, with the few ways in which note-taking apps differ.

Finding a file's blocks and rendering one both start from this parser, so the two agree.
"""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from ...core.errors import ClozeError
from ...language.vendor import HOW_TO_GET_LIBRARIES, library

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

# In the parser's `env`: the ranges of lines that lie inside a comment or a formula.
ENCLOSED = "enclosed"
MAX_NESTING = 60

_CODE_OR_OPENER = re.compile(r"(`+)[^`]+\1|\\.|<!--.*?-->|%%.*?%%|\$\$.*?\$\$|(<!--|%%|\$\$)")
_CLOSERS = {"<!--": "-->", "%%": "%%", "$$": "$$"}
_CARD_OR_FENCE = re.compile(r"#anki-|^[ \t>]*(?:```|~~~)", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} ")
_UNDERLINE = re.compile(r"(?:=+|--+)[ \t]*")
_HTML_BLOCK = re.compile(r"</?([a-z][a-z0-9]*)", re.IGNORECASE)
_TEXT_IS_NO_MARKDOWN = ("pre", "script", "style", "svg", "textarea")


def module(name: str) -> Any:
    if found := library(name):
        return found
    raise ClozeError(HOW_TO_GET_LIBRARIES)


def new_parser() -> "MarkdownIt":
    options = {"breaks": True, "xhtmlOut": False, "maxNesting": MAX_NESTING}
    parser: MarkdownIt = module("markdown_it").MarkdownIt("commonmark", options)
    parser.enable(["table", "strikethrough"])
    footnotes = module("mdit_py_plugins.footnote").footnote_plugin
    parser.use(footnotes, always_match_refs=True)
    rules = parser.block.ruler
    rules.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    rules.at("lheading", _underlined_heading)
    rules.at("paragraph", _paragraph)
    return parser


@cache
def outline_parser() -> "MarkdownIt":
    """Reads no further than blocks. It finds a heading right below HTML too."""
    parser = new_parser()
    parser.core.ruler.enableOnly(["block"])
    parser.block.ruler.at("paragraph", _pass_paragraph)
    return parser.disable(["html_block", "table"])


def _line(state: "StateBlock", index: int) -> str:
    """Without its indentation, and without the marks of the quotes around it."""
    return state.src[state.bMarks[index] + state.tShift[index] : state.eMarks[index]]


def _html_block(state: "StateBlock", first: int, stop: int, silent: bool) -> bool:
    """A comment or an <img> on a line of its own does not switch off the Markdown below it."""
    tag = _HTML_BLOCK.match(_line(state, first))
    names = module("markdown_it.common.html_blocks").block_names
    if not tag or not (tag[1].lower() in names or tag[1].lower() in _TEXT_IS_NO_MARKDOWN):
        return False
    return bool(module("markdown_it.rules_block").html_block(state, first, stop, silent))


def _underlined_heading(state: "StateBlock", first: int, stop: int, silent: bool) -> bool:
    """Of one line. Unless it stands alone, dashes below it are meant as a rule between cards."""
    if first + 1 >= stop or not _UNDERLINE.fullmatch(underline := _line(state, first + 1)):
        return False
    is_rule = underline[0] == "-" and not state.level and not (first and state.isEmpty(first - 1))
    if is_rule or _last_enclosed_line(state, first, stop) > first:
        return False
    return bool(module("markdown_it.rules_block").lheading(state, first, first + 2, silent))


def _paragraph(state: "StateBlock", first: int, stop: int, silent: bool) -> bool:
    _pass_paragraph(state, first, stop, silent)
    state.push("paragraph_open", "p", 1).map = [first, state.line]
    text = state.push("inline", "", 0)
    text.content = state.getLines(first, state.line, state.blkIndent, False).strip(" \t\n")
    text.map, text.children = [first, state.line], []
    state.push("paragraph_close", "p", -1)
    return True


def _pass_paragraph(state: "StateBlock", first: int, _stop: int, _silent: bool) -> bool:
    """As in CommonMark, but no blank line or bullet ends it inside a comment or a formula."""
    stop, parent = state.lineMax, state.parentType
    terminators = state.md.block.ruler.getRules("paragraph")
    state.parentType = "paragraph"
    index = first
    while True:
        last = _last_enclosed_line(state, index, stop)
        if last > index:
            state.env.setdefault(ENCLOSED, []).append(range(index + 1, last))
        index = last + 1
        if index >= stop or state.isEmpty(index):
            break
        is_continued = state.sCount[index] < 0 or state.sCount[index] - state.blkIndent > 3
        if not is_continued and any(ends(state, index, stop, True) for ends in terminators):
            break
    state.line, state.parentType = index, parent
    return True


def _last_enclosed_line(state: "StateBlock", index: int, stop: int) -> int:
    """Follows the comments and formulas that this line leaves open to where they are closed."""
    text, start = _line(state, index), 0
    while "%%" in text or "$$" in text or "<!--" in text:
        opener = next((m for m in _CODE_OR_OPENER.finditer(text, start) if m[2]), None)
        last = opener and _closing_line(state, opener, index, stop)
        if not opener or not last:
            break
        index, text, closer = last, _line(state, last), _CLOSERS[opener[2]]
        start = text.index(closer) + len(closer)
    return index


def _closing_line(state: "StateBlock", opener: re.Match[str], first: int, stop: int) -> int | None:
    """Only a comment that starts its line can hide a card. Any other opener may be a stray one."""
    closer = _CLOSERS[opener[2]]
    hides_cards = opener.start() == 0 and closer != "$$"
    # Remembering a search that failed keeps a flood of openers linear.
    searched = state.env.setdefault("searched", {})
    if first < searched.get((closer, hides_cards), 0):
        return None
    index = first
    for index in range(first + 1, stop):
        line = _line(state, index)
        if not hides_cards and (
            _CARD_OR_FENCE.search(line) or (closer == "$$" and _HEADING.match(line))
        ):
            break
        # The end of a later comment, such as a marker, does not close this one.
        if closer in line.partition("<!--")[0]:
            return index
    searched[closer, hides_cards] = index
    return None
