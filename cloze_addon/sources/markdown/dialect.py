"""Teaches Python-Markdown how note-taking apps write: maths, wiki links, tight lists."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.util import STX

from .images import IMAGE_SUFFIXES
from .lines import Verbatim, find_verbatim

# As in Pandoc, a formula's dollars hug it, so "$5 and $10" is money. Since \[ also escapes a
# bracket, it opens a formula only around something that looks like one.
_MATHS = (
    r"(?<!\\)(?:\$\$(?P<display>[^$]+)\$\$"
    r"|\$(?![\s$])(?P<inline>(?:[^$\\\n]|\\.)+)(?<!\s)\$(?!\d)"
    r"|\\\((?P<parentheses>(?:(?!\\[()]).)+)\\\)"
    r"|\\\[(?=[^\[\]]*?(?:[=^_+]|\\\w))(?P<brackets>(?:(?!\\[\[\]]).)+)\\\])"
)
_WIKI_LINK = r"(!?)\[\[([^\[\]|]+?)(?:\\?\|([^\[\]]*))?\]\]"
_ITEM = re.compile(r"( *)([-*+]|\d{1,9}[.)]) +(?=\S)")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+")
_RULE = re.compile(r" {0,3}(?:-{3,}|={3,}) *")
_TAG_AT_START = re.compile(r"^([ >]*(?:[-*+] +)?)(?=#+[^#\s])")
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]{4,}$")


def note_taking_markdown(*, keep_brace_escapes: bool, mark_highlights: bool) -> Markdown:
    """A converter. What the parser of marked blanks must see is left for it."""
    markdown = Markdown(extensions=["tables", "sane_lists", "nl2br"], output_format="html")
    escapable = {*markdown.ESCAPED_CHARS, "$", "~", "%"}
    markdown.ESCAPED_CHARS = sorted(escapable - {"{", "}"} if keep_brace_escapes else escapable)
    # The numbers place ours among the library's own: code 190, escapes 180, emphasis 60.
    markdown.preprocessors.register(_Layout(markdown), "layout", 25)
    inline = markdown.inlinePatterns
    inline.register(_Raw(_MATHS, markdown, _formula), "maths", 185)
    inline.register(_Raw(_WIKI_LINK, markdown, _wiki_link), "wiki_link", 183)
    inline.register(_Raw(r"%%.*?%%|<!--(?:(?!<!--).)*?-->", markdown, lambda _: ""), "comment", 176)
    inline.register(SimpleTagInlineProcessor(r"(~~)(?=\S)([^~]+)~~", "s"), "strike", 65)
    if mark_highlights:
        highlight = r"(?<!=)(==)(?![\s=])((?:[^=]|=(?!=))+)(?<!\s)=="
        inline.register(SimpleTagInlineProcessor(highlight, "mark"), "highlight", 64)
    return markdown


def _formula(match: re.Match[str]) -> str:
    tex = escape(" ".join(match[match.lastgroup or 0].split()), quote=False)
    return rf"\[{tex}\]" if match.lastgroup in ("display", "brackets") else rf"\({tex}\)"


def _wiki_link(match: re.Match[str]) -> str:
    """An embedded image is shown. Of a link, which leads nowhere in Anki, the text is."""
    target, label = match[2].strip(), match[3] or ""
    if match[1] and target.lower().endswith(IMAGE_SUFFIXES):
        size = re.fullmatch(r"(\d+)(?:x\d+)?", label)
        return f'<img src="{escape(target)}"' + (f' width="{size[1]}">' if size else ">")
    return escape(label or target.lstrip("#").replace("#", " > "), quote=False)


class _Raw(InlineProcessor):  # type: ignore[misc]
    """Replaces a match with HTML that no other rule touches."""

    def __init__(self, pattern: str, md: Markdown, html: Callable[[re.Match[str]], str]) -> None:
        super().__init__(pattern, md)
        self._html = html

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # noqa: N802
        html = self._html(m)
        if STX in html:
            return None, None, None  # it holds inline code, which the library has set aside
        return html and self.md.htmlStash.store(html), m.start(), m.end()


class _Layout(Preprocessor):  # type: ignore[misc]
    def run(self, lines: list[str]) -> list[str]:
        return list(_spaced_out(list(_joined_formulas(list(self._without_verbatim(lines))))))

    def _without_verbatim(self, lines: list[str]) -> Iterator[str]:
        position = 0
        for found in find_verbatim(lines):
            yield from lines[position : found.first]
            position = found.last + 1
            if not found.is_code:
                yield re.split("-->|%%", lines[found.last], maxsplit=1)[-1]
                continue
            code = found.lead + self.md.htmlStash.store(_code(lines, found))
            yield from (code,) if found.lead else ("", code, "")
        yield from lines[position:]


def _code(lines: list[str], found: Verbatim) -> str:
    margin = re.compile(f"^[ {'>' * ('>' in found.lead)}]{{0,{len(found.lead)}}}")
    inner = lines[found.first + 1 : found.last + (not found.is_closed)]
    code = escape("\n".join(margin.sub("", line) for line in inner), quote=False)
    return f"<pre><code>{code}</code></pre>"


def _joined_formulas(lines: list[str]) -> Iterator[str]:
    """Puts a displayed formula on one line, where a leading minus cannot start a list."""
    held: list[str] = []
    for line in lines:
        toggles = line.count("$$") % 2
        if held or (toggles and line.lstrip().startswith("$$")):
            held.append(line)
            if toggles and len(held) > 1:
                yield " ".join(held)
                held = []
        else:
            yield line
    yield from held


def _spaced_out(lines: list[str]) -> Iterator[str]:
    """Adds the blank lines and four-space indents that the library needs and people leave out."""
    indents: list[int] = []  # of the list items that are open
    previous = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        item = _ITEM.match(line)
        indent = len(line) - len(line.lstrip(" "))
        if item and (indents or (indent < 4 and _may_start_list(item[2], previous))):
            if not indents:
                yield ""
            indents = [*(outer for outer in indents if outer + 1 < indent), indent]
            bullet = item[2].replace(")", ".")
            line = f"{'    ' * (len(indents) - 1)}{bullet} {line[item.end() :]}"  # noqa: PLW2901
        elif indents and line and not previous:
            indents = [outer for outer in indents if outer < indent]
            line = "    " * len(indents) + line.lstrip()  # noqa: PLW2901
        elif _RULE.fullmatch(line) or ("|" in line and _TABLE_RULE.fullmatch(following)):
            indents = []
            yield ""
        previous = line
        is_code = indent >= 4 and not indents
        yield line if is_code else _BLOCK_ID.sub("", _TAG_AT_START.sub(r"\1\\", line))


def _may_start_list(bullet: str, previous: str) -> bool:
    """A wrapped line that happens to start with "1984." does not."""
    return not previous or bullet in ("-", "*", "+", "1.", "1)")
