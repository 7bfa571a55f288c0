"""Lists thousands of new sentences without writing their notes.

A sentence's blanks are enough to count its notes by. Only those sentences go to the planner of
which it may have something to say: they have stored notes, give none, or give a card that could
look like another or hide everything.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from anki.collection import Collection

from ....core.cloze.patterns import pattern_of
from ....core.errors import MAX_NOTES, ClozeError, TooManyNotesError
from ....core.report import Progress, no_progress, tracked
from ....store.reading import read_generated
from ....sync.plan import Policy
from ..adding import Gathered, plan_gathered
from ..batches import group_key
from ..source import Choice, Knowledge, SourceUnit, TextSource
from ..unit_notes import UnitNotes
from .listing import ListedNote, ListedUnit, Listing, listed

Choices = Mapping[str, Choice]


class _Count(NamedTuple):
    """Of one source."""

    choices: Choices
    units: Sequence[ListedUnit] = ()
    # For each card, a hash of what it shows before its first blank and after its last.
    fronts: Sequence[int] = ()
    needs_plan: bool = True


class Census:
    """Keeps its counts, so that a click in the preview has only one sentence counted again."""

    def __init__(self, gathered: Gathered, deck: str) -> None:
        self.gathered = gathered
        self._deck = deck
        self._counts: dict[int, _Count] = {}
        self._knowledge = Knowledge(gathered.sources)

    def listing(
        self,
        col: Collection,
        choices: Choices,
        progress: Progress = no_progress,
        *,
        first: int | None = None,
    ) -> Listing:
        """Of all sources, or of the first so many."""
        gathered = with_choices(self.gathered, choices)
        sources = gathered.sources[:first]
        counts = self._count_all(sources, progress)
        keys = [group_key(source) for source in sources]
        found = read_generated(col, set(keys))
        fronts: Counter[int] = Counter()
        for count in counts:
            fronts.update(count.fronts)
        shared = {front for front, times in fronts.items() if times > 1}
        planned = {
            index
            for index, (key, count) in enumerate(zip(keys, counts, strict=True))
            if count.needs_plan
            or key in found.groups
            or key in found.damaged_groups
            or not shared.isdisjoint(count.fronts)
        }
        only = None if len(planned) == len(gathered.sources) else planned
        plan = plan_gathered(col, Policy(), progress, gathered=gathered, deck=self._deck, only=only)
        listing = Listing()
        listing.add_plan(plan)
        for index, count in enumerate(counts):
            if index not in planned:
                for unit in count.units:
                    listing.add_counted(unit)
            elif pattern_of(sources[index].options).takes_target:
                _list_skipped(listing, sources[index], keys[index])
        listing.paginate(plan.groups if sources and sources[0].options.passage else keys)
        return listing

    def _count_all(self, sources: Sequence[TextSource], progress: Progress) -> list[_Count]:
        counts, notes = [], 0
        for index, source in enumerate(tracked(sources, progress)):
            count = self._counts.get(index)
            if count is None or count.choices != source.choices:
                count = self._counts[index] = self._count(source)
            counts.append(count)
            notes += sum(len(unit.cards) for unit in count.units)
            if notes > MAX_NOTES:
                raise TooManyNotesError
        return counts

    def _count(self, source: TextSource) -> _Count:
        options = source.options
        if options.passage or pattern_of(options).reads_marks or not source.units:
            return _Count(source.choices)
        units, fronts, needs_plan = [], set[int](), False
        for place, unit in enumerate(source.units):
            maker = UnitNotes(source, unit, self._knowledge, place=place)
            try:
                notes = [maker.cards(each) for each in maker.chosen()]
            except ClozeError:
                return _Count(source.choices)
            text, words = maker.sentence.visible, maker.sentence.spans
            for start, end in {(card[0][0], card[-1][1]) for cards in notes for card in cards}:
                fronts.add(hash((source.prompt, text[:start], text[end:])))
                needs_plan |= start <= words[0][0] and end >= words[-1][1] and not source.prompt
            write = partial(_write, source, unit, place, self._knowledge)
            sizes = bytes(map(len, notes))
            units.append(
                ListedUnit(group_key(source), unit.id, source.recipe(unit, place), sizes, write)
            )
            needs_plan |= not notes
        return _Count(source.choices, units, array("q", fronts), needs_plan)


def with_choices(gathered: Gathered, choices: Choices) -> Gathered:
    def chosen(source: TextSource) -> TextSource:
        own = {unit.id: choices[unit.id] for unit in source.units if unit.id in choices}
        return replace(source, choices=own) if own else source

    return replace(gathered, sources=list(map(chosen, gathered.sources))) if choices else gathered


def _write(
    source: TextSource, unit: SourceUnit, place: int, knowledge: Knowledge
) -> Iterable[ListedNote]:
    return map(listed, UnitNotes(source, unit, knowledge, place=place).fresh())


def _list_skipped(listing: Listing, source: TextSource, group: str) -> None:
    """A sentence that lacks its target can still be given blanks by hand."""
    for place, unit in enumerate(source.units):
        if unit.id not in listing.by_id:
            listing.by_id[unit.id] = [ListedUnit(group, unit.id, source.recipe(unit, place))]
