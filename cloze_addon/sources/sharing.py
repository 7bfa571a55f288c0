"""Leaves in State only what a note shows, for as long as an export takes."""

from collections.abc import Iterable
from dataclasses import replace

from anki.collection import Collection

from ..core.patterns.table import read_options
from ..core.report import Progress, tracked
from ..core.text.markup import text_to_html
from ..core.text.notation import plain_text
from ..core.wanted import TEXT
from ..store.corrections import set_text, shows, text_shown
from ..store.notetypes import STATE_FIELD
from ..store.reading import read_notes
from ..store.set_ids import by_set
from ..store.state import Shared, is_a_state
from ..store.stored import GeneratedNote
from ..sync.plan import Plan, Policy
from ..sync.planning import Planning
from .markdown.adoption import Adoption
from .vocabulary.recipe import set_texts_apart

SCRUB = "Export Multi-Word Cloze Notes"


def plan_scrub(
    col: Collection, policy: Policy, progress: Progress, *, note_ids: Iterable[int]
) -> Plan:
    """Drops replaced text, removed tags, format 1's local paths and format 2's records of sets."""
    planning = Planning(col, SCRUB, policy, progress)
    found = read_notes(col, note_ids)
    for note in (*found.copies, *found.damaged):
        if is_a_state(note.fields[STATE_FIELD]):
            planning.restate(note, None)
    adopted = filter(None, map(Adoption(col).as_adopted, found.others))
    notes = [*found.generated, *adopted]
    set_ids = {note: set_id for set_id, same in by_set(col, notes).items() for note in same}
    set_texts_apart(note for note in notes if not note.state.owner)
    for note in tracked(notes, progress):
        stored, shared = note.state.shared, _as_shown(note)
        if shared != stored or note.state.old_record or not note.state.owner:
            state = note.state._replace(shared=shared, set_id=set_ids[note])
            planning.restate(note, state)
    return planning.finish()


def _as_shown(note: GeneratedNote) -> Shared:
    """The note's own text is its sentence, and text that none of its fields shows is left out."""
    recipe, edited = note.state.shared.recipe, note.edited_fields()
    if recipe.text and TEXT in edited and not shows(note, recipe):
        set_text([note], text_shown(note, recipe))
        recipe = note.state.shared.recipe
    if recipe.text and edited:
        shown = " ".join(map(plain_text, note.values[:-1])).casefold()

        def is_shown(text: str) -> bool:
            html = text if recipe.options.html else text_to_html(text)
            return plain_text(html).casefold() in shown

        names = ("title", "target", "speaker")
        gone = {name: "" for name in names if not is_shown(getattr(recipe.options, name))}
        before = tuple(unit for unit in recipe.before if is_shown(unit.text))
        options = read_options(recipe.options.to_mapping() | gone)
        recipe = replace(recipe, options=options, before=before, after=())
    tags = tuple(filter(note.has_tag, note.state.shared.tags))
    return replace(note.state.shared, recipe=recipe, tags=tags)
