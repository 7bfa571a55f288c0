"""Switches the cloze mode of notes: ours, and any ordinary cloze note."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, repeat

from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from anki.models import StockNotetype

from ..core.answers import follow_numbers, hides_everything
from ..core.clozes import cloze_numbers, find_clozes, renumber
from ..core.errors import ClozeError, TooManyClozesError
from ..core.limits import MAX_CLOZE_NUMBER
from ..core.marked import render_marked
from ..core.options import Mode, Pattern
from ..core.patterns import cloze_text
from ..sources.recipe import Recipe, blanks_of
from ..sources.unit_notes import HIDES_EVERYTHING, has_cue
from ..sources.wanted import CLOZE, TEXT
from .kinds import MODE_FIELD, STATE_FIELD
from .plan import Plan, Policy
from .planner import Planner
from .planning import Planning
from .progress import Progress, tracked
from .reading import read_notes
from .state import field_digest
from .stored import MODE_TAGS, GeneratedNote, StoredNote

SWITCH = "Switch Cloze Mode"
_IMAGE_OCCLUSION = StockNotetype.OriginalStockKind.ORIGINAL_STOCK_KIND_IMAGE_OCCLUSION

Fields = dict[str, str]
Numbers = dict[int, int]


def plan_switch(
    col: Collection, policy: Policy, progress: Progress, *, note_ids: Sequence[int], mode: Mode
) -> Plan:
    planning = Planning(col, SWITCH, policy, progress)
    found = read_notes(col, note_ids)
    planning.skipped += found.unreadable
    notes = sorted((*found.generated, *found.others), key=lambda note: note.id)
    planning.cards(notes)
    planner = planning.planner()
    for note in tracked(notes, progress):
        try:
            _require_cloze(col, note)
            _switch(planner, note, mode)
        except ClozeError as error:
            planning.skipped.append(note.notice(str(error)))
    return planner.finish()


def _require_cloze(col: Collection, note: StoredNote) -> None:
    if note.note_type.kind == CLOZE:
        return
    model = col.models.get(note.note_type.id)
    if not model or model["type"] != MODEL_CLOZE:
        raise ClozeError("It is not a cloze note.")
    if model.get("originalStockKind") == _IMAGE_OCCLUSION or any(
        "::image-occlusion:" in value for value in note.values
    ):
        raise ClozeError("Image occlusion notes keep their numbers.")


def _switch(planner: Planner, note: StoredNote, mode: Mode) -> None:
    old_mode, fields, tags = note.mode, note.fields, note.tags
    if isinstance(note, GeneratedNote):
        if old_mode is mode is Mode.SEQUENTIAL and _are_all_apart(fields[TEXT]):
            planner.plan.unchanged.append(note)  # an edit may have left its numbers out of order
            return
        changed, numbers = _regenerated(note, fields, mode)
    else:
        changed, numbers = _renumbered(fields, mode)
    if not changed and old_mode is mode:
        planner.plan.unchanged.append(note)
        return
    if note.note_type.kind:
        changed[MODE_FIELD] = mode.value
    else:
        mode_tags = {tag.casefold() for tag in MODE_TAGS.values()}
        tags = [*(tag for tag in tags if tag.casefold() not in mode_tags), MODE_TAGS[mode]]
    shrinks = len(set(numbers.values())) < len(numbers)
    to_all = mode is Mode.ALL and old_mode is Mode.SEQUENTIAL
    planner.add_change(note, changed, tags, numbers, shrinks_to_all=to_all and shrinks)
    if shrinks and not has_cue(fields) and hides_everything(next(iter(changed.values()))):
        planner.plan.warnings.append(note.notice(HIDES_EVERYTHING))


def _are_all_apart(text: str) -> bool:
    return len(cloze_numbers(text)) == len(find_clozes(text))


def _renumbered(fields: Fields, mode: Mode) -> tuple[Fields, Numbers]:
    """Works on the text as it stands, so every hand edit survives. Gives the changed fields."""
    next_numbers = repeat(1) if mode is Mode.ALL else count(1)
    changed: Fields = {}
    numbers: Numbers = {}
    for name, value in fields.items():
        if "{{c" not in value:
            continue
        clozes = [cloze for cloze in find_clozes(value) if any(cloze.numbers)]
        given = [next(next_numbers) for _ in clozes]
        if given and given[-1] > MAX_CLOZE_NUMBER:
            raise TooManyClozesError
        for cloze, number in zip(clozes, given, strict=True):
            for old in filter(None, cloze.numbers):
                numbers.setdefault(old, number)
        if (renumbered := renumber(value, clozes, given)) != value:
            changed[name] = renumbered
    if not numbers:
        raise ClozeError("It has no cloze.")
    return changed, numbers


def _regenerated(note: GeneratedNote, fields: Fields, mode: Mode) -> tuple[Fields, Numbers]:
    changed, numbers = _renumbered(fields, mode)
    state = note.state
    if field_digest(fields[TEXT]) != state.digest_at(0):
        return changed, numbers  # and it still counts as edited by hand
    # Marked text may have fixed numbers, and a target's occurrences share one.
    pattern = state.shared.recipe.get("options", {}).get("pattern")
    if pattern in (Pattern.MARKED, Pattern.TARGET) and changed.keys() <= {TEXT}:
        text = _rendered(Recipe.from_json(state.shared.recipe), state.key, mode)
        changed = {TEXT: text} if text != fields[TEXT] else {}
        numbers = follow_numbers(fields[TEXT], text)
    if TEXT in changed:
        digest = field_digest(changed[TEXT])
        digests = digest + state.digests[len(digest) :]
        changed[STATE_FIELD] = state._replace(digests=digests).encode()
    return changed, numbers


def _rendered(recipe: Recipe, key: str, mode: Mode) -> str:
    options = replace(recipe.options, mode=mode)
    if options.pattern is Pattern.MARKED:
        return render_marked(recipe.text, options, for_card=True).html
    return cloze_text(recipe.sentence(), blanks_of(key), options)
