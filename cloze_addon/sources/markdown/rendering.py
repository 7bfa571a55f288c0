"""Turns a block's Markdown into field HTML."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ...core.text.clozes import guard_openers
from ...core.text.html_tokens import Token, tokenize
from .dialect import note_taking_markdown
from .errors import BlockError
from .images import Image, ImageFinder, is_remote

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
