"""Finds our note types in a collection, whatever they are called now, and adds missing ones."""

from dataclasses import dataclass

from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict, NotetypeId

from .errors import NoteTypeError
from .kinds import KINDS, MODE_FIELD, STATE_FIELD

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
