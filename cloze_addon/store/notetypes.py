"""Our note types: what each holds, and finding or adding it whatever it is called now.

Their fields are part of the stored format: adding one would force a full sync on every user.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict, NotetypeId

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
from .errors import NoteTypeError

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


# Set on the note type and on each field. Unlike a name, it is never renamed or translated.
MARK = "multiWordCloze"


@dataclass(frozen=True, slots=True)
class NoteType:
    id: NotetypeId
    name: str
    # Empty for a note type that is not ours.
    kind: str
    # In stored order. Ours go by the names we gave them.
    fields: tuple[str, ...]

    def require_fields(self) -> None:
        for name in KINDS[self.kind].fields:
            if name not in self.fields:
                raise NoteTypeError(self.name, name)


def describe(model: NotetypeDict) -> NoteType:
    kind = model.get(MARK, "") if model.get(MARK) in KINDS else ""
    marked = {field.get(MARK) for field in model["flds"]} if kind else set()
    fields = tuple(
        (kind and field.get(MARK))
        # The user may have given a field of their own the name that one of ours had.
        or (f"{field['name']} " if field["name"] in marked else field["name"])
        for field in model["flds"]
    )
    return NoteType(model["id"], model["name"], kind, fields)


def our_note_types(col: Collection) -> list[NoteType]:
    """Oldest first. Two devices that each made one leave two of a kind, and both are ours."""
    types = (describe(model) for model in col.models.all() if model.get(MARK) in KINDS)
    return sorted(types, key=lambda note_type: note_type.id)


def find_note_type(col: Collection, kind: str) -> NoteType | None:
    """The one that new notes of this kind get."""
    types = [note_type for note_type in our_note_types(col) if note_type.kind == kind]
    for note_type in types:
        if set(KINDS[kind].fields) <= set(note_type.fields):
            return note_type
    if types:
        types[0].require_fields()
    return None


def add_note_type(col: Collection, kind: str) -> NoteType:
    spec = KINDS[kind]
    model = col.models.new(spec.name)
    model[MARK] = kind
    if spec.is_cloze:
        model["type"] = MODEL_CLOZE
    for name in spec.fields:
        field = col.models.new_field(name)
        is_ours = name in (MODE_FIELD, STATE_FIELD)
        field |= {MARK: name, "collapsed": is_ours or name in spec.collapsed}
        field["excludeFromSearch"] = is_ours
        if name == STATE_FIELD:
            field["description"] = "Kept by Multi-Word Cloze. Leave empty in notes of your own."
        col.models.add_field(model, field)
    template = col.models.new_template("Cloze" if spec.is_cloze else "Card 1")
    template["qfmt"], template["afmt"], model["css"] = spec.look()
    col.models.add_template(model, template)
    added = col.models.get(NotetypeId(col.models.add_dict(model).id))
    assert added is not None
    return describe(added)
