"""Turns a block's Markdown into field HTML, as note-taking apps show it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.util import STX

from ...core.text.clozes import guard_openers
from ...core.text.html_tokens import Token, tokenize
from .blocks import BlockError, Verbatim, find_verbatim
from .images import Image, ImageFinder, embedded_image, is_remote

# A line end between tags shows nothing, but Anki's editor and exports would keep it.
_LAYOUT_BREAK = re.compile(
    r"(<pre\b.*?</pre>)|(?<=<br>)\s+|(?<=>)\n+(?=<)|\n+(?=</?(?:[uo]l|li)>)", re.DOTALL
)
_CODE = re.compile(r"<code>.*?</code>", re.DOTALL)


@dataclass(frozen=True)
class Rendered:
    html: str
    images: tuple[Image, ...]


class Renderer:
    def __init__(self, images: ImageFinder, *, highlights_are_blanks: bool) -> None:
        self._images = images
        self._plain = note_taking_markdown(keep_brace_escapes=False, mark_highlights=True)
        self._marked = note_taking_markdown(
            keep_brace_escapes=True, mark_highlights=not highlights_are_blanks
        )

    def body(self, text: str, folder: Path, *, has_blanks: bool) -> Rendered:
        """`folder` holds the Markdown file."""
        try:
            html = (self._marked if has_blanks else self._plain).reset().convert(text)
        except RecursionError:
            raise BlockError("Lists or quotes are nested too deeply. Flatten them.") from None
        html = _LAYOUT_BREAK.sub(lambda match: match[1] or "", html).replace("<p></p>", "")
        if not has_blanks:
            # Code that quotes a cloze is to be shown whole, and not read as its answer.
            html = _CODE.sub(lambda code: guard_openers(code[0]), html)
        if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1:
            html = html[3:-4]
        return self._with_media_names(html.strip(), folder)

    def title(self, text: str, folder: Path) -> Rendered:
        # A letter in front keeps "1. Causes" from becoming a list.
        rendered = self.body(f"x {text}", folder, has_blanks=False)
        return Rendered(rendered.html[1:].lstrip(), rendered.images)

    def _with_media_names(self, html: str, folder: Path) -> Rendered:
        if "<img" not in html.lower():
            return Rendered(html, ())
        pieces, images = [], []
        for token in tokenize(html):
            source = dict(token.attributes).get("src") if token.name == "img" else None
            if not source or is_remote(source):
                pieces.append(token.html)
                continue
            image = self._images.find(source, folder)
            if image is None:
                # The card might make no sense without it.
                raise BlockError(
                    f"There is no image “{source}” inside the chosen folder. "
                    "Put it there, or sync a folder that holds both it and this file."
                )
            images.append(image)
            pieces.append(_image_tag(token, image))
        return Rendered("".join(pieces), tuple(images))


def _image_tag(token: Token, image: Image) -> str:
    attributes = dict(token.attributes) | {"src": image.media_name}
    written = (f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<img{''.join(written)}>"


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
_FOOTNOTE = re.compile(r"^( *)\[(?=\^[^\]]+\]:)")
_TEX_COMMENT = re.compile(r"(?<!\\)%[^$%]*$")
_NEEDS_NO_END_TAG = frozenset(
    {"br", "col", "dd", "dt", "hr", "img", "li", "p", "source", "td", "th", "tr", "track", "wbr"}
)
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]{4,}$")


def note_taking_markdown(*, keep_brace_escapes: bool, mark_highlights: bool) -> Markdown:
    """A converter. What the parser of marked blanks must see is left for it."""
    markdown = Markdown(extensions=["tables", "sane_lists", "nl2br"], output_format="html")
    escapable = {*markdown.ESCAPED_CHARS, "$", "~", "%"}
    markdown.ESCAPED_CHARS = sorted(escapable - {"{", "}"} if keep_brace_escapes else escapable)
    # The numbers place ours among the library's own: code 190, escapes 180, HTML 90, emphasis 60.
    markdown.preprocessors.register(_Layout(markdown), "layout", 25)
    end_tags = _EndTags(markdown)
    markdown.preprocessors.register(end_tags, "end_tags", 24)
    inline = markdown.inlinePatterns
    inline.register(_Raw(_MATHS, markdown, _formula), "maths", 185)
    inline.register(_Raw(_WIKI_LINK, markdown, _wiki_link), "wiki_link", 183)
    inline.register(_Raw(r"%%.*?%%|<!--(?:(?!<!--).)*?-->", markdown, lambda _: ""), "comment", 176)
    inline.register(_Raw(r"<([A-Za-z][\w-]*)", markdown, end_tags.as_text), "no_tag", 95)
    inline.register(SimpleTagInlineProcessor(r"(~~)(?=\S)([^~]+)~~", "s"), "strike", 65)
    if mark_highlights:
        highlight = r"(?<!=)(==)(?![\s=])((?:[^=]|=(?!=))+)(?<!\s)=="
        inline.register(SimpleTagInlineProcessor(highlight, "mark"), "highlight", 64)
    return markdown


def unshown_embeds(markdown: str) -> list[str]:
    """The embedded notes, sounds and documents, of which a card shows only the name."""
    if "![[" not in markdown:
        return []
    links = re.finditer(f"{_WIKI_LINK}|```.*?```|`[^`]*`|%%.*?%%", markdown, re.DOTALL)
    return [link[2] for link in links if link[1] and not embedded_image(link[2])]


def _formula(match: re.Match[str]) -> str:
    tex = escape(" ".join(match[match.lastgroup or 0].split()), quote=False)
    return rf"\[{tex}\]" if match.lastgroup in ("display", "brackets") else rf"\({tex}\)"


def _wiki_link(match: re.Match[str]) -> str:
    """An embedded image is shown. Of a link, which leads nowhere in Anki, the text is."""
    target, label = match[2].strip(), match[3] or ""
    if match[1] and (image := embedded_image(target)):
        size = re.fullmatch(r"(\d+)(?:x\d+)?", label)
        return f'<img src="{escape(image)}"' + (f' width="{size[1]}">' if size else ">")
    return escape(label or target.lstrip("#").replace("#", " > "), quote=False)


class _Raw(InlineProcessor):  # type: ignore[misc]
    """Replaces a match with HTML that no other rule touches, or leaves it if given None."""

    def __init__(
        self, pattern: str, md: Markdown, html: Callable[[re.Match[str]], str | None]
    ) -> None:
        super().__init__(pattern, md)
        self._html = html

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # noqa: N802
        html = self._html(m)
        # STX stands for inline code, which the library has set aside.
        if html is None or STX in html:
            return None, None, None
        return html and self.md.htmlStash.store(html), m.start(), m.end()


class _EndTags(Preprocessor):  # type: ignore[misc]
    """Tells HTML from text such as List<String>, which a card would swallow: nothing closes it."""

    _elements = _NEEDS_NO_END_TAG

    def run(self, lines: list[str]) -> list[str]:
        closed = re.findall(r"</([a-z][\w-]*)", "\n".join(lines).lower())
        self._elements = _NEEDS_NO_END_TAG.union(closed)
        return lines

    def as_text(self, opener: re.Match[str]) -> str | None:
        return None if opener[1].lower() in self._elements else escape(opener[0])


class _Layout(Preprocessor):  # type: ignore[misc]
    def run(self, lines: list[str]) -> list[str]:
        return list(_spaced_out(list(_joined_formulas(list(self._without_verbatim(lines))))))

    def _without_verbatim(self, lines: list[str]) -> Iterator[str]:
        position = 0
        for found in find_verbatim(lines):
            yield from lines[position : found.first]
            position = found.last + 1
            if not found.is_code:
                yield found.lead + re.split("-->|%%", lines[found.last], maxsplit=1)[-1]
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
        if held or (toggles and "$$" in (line.lstrip()[:2], line.rstrip()[-2:])):
            held.append(line)
            if toggles and len(held) > 1:
                # On one line, a TeX comment would run to the formula's end.
                yield " ".join([*(_TEX_COMMENT.sub("", part) for part in held[:-1]), line])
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
        yield line if is_code else _as_text(line)


def _as_text(line: str) -> str:
    """The library would take a leading #tag for a heading, and a footnote for a link's address."""
    return _BLOCK_ID.sub("", _FOOTNOTE.sub(r"\1&#91;", _TAG_AT_START.sub(r"\1\\", line)))


def _may_start_list(bullet: str, previous: str) -> bool:
    """A wrapped line that happens to start with "1984." does not."""
    return not previous or bullet in ("-", "*", "+", "1.", "1)")
