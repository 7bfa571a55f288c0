"""A plan as the preview lists it: by sentence, by size, in pages.

It keeps a small part of each note, so that the plan itself can be let go.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.recipe import Json, Recipe, blanks_of
from ...core.report import Notice
from ...core.text.clozes import OPENER
from ...core.wanted import TEXT, WantedNote
from ...sources.text.batches import group_key
from ...sources.text.source import TextSource
from ...store.notetypes import STATE_FIELD
from ...store.state import decode_state
from ...store.stored import StoredNote
from ...sync.plan import Plan

_CARDS_ON_A_PAGE = 120
_SENTENCES_ON_A_PAGE = 20

# A note's unit and key. Sources that hold the same sentence share these, and so their ticks.
Name = tuple[str, str]


class Row(NamedTuple):
    key: str
    size: int
    text: str
    cards: int
    is_new: bool
    # Whether it is beyond the reach of this dialog, and so has no tick.
    is_locked: bool = False
    warning: str = ""


@dataclass(slots=True)
class Section:
    """The notes of one sentence."""

    unit: str
    recipe: Recipe
    # Those of one of its notes. All but the text are the same in the others.
    fields: Mapping[str, str]
    rows: dict[str, Row] = field(default_factory=dict)

    def in_order(self) -> list[Row]:
        return sorted(self.rows.values(), key=lambda row: (row.size, blanks_of(row.key)))


class Part(NamedTuple):
    """What one page shows of a section, as a stretch of its rows in order."""

    section: Section
    start: int
    stop: int


@dataclass(slots=True)
class Tally:
    notes: int = 0
    cards: int = 0
    new_cards: int = 0

    def count(self, rows: Iterable[Row], sign: int = 1) -> None:
        for row in rows:
            self.notes += sign
            self.cards += sign * row.cards
            self.new_cards += sign * row.cards * row.is_new


@dataclass(slots=True)
class Listing:
    pages: list[list[Part]] = field(default_factory=list)
    by_unit: dict[str, list[Section]] = field(default_factory=dict)
    warned: set[Name] = field(default_factory=set)
    skipped: Sequence[Notice] = ()
    # How many rows have a tick, and those of them that start ticked.
    notes: int = 0
    ticked: Tally = field(default_factory=Tally)
    locked: int = 0
    # The stored notes that the plan would change or remove.
    changed: int = 0
    writes_source: bool = False

    def rows_named(self, name: Name) -> Iterator[Row]:
        unit, key = name
        rows = (section.rows.get(key) for section in self.by_unit.get(unit, ()))
        return (row for row in rows if row and not row.is_locked)

    def take_rows(self) -> list[dict[str, Row]]:
        """Empties the sections, and leaves it to the caller when to free the bulk of them."""
        taken = []
        for sections in self.by_unit.values():
            for section in sections:
                taken.append(section.rows)
                section.rows = {}
        return taken

    def new_rows(self) -> Iterator[tuple[str, Row]]:
        for unit, sections in self.by_unit.items():
            for section in sections:
                yield from ((unit, row) for row in section.rows.values() if row.is_new)


def list_plan(
    plan: Plan, *, edited: Json | None = None, texts: Iterable[TextSource] = ()
) -> Listing:
    """Empties `plan.create`: freeing it all at once would hold up the UI thread.

    Stored notes have a tick if their options are the `edited` ones. The sentences of `texts`
    are listed even if they give no note.
    """
    lister = _Lister(edited)
    for create in reversed(plan.create):
        lister.add_wanted(create.group, create.wanted, is_new=True)
    for note in plan.unchanged:
        lister.add_stored(note, {})
    for update in plan.update:
        lister.add_stored(update.stored, update.fields)
    for rebuild in plan.rebuild:
        lister.add_stored(rebuild.stored, rebuild.fields)
    for stored, _, wanted in plan.conflict:
        if wanted and stored.state:
            lister.add_wanted(stored.state.group, wanted, is_new=False)
        else:
            lister.add_stored(stored, {}, is_locked=True)
    for text in texts:
        lister.add_sentences(text)
    listing = lister.finish(plan.groups)
    listing.skipped = plan.skipped
    listing.changed = len(plan.update) + len(plan.rebuild) + len(plan.remove) + len(plan.conflict)
    listing.writes_source = bool(plan.edit_source)
    return listing


class _Lister:
    def __init__(self, edited: Json | None) -> None:
        self._edited = edited
        self._listing = Listing()
        self._sections: dict[tuple[str, str], Section] = {}

    def add_wanted(self, group: str, note: WantedNote, *, is_new: bool) -> None:
        text = note.fields[TEXT]
        is_locked = not is_new and not self._is_edited(note.recipe)
        warning = note.warning if is_new else ""
        row = Row(note.key, note.size, text, _card_count(text), is_new, is_locked, warning)
        self._add(self._section(group, note.unit, note.recipe, note.fields), row)

    def add_stored(
        self, note: StoredNote, changes: Mapping[str, str], *, is_locked: bool = False
    ) -> None:
        fields = {**note.fields, **changes}
        if state := decode_state(fields.pop(STATE_FIELD)):
            recipe, text = state.shared.recipe, fields[TEXT]
            is_locked = is_locked or not self._is_edited(recipe)
            row = Row(state.key, state.size, text, _card_count(text), False, is_locked)
            self._add(self._section(state.group, state.unit, recipe, fields), row)

    def add_sentences(self, text: TextSource) -> None:
        for source in text.apart():
            group = group_key(source)
            for place, unit in enumerate(source.units):
                if unit.id not in self._listing.by_unit:
                    self._section(group, unit.id, source.recipe(unit, place), {})

    def finish(self, groups: Sequence[str]) -> Listing:
        rank = {group: index for index, group in enumerate(groups)}
        ordered = sorted(
            self._sections.items(),
            key=lambda item: (rank.get(item[0][0], len(rank)), item[1].recipe.place),
        )
        self._listing.pages = _paginate(section for _, section in ordered)
        for name in self._listing.warned:
            self._listing.ticked.count(self._listing.rows_named(name), -1)
        return self._listing

    def _is_edited(self, recipe: Recipe) -> bool:
        return recipe.options.to_mapping() == self._edited

    def _section(self, group: str, unit: str, recipe: Recipe, fields: Mapping[str, str]) -> Section:
        section = self._sections.get((group, unit))
        if section is None:
            section = self._sections[group, unit] = Section(unit, recipe, fields)
            self._listing.by_unit.setdefault(unit, []).append(section)
        return section

    def _add(self, section: Section, row: Row) -> None:
        listing = self._listing
        section.rows.setdefault(row.key, row)
        if row.is_locked:
            listing.locked += 1
            return
        listing.notes += 1
        listing.ticked.count((row,))
        if row.warning:
            listing.warned.add((section.unit, row.key))


def _card_count(text: str) -> int:
    return len(set(OPENER.findall(text)))


def _paginate(sections: Iterable[Section]) -> list[list[Part]]:
    """A sentence is divided only if it is too much for a page of its own."""
    pages: list[list[Part]] = []
    room = 0
    for section in sections:
        cards = sum(row.cards for row in section.rows.values())
        if not pages or cards > room or len(pages[-1]) == _SENTENCES_ON_A_PAGE:
            pages.append([])
            room = _CARDS_ON_A_PAGE
        start = 0
        if cards <= room:
            room -= cards
        else:
            for index, row in enumerate(section.in_order()):
                if row.cards > room and index > start:
                    pages[-1].append(Part(section, start, index))
                    pages.append([])
                    start, room = index, _CARDS_ON_A_PAGE
                room -= row.cards
        pages[-1].append(Part(section, start, len(section.rows)))
    return pages
