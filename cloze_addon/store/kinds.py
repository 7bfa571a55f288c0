"""The note types that the add-on writes.

Their fields are part of the stored format: adding one would force a full sync on every user.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..core.wanted import (
    ANSWER_FIELD,
    AUDIO,
    BACK,
    BACK_EXTRA,
    BASIC,
    CLOZE,
    CONTEXT,
    EXERCISE,
    FRONT,
    LANGUAGE,
    PROMPT,
    TEXT,
    TITLE,
    TYPE_IN,
)

MODE_FIELD = "clozeMode"
STATE_FIELD = "State"
_QUESTION = (PROMPT, CONTEXT, "Options", "Tiles", ANSWER_FIELD)


class Look(NamedTuple):
    front: str
    back: str
    css: str


@dataclass(frozen=True, slots=True)
class NoteKind:
    name: str
    # The fields that a source fills, in order. Our own follow them.
    generated: tuple[str, ...]
    # An edit to one of these is a conflict. In the others, the user's edit simply wins.
    guarded: frozenset[str]
    look: Callable[[], Look]
    is_cloze: bool = False
    collapsed: frozenset[str] = frozenset()

    @property
    def fields(self) -> tuple[str, ...]:
        return (*self.generated, *([MODE_FIELD] if self.is_cloze else []), STATE_FIELD)


def template(name: str) -> str:
    return (Path(__file__).parent / "templates" / name).read_text(encoding="utf-8")


def _cloze_look() -> Look:
    front = template("cloze_front.html")
    return Look(front, front + template("cloze_back.html"), template("card.css"))


def _basic_look() -> Look:
    return Look(template("basic_front.html"), template("basic_back.html"), template("card.css"))


def _exercise_look() -> Look:
    script = f"<script>\n{template('exercise.js')}</script>\n"
    front, back = (template(f"exercise_{side}.html") + script for side in ("front", "back"))
    return Look(front, back, template("exercise.css"))


KINDS = {
    CLOZE: NoteKind(
        "Multi-Word Cloze",
        (TEXT, PROMPT, BACK_EXTRA, TITLE, CONTEXT, AUDIO, TYPE_IN),
        frozenset({TEXT}),
        _cloze_look,
        is_cloze=True,
        collapsed=frozenset({TITLE, CONTEXT, AUDIO, TYPE_IN}),
    ),
    EXERCISE: NoteKind(
        "Multi-Word Cloze: Exercise",
        (*_QUESTION, "Word", "Reading", "Meaning", "Extra", LANGUAGE),
        frozenset(_QUESTION),
        _exercise_look,
        collapsed=frozenset({LANGUAGE}),
    ),
    BASIC: NoteKind(
        "Multi-Word Cloze: Basic", (FRONT, BACK, BACK_EXTRA), frozenset({FRONT, BACK}), _basic_look
    ),
}
