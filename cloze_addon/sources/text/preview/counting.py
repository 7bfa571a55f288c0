"""Lists thousands of new sentences without writing their notes.

A sentence's blanks are enough to count its notes by. Beyond the first page, only those sentences
go to the planner of which it may have something to say: they have stored notes, give none, or
give a card that could look like another or hide everything.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import unescape
from typing import NamedTuple

from anki.collection import Collection

from ....core.cloze.chunks import Arrangement
from ....core.cloze.patterns import pattern_of
from ....core.cloze.recitations import speakers
from ....core.errors import MAX_NOTES, ClozeError, NothingToHideError, TooManyNotesError
from ....core.report import Progress, tracked
from ....core.text.clozes import Cloze, find_clozes, reveal
from ....core.wanted import PROMPT, TEXT
from ....store.reading import read_fields, read_generated
from ....sync.plan import Policy
from ..adding import Gathered, plan_gathered
from ..source import Choice, Knowledge, SourceUnit, TextSource
from ..stored_texts import StoredTexts
from ..unit_notes import UnitNotes
from .listing import SENTENCES_ON_A_PAGE, ListedNote, ListedUnit, Listing, listed

Choices = Mapping[str, Choice]

_UNSEEN = re.compile(r"<rt>.*?</rt>|<[^>]*>")


class _Count(NamedTuple):
    """Of one source."""

    choices: Choices
    units: Sequence[ListedUnit] = ()
    # The `_front` of each card.
    fronts: Sequence[int] = ()
    needs_plan: bool = True
    why_blankless: str = ""


class Census:
    """Keeps its counts, so that a click in the preview has only one sentence counted again.

    It is good until the collection changes.
    """

    def __init__(self, gathered: Gathered, deck: str) -> None:
        self._knowledge = Knowledge(gathered.sources)
        self._gathered = replace(gathered, knowledge=self._knowledge)
        self._deck = deck
        self._counts: dict[int, _Count] = {}
        self._stored_fronts: set[int] | None = None

    def listing(
        self, col: Collection, choices: Choices, progress: Progress, *, first_page: bool = False
    ) -> Listing:
        gathered = with_choices(self._gathered, choices)
        sources = gathered.sources[: SENTENCES_ON_A_PAGE if first_page else None]
        stored = StoredTexts(partial(read_generated, col), sources)
        keys = list(map(stored.key_of, sources))
        counts = self._count_all(sources, keys, progress)
        shared = self._shared_fronts(col, counts) if counts[SENTENCES_ON_A_PAGE:] else set()
        planned = {
            index
            for index, (source, count) in enumerate(zip(sources, counts, strict=True))
            if index < SENTENCES_ON_A_PAGE
            or count.needs_plan
            or source in stored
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
            elif count.why_blankless:
                _list_blankless(listing, sources[index], keys[index], count.why_blankless)
        listing.paginate(keys)
        for source in sources[:1]:
            listing.language = self._knowledge.language(source)
            if pattern_of(source.options).is_passage:
                listing.speakers = speakers(source.text, source.options)
        return listing

    def _shared_fronts(self, col: Collection, counts: Sequence[_Count]) -> set[int]:
        if self._stored_fronts is None:
            notes = (fields for _, _, fields in read_fields(col, None) if TEXT in fields)
            self._stored_fronts = {front for fields in notes for front in _fronts_of(fields)}
        times = Counter(self._stored_fronts)
        for count in counts:
            times.update(count.fronts)
        return {front for front, cards in times.items() if cards > 1}

    def _count_all(
        self, sources: Sequence[TextSource], keys: Sequence[str], progress: Progress
    ) -> list[_Count]:
        counts, notes = [], 0
        for index, source in enumerate(tracked(sources, progress)):
            count = self._counts.get(index)
            if count is None or count.choices != source.choices:
                count = self._counts[index] = self._count(source, keys[index])
            counts.append(count)
            notes += sum(len(unit.cards) for unit in count.units)
            if notes > MAX_NOTES:
                raise TooManyNotesError
        return counts

    def _count(self, source: TextSource, group: str) -> _Count:
        options = source.options
        if options.passage or pattern_of(options).reads_marks or not source.units:
            return _Count(source.choices)
        units, fronts, needs_plan = [], set[int](), False
        for place, unit in enumerate(source.units):
            maker = UnitNotes(source, unit, self._knowledge, place=place)
            try:
                chosen = maker.chosen()
            except NothingToHideError as error:
                return _Count(source.choices, why_blankless=str(error))
            except ClozeError:
                return _Count(source.choices)
            notes = list(map(maker.cards, chosen))
            text, words = maker.sentence.visible, maker.sentence.spans
            for start, end in {(card[0][0], card[-1][1]) for cards in notes for card in cards}:
                fronts.add(_front(source.prompt, text[:start], text[end:]))
                needs_plan |= start <= words[0][0] and end >= words[-1][1] and not source.prompt
            # A budget's few blanks take long to choose, and a ladder's many take much room.
            kept = chosen if options.max_cards else None
            write = partial(_write, source, unit, self._knowledge, kept)
            recipe = source.recipe(unit, place)
            units.append(ListedUnit(group, unit.id, recipe, bytes(map(len, notes)), write))
            needs_plan |= not notes
        return _Count(source.choices, units, array("q", fronts), needs_plan)


def with_choices(gathered: Gathered, choices: Choices) -> Gathered:
    def chosen(source: TextSource) -> TextSource:
        own = {unit.id: choices[unit.id] for unit in source.units if unit.id in choices}
        return replace(source, choices=own) if own else source

    return replace(gathered, sources=list(map(chosen, gathered.sources))) if choices else gathered


def _front(prompt: str, before: str, after: str) -> int:
    """The same for cards that look the same, from what they show around their blanks."""
    return hash((prompt, before, after))


def _fronts_of(fields: Mapping[str, str]) -> Iterator[int]:
    text = fields[TEXT]
    cards: dict[tuple[int, ...], list[Cloze]] = {}
    for cloze in find_clozes(text):
        cards.setdefault(cloze.numbers, []).append(cloze)
    for blanks in cards.values():
        around = text[: blanks[0].start], text[blanks[-1].end :]
        yield _front(
            fields.get(PROMPT, ""), *(unescape(_UNSEEN.sub("", reveal(s))) for s in around)
        )


def _write(
    source: TextSource, unit: SourceUnit, knowledge: Knowledge, chosen: list[Arrangement] | None
) -> Iterable[ListedNote]:
    maker = UnitNotes(source, unit, knowledge)
    return [listed(maker.note(each, source.options.mode)) for each in chosen or maker.chosen()]


def _list_blankless(listing: Listing, source: TextSource, group: str, reason: str) -> None:
    """A sentence that lacks its target can still be given blanks by hand."""
    for place, unit in enumerate(source.units):
        if unit.id not in listing.by_id:
            listing.by_id[unit.id] = [ListedUnit(group, unit.id, source.recipe(unit, place))]
            listing.blankless[unit.id] = reason
