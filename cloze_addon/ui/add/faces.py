"""The front and back of each card of a note, for the preview."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...core.text.clozes import Cloze, find_clozes, splice
from ...core.wanted import AUDIO, BACK_EXTRA, CONTEXT, PROMPT, TITLE, TYPE_IN

_OPEN, _CLOSE = '<span class="cloze">', "</span>"
_MATHJAX = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)
_SOUND = re.compile(r"\[sound:[^\]]*\]")


class Faces(NamedTuple):
    front: str
    back: str


def card_faces(text: str) -> list[Faces]:
    """One pair for each cloze number. Anki's renderer needs the note type, which may be unmade."""
    clozes = find_clozes(text)
    numbers = sorted({number for cloze in clozes for number in cloze.numbers})
    return [
        Faces(_face(text, clozes, number, hide=True), _face(text, clozes, number, hide=False))
        for number in numbers
    ]


def cues(fields: Mapping[str, str]) -> dict[str, str]:
    """What stands around the cloze text, by the class that the preview styles it with."""
    names = {"title": TITLE, "prompt": PROMPT, "context": CONTEXT, "extra": BACK_EXTRA}
    shown = {part: fields.get(name, "") for part, name in names.items()}
    shown["extra"] = fields.get(AUDIO, "") + shown["extra"]
    shown["typeIn"] = fields.get(TYPE_IN, "")
    return {part: _SOUND.sub("♪ ", html) for part, html in shown.items() if html}


def _face(text: str, clozes: list[Cloze], number: int, *, hide: bool) -> str:
    edits = []
    hidden_until = 0
    for cloze in clozes:
        if cloze.start < hidden_until:
            continue
        is_asked = number in cloze.numbers
        if is_asked and hide:
            hint = text[cloze.answer_end + len("::") : cloze.end - len("}}")] or "..."
            edits.append((cloze.start, cloze.end, f"{_OPEN}[{hint}]{_CLOSE}"))
            hidden_until = cloze.end
        else:
            edits.append((cloze.start, cloze.answer_start, _OPEN if is_asked else ""))
            edits.append((cloze.answer_end, cloze.end, _CLOSE if is_asked else ""))
    return _MATHJAX.sub(_without_highlight, splice(text, edits))


def _without_highlight(formula: re.Match[str]) -> str:
    """MathJax does not read across tags."""
    return formula[0].replace(_OPEN, "").replace(_CLOSE, "") if _OPEN in formula[0] else formula[0]
