"""Matches the notes of one edited unit with its stored ones, by what they hide. Pure."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ....core.cloze.answers import follow_numbers, keep_numbers, stable_numbers
from ....core.cloze.patterns import Layout, card_count, exceeds_budget, natural_numbers
from ....core.errors import TargetNotFoundError
from ....core.options import Mode, Options, Pattern
from ....core.text.clozes import cloze_numbers, find_clozes
from ....core.wanted import TEXT, WantedNote
from ....store.stored import GeneratedNote
from ....sync.plan import Match
from ..recipe import MARKED_KEY, Recipe, key_of
from ..unit_notes import UnitNotes
from .predecessor import Predecessor, layout_of
from .slots import fill_slots

_SHAPE_THE_TEXT = ("pattern", "hint", "convert_highlights")


@dataclass(frozen=True, slots=True)
class Circumstances:
    studied: Container[int]
    frequencies: Callable[[], Counter[str]]
    # The mode to give every note. None lets each keep its own.
    mode: Mode | None = None
    # True when the user asks for the notes anew, including those they once deleted.
    restore: bool = False


class Heir(NamedTuple):
    """A stored note, with its blanks anchored in the new sentence."""

    note: GeneratedNote
    earlier: Predecessor
    layout: Layout


def match_single(
    unit: UnitNotes, stored: Sequence[GeneratedNote], circumstances: Circumstances
) -> list[Match]:
    """For marked text, whose one note continues the stored note that is most like it."""
    likeness = unit.marked(unit.options).html
    note = max(
        stored,
        key=lambda note: (
            note.state.key == MARKED_KEY,
            len(follow_numbers(note.fields[TEXT], likeness)),
            note.id in circumstances.studied,
        ),
    )
    mode = circumstances.mode or note.mode
    marked = unit.marked(replace(unit.options, mode=mode))
    html, numbers = marked.html, follow_numbers(note.fields[TEXT], marked.html)
    if mode is note.mode is Mode.SEQUENTIAL:
        html, numbers = keep_numbers(html, numbers, marked.fixed)
    if MARKED_KEY in unit.choice.dropped:
        return [Match(None, other) for other in stored]
    wanted = unit.marked_note(replace(marked, html=html), mode)
    match = _keeping_text(Match(wanted, note, numbers), unit)
    return [match, *(Match(None, other) for other in stored if other is not note)]


def retile(
    unit: UnitNotes,
    heirs: Sequence[Heir],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> list[Match]:
    """Studied notes keep their chunks. The others are tiled afresh around them."""
    heirs = _without_collisions(heirs, circumstances.studied)
    try:
        slots = unit.layouts()
    except TargetNotFoundError:
        if not all(before.lacked_target(unit.options.target) for before in earlier):
            raise
        slots = []
    if unit.options.pattern is Pattern.TARGET:
        given, new = _fill_target(slots, heirs)
    elif exceeds_budget(slots, unit.options):
        given, new = _fill_budget(unit, slots, heirs, earlier, circumstances)
    else:
        given, new = _fill_ladder(unit, slots, heirs, earlier, circumstances)
    present = {layout.blanks for layout in (*given.values(), *new)}
    new += (layout for layout in unit.by_hand() if layout.blanks not in present)

    def is_ticked(layout: Layout) -> bool:
        return key_of(layout.blanks) not in unit.choice.dropped

    created = [unit.note(layout, unit.options) for layout in sorted(filter(is_ticked, new))]
    unit.pace(created, min((layout.size for layout in given.values()), default=None))
    return [
        *(
            _continue(unit, heir, layout, circumstances.mode or heir.note.mode)
            if (layout := given.get(heir.note)) and is_ticked(layout)
            else Match(None, heir.note)
            for heir in heirs
        ),
        *map(Match, created),
    ]


Filling = tuple[dict[GeneratedNote, Layout], list[Layout]]


def _without_collisions(heirs: Sequence[Heir], studied: Container[int]) -> list[Heir]:
    """An edit can leave two notes hiding the same. The one that changed least keeps it."""

    def precedence(heir: Heir) -> tuple[bool, int]:
        before, after = layout_of(heir.note).blanks, heir.layout.blanks
        shrinkage = sum(b - a for a, b in before) - sum(b - a for a, b in after)
        return heir.note.id not in studied, abs(shrinkage)

    owners = {heir.layout.blanks: heir.note for heir in sorted(heirs, key=precedence)[::-1]}
    return [
        heir if owners[heir.layout.blanks] is heir.note else heir._replace(layout=Layout(0, ()))
        for heir in heirs
    ]


def _fill_target(slots: list[Layout], heirs: Sequence[Heir]) -> Filling:
    """The one target note continues the stored one that shares its blanks."""
    targets = [heir for heir in heirs if heir.earlier.recipe.options.pattern is Pattern.TARGET]
    given = {heir.note: heir.layout for heir in targets if heir.layout.blanks}
    if not slots or not heirs:
        return given, slots
    shared = {heir.note: len(set(heir.layout.blanks) & set(slots[0].blanks)) for heir in heirs}
    best = max(heirs, key=lambda heir: (heir.layout.blanks == slots[0].blanks, shared[heir.note]))
    if not shared[best.note] and len(targets) != 1:
        return given, slots
    return {**given, best.note: slots[0]}, []


def _fill_ladder(
    unit: UnitNotes,
    slots: list[Layout],
    heirs: Sequence[Heir],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> Filling:
    alive = [heir for heir in heirs if heir.layout.blanks]
    pinned = [heir for heir in alive if _is_pinned(heir, circumstances.studied)]
    loose = [heir for heir in alive if heir not in pinned]
    deleted = [before.anchor(layout) for before in earlier for layout in before.deleted()]
    pinned_slots, other_slots = fill_slots(
        slots,
        [heir.layout for heir in pinned],
        [heir.layout for heir in loose] + ([] if circumstances.restore else deleted),
    )
    given = {
        heir.note: heir.layout
        for heir, slot in zip(pinned, pinned_slots, strict=True)
        if slot or _is_still_asked_for(heir, unit.options)
    }
    given |= {heir.note: slot for heir, slot in zip(loose, other_slots, strict=False) if slot}
    filled = {*pinned_slots, *other_slots}
    if not circumstances.restore and any(
        before.missing_cards() and before.recipe.options.max_cards == unit.options.max_cards
        for before in earlier
    ):
        return given, []  # the budget no longer binds, and which cards were deleted is not known
    return given, [slot for slot in slots if slot not in filled]


def _fill_budget(
    unit: UnitNotes,
    slots: list[Layout],
    heirs: Sequence[Heir],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> Filling:
    """The stored choice stays. Only the cards that an edit or a larger budget frees are chosen."""
    budget = unit.options.max_cards or 0
    room = budget - (0 if circumstances.restore else sum(e.missing_cards() for e in earlier))
    given = {}
    for heir in sorted(heirs, key=lambda heir: heir.note.id not in circumstances.studied):
        if not heir.layout.blanks or not _is_still_asked_for(heir, unit.options):
            continue
        cards = card_count([heir.layout], heir.note.mode)
        was_chosen = heir.earlier.is_budgeted or heir.note.id in circumstances.studied
        if heir.earlier.recipe.options.max_cards == budget or (was_chosen and cards <= room):
            given[heir.note] = heir.layout
            room -= cards
    taken = [blank for layout in given.values() for blank in layout.blanks]
    new = unit.best(slots, room, circumstances.frequencies, taken)
    present = {layout.blanks for layout in given.values()}
    spare = {heir.layout.blanks: heir.note for heir in heirs if heir.note not in given}
    given |= {spare[layout.blanks]: layout for layout in new if layout.blanks in spare}
    return given, [n for n in new if n.blanks not in spare and n.blanks not in present]


def _is_pinned(heir: Heir, studied: Container[int]) -> bool:
    note = heir.note
    return note.id in studied or heir.earlier.is_own_choice(note) or bool(note.edited_fields())


def _is_still_asked_for(heir: Heir, options: Options) -> bool:
    before, size = heir.earlier.recipe.options, heir.layout.size

    def allows(sizes: Options) -> bool:
        return sizes.min_size <= size <= (sizes.max_size or size)

    return before.pattern is options.pattern and (allows(options) or not allows(before))


def _continue(unit: UnitNotes, heir: Heir, layout: Layout, mode: Mode) -> Match:
    note, options = heir.note, replace(unit.options, mode=mode)
    old_text = note.fields[TEXT]
    if TEXT in note.edited_fields() or note.state.key == MARKED_KEY:
        wanted = _by_text(unit.note(layout, options), note)
        return _keeping_text(wanted, unit) if layout == layout_of(note) else wanted
    natural = natural_numbers(unit.sentence, layout.blanks, options)
    natural_at = dict(zip(layout.blanks, natural, strict=True))
    followed: dict[int, int] = {}
    for blank, cloze in zip(layout_of(note).blanks, find_clozes(old_text), strict=False):
        if (place := heir.earlier.follow(blank)) in natural_at:
            followed.setdefault(cloze.numbers[0], natural_at[place])
    final = {number: number for number in natural}
    if mode is note.mode is Mode.SEQUENTIAL:
        final = stable_numbers(natural, followed)
    numbers = {old: final[new] for old, new in followed.items()}
    if layout != heir.layout and options.pattern is not Pattern.TARGET:
        # Tiled afresh, so unstudied: its cards serve the new chunks, and keep their place in line.
        spare = set(final.values()) - set(numbers.values())
        numbers |= {old: old for old in cloze_numbers(old_text) & spare if old not in numbers}
    return Match(unit.note(layout, options, [final[number] for number in natural]), note, numbers)


def _keeping_text(match: Match, unit: UnitNotes) -> Match:
    """When only its cues or tags change, a note's text is left as the user has it."""
    wanted, note, _ = match
    assert wanted
    assert note
    before = Recipe.from_json(note.state.shared.recipe).options
    if (note.state.unit, note.mode) == (wanted.unit, wanted.mode) and all(
        getattr(before, name) == getattr(unit.options, name) for name in _SHAPE_THE_TEXT
    ):
        wanted.keeps = frozenset({TEXT})
    return match


def _by_text(wanted: WantedNote, note: GeneratedNote) -> Match:
    html = wanted.fields[TEXT]
    numbers = follow_numbers(note.fields[TEXT], html)
    if wanted.mode is note.mode is Mode.SEQUENTIAL:
        html, numbers = keep_numbers(html, numbers, ())
    return Match(replace(wanted, fields={**wanted.fields, TEXT: html}), note, numbers)
