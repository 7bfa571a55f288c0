"""Matches the notes of one edited unit with its stored ones, by what they hide. Pure."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ....core.cloze.answers import follow_numbers, keep_numbers, stable_numbers
from ....core.cloze.chunks import Arrangement
from ....core.cloze.patterns import exceeds_budget
from ....core.errors import TargetNotFoundError
from ....core.options import Mode, Options
from ....core.recipe import MARKED_KEY
from ....core.text.clozes import cloze_numbers, find_clozes
from ....core.wanted import TEXT, WantedNote
from ....store.stored import GeneratedNote
from ....sync.plan import Match
from ..unit_notes import UnitNotes
from .predecessor import Predecessor, arrangement_of, hand_out

_SHAPE_THE_TEXT = ("pattern", "hint", "convert_highlights")


@dataclass(frozen=True, slots=True)
class Circumstances:
    studied: Container[int]
    frequencies: Callable[[], Counter[str]]
    # The mode to give every note. None lets each keep its own.
    mode: Mode | None = None
    # True when the user asks for the notes anew, including those they once deleted.
    restore: bool = False


class Anchored(NamedTuple):
    """A stored note, with its blanks anchored in the new sentence."""

    note: GeneratedNote
    earlier: Predecessor
    arrangement: Arrangement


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
    stored: Sequence[Anchored],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> list[Match]:
    """Studied notes keep their chunks. The others are tiled afresh around them."""
    stored = _without_collisions(stored, circumstances.studied)
    try:
        asked = unit.arrangements()
    except TargetNotFoundError:
        if not all(before.lacked_target(unit.options.target) for before in earlier):
            raise
        asked = []
    if unit.pattern.takes_target:
        given, new = _fill_target(asked, stored)
    elif exceeds_budget(asked, unit.options):
        given, new = _fill_budget(unit, asked, stored, earlier, circumstances)
    else:
        given, new = _fill_ladder(unit, asked, stored, earlier, circumstances)
    present = {each.blanks for each in (*given.values(), *new)}
    new += (each for each in unit.by_hand() if each.blanks not in present)
    created = [unit.note(each, unit.options.mode) for each in sorted(filter(unit.is_ticked, new))]
    unit.pace(created, min((each.size for each in given.values()), default=None))
    return [
        *(
            _continue(unit, old, arrangement, circumstances.mode or old.note.mode)
            if (arrangement := given.get(old.note)) and unit.is_ticked(arrangement)
            else Match(None, old.note)
            for old in stored
        ),
        *map(Match, created),
    ]


Filling = tuple[dict[GeneratedNote, Arrangement], list[Arrangement]]


def _without_collisions(stored: Sequence[Anchored], studied: Container[int]) -> list[Anchored]:
    """An edit can leave two notes hiding the same. The one that changed least keeps it."""

    def precedence(old: Anchored) -> tuple[bool, int]:
        before, after = arrangement_of(old.note).blanks, old.arrangement.blanks
        shrinkage = sum(b - a for a, b in before) - sum(b - a for a, b in after)
        return old.note.id not in studied, abs(shrinkage)

    owners = {old.arrangement.blanks: old.note for old in sorted(stored, key=precedence)[::-1]}
    return [
        old
        if owners[old.arrangement.blanks] is old.note
        else old._replace(arrangement=Arrangement(0, ()))
        for old in stored
    ]


def _fill_target(asked: list[Arrangement], stored: Sequence[Anchored]) -> Filling:
    """The one target note continues the stored one that shares its blanks."""
    targets = [old for old in stored if old.earlier.pattern.takes_target]
    given = {old.note: old.arrangement for old in targets if old.arrangement.blanks}
    if not asked or not stored:
        return given, asked
    shared = {old.note: len(set(old.arrangement.blanks) & set(asked[0].blanks)) for old in stored}
    best = max(
        stored, key=lambda old: (old.arrangement.blanks == asked[0].blanks, shared[old.note])
    )
    if not shared[best.note] and len(targets) != 1:
        return given, asked
    return {**given, best.note: asked[0]}, []


def _fill_ladder(
    unit: UnitNotes,
    asked: list[Arrangement],
    stored: Sequence[Anchored],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> Filling:
    alive = [old for old in stored if old.arrangement.blanks]
    pinned = [old for old in alive if _is_pinned(old, circumstances.studied)]
    loose = [old for old in alive if old not in pinned]
    deleted = [before.anchor(each) for before in earlier for each in before.deleted()]
    for_pinned, for_others = hand_out(
        asked,
        [old.arrangement for old in pinned],
        [old.arrangement for old in loose] + ([] if circumstances.restore else deleted),
    )
    given = {
        old.note: old.arrangement
        for old, each in zip(pinned, for_pinned, strict=True)
        if each or _is_still_asked_for(old, unit.options)
    }
    given |= {old.note: each for old, each in zip(loose, for_others, strict=False) if each}
    filled = {*for_pinned, *for_others}
    if not circumstances.restore and any(
        before.missing_cards() and before.recipe.options.max_cards == unit.options.max_cards
        for before in earlier
    ):
        return given, []  # the budget no longer binds, and which cards were deleted is not known
    return given, [each for each in asked if each not in filled]


def _fill_budget(
    unit: UnitNotes,
    asked: list[Arrangement],
    stored: Sequence[Anchored],
    earlier: Sequence[Predecessor],
    circumstances: Circumstances,
) -> Filling:
    """The stored choice stays. Only the cards that an edit or a larger budget frees are chosen."""
    budget = unit.options.max_cards or 0
    room = budget - (0 if circumstances.restore else sum(e.missing_cards() for e in earlier))
    given = {}
    for old in sorted(stored, key=lambda old: old.note.id not in circumstances.studied):
        if not old.arrangement.blanks or not _is_still_asked_for(old, unit.options):
            continue
        cards = old.arrangement.card_count(old.note.mode)
        was_chosen = old.earlier.is_budgeted or old.note.id in circumstances.studied
        if old.earlier.recipe.options.max_cards == budget or (was_chosen and cards <= room):
            given[old.note] = old.arrangement
            room -= cards
    taken = [blank for each in given.values() for blank in each.blanks]
    new = unit.best(asked, room, circumstances.frequencies, taken)
    present = {each.blanks for each in given.values()}
    spare = {old.arrangement.blanks: old.note for old in stored if old.note not in given}
    given |= {spare[each.blanks]: each for each in new if each.blanks in spare}
    return given, [n for n in new if n.blanks not in spare and n.blanks not in present]


def _is_pinned(old: Anchored, studied: Container[int]) -> bool:
    note = old.note
    return note.id in studied or old.earlier.is_own_choice(note) or bool(note.edited_fields())


def _is_still_asked_for(old: Anchored, options: Options) -> bool:
    before, size = old.earlier.recipe.options, old.arrangement.size

    def allows(sizes: Options) -> bool:
        return sizes.min_size <= size <= (sizes.max_size or size)

    return before.pattern == options.pattern and (allows(options) or not allows(before))


def _continue(unit: UnitNotes, old: Anchored, arrangement: Arrangement, mode: Mode) -> Match:
    note = old.note
    old_text = note.fields[TEXT]
    if TEXT in note.edited_fields() or note.state.key == MARKED_KEY:
        wanted = _by_text(unit.note(arrangement, mode), note)
        return _keeping_text(wanted, unit) if arrangement == arrangement_of(note) else wanted
    natural = unit.numbers(arrangement, mode)
    natural_at = dict(zip(arrangement.blanks, natural, strict=True))
    followed: dict[int, int] = {}
    for blank, cloze in zip(arrangement_of(note).blanks, find_clozes(old_text), strict=False):
        if (place := old.earlier.follow(blank)) in natural_at:
            followed.setdefault(cloze.numbers[0], natural_at[place])
    final = {number: number for number in natural}
    if mode is note.mode is Mode.SEQUENTIAL:
        final = stable_numbers(natural, followed)
    numbers = {number: final[new] for number, new in followed.items()}
    if arrangement != old.arrangement and not unit.pattern.takes_target:
        # Tiled afresh, so unstudied: its cards serve the new chunks, and keep their place in line.
        spare = set(final.values()) - set(numbers.values())
        numbers |= {n: n for n in cloze_numbers(old_text) & spare if n not in numbers}
    return Match(unit.note(arrangement, mode, [final[number] for number in natural]), note, numbers)


def _keeping_text(match: Match, unit: UnitNotes) -> Match:
    """When only its cues or tags change, a note's text is left as the user has it."""
    wanted, note, _ = match
    assert wanted
    assert note
    before = note.state.shared.recipe.options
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
