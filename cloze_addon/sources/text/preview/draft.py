"""What the dialog holds at one moment, in a form that can be planned off the UI thread."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from anki.collection import Collection

from ....core.cloze.chunks import Arrangement
from ....core.cloze.patterns import pattern_of
from ....core.cloze.recitations import speakers
from ....core.errors import ClozeError
from ....core.options import Options
from ....core.recipe import without_mode
from ....core.report import Progress
from ....language import named
from ....store.collection import collection_version
from ....sync.plan import Job, Plan, Policy
from ..adding import Gathered, picked_for_learner, plan_gathered
from ..new_words import Picked
from .counting import Census, Choices, with_choices
from .listing import SENTENCES_ON_A_PAGE, Listing

# Is given the first page of a long listing, while the rest is still being counted.
Glimpse = Callable[[Listing], object]


class PreviewOutdatedError(ClozeError):
    def __init__(self) -> None:
        super().__init__(
            "The collection has changed since the preview was made, so nothing was added. "
            "Check the new preview and add again."
        )


class Draft(Protocol):
    def listing(
        self, choices: Choices, glimpse: Glimpse, col: Collection, progress: Progress
    ) -> Listing: ...

    def job(self, choices: Choices, new: Mapping[str, int]) -> Job:
        """`new` is how many new notes the preview had ticked, by unit id."""


class _Counted(NamedTuple):
    census: Census
    picked: Picked
    version: object

    def listing(
        self, col: Collection, choices: Choices, progress: Progress, *, first_page: bool = False
    ) -> Listing:
        listing = self.census.listing(col, choices, progress, first_page=first_page)
        if coverage := self.picked.coverage:
            listing.known, listing.coverage = self.picked.known, coverage
            listing.ranks = {
                (unit, Arrangement(1, (pick.chunk,)).key): pick.rank
                for source in self.picked.sources
                for unit, picks in (source.picks or {}).items()
                for pick in picks
            }
            listing.language = self.picked.known.language
        return listing


@dataclass
class Adding(Draft):
    gather: Callable[[Collection, Progress], Gathered]
    deck: str
    # The search that their set is to follow.
    follow: str = ""
    _counted: _Counted | None = None

    def listing(
        self, choices: Choices, glimpse: Glimpse, col: Collection, progress: Progress
    ) -> Listing:
        version = collection_version(col)
        if self._counted and self._counted.version == version:
            return self._counted.listing(col, choices, progress)
        gathered, picked = picked_for_learner(col, self.gather(col, progress), progress)
        counted = _Counted(Census(gathered, self.deck), picked, version)
        if len(gathered.sources) > 5 * SENTENCES_ON_A_PAGE:
            glimpse(counted.listing(col, choices, progress, first_page=True))
            self._counted = counted  # clicks on that page need not have it all read again
        listing = counted.listing(col, choices, progress)
        self._counted = counted
        return listing

    def job(self, choices: Choices, new: Mapping[str, int]) -> Job:
        return partial(self._plan, choices, Counter(new))

    def _plan(
        self,
        choices: Choices,
        shown: Counter[str],
        col: Collection,
        policy: Policy,
        progress: Progress,
    ) -> Plan:
        gathered, _ = picked_for_learner(col, self.gather(col, progress), progress)
        gathered = with_choices(gathered, choices)
        plan = plan_gathered(
            col, policy, progress, gathered=gathered, deck=self.deck, follow=self.follow
        )
        if Counter(create.wanted.unit for create in plan.create) != shown:
            raise PreviewOutdatedError
        return plan


@dataclass(frozen=True)
class Editing(Draft):
    """Its plan is confirmed in the plan window, so it need not be the one that was listed."""

    plan: Callable[[Choices], Job]
    # Those of the notes that can be ticked. None lists all, and leaves none out.
    options: Options | None
    text: str = ""

    def listing(
        self, choices: Choices, glimpse: Glimpse, col: Collection, progress: Progress
    ) -> Listing:
        plan = self.plan(choices)(col, Policy(), progress)
        listing = Listing()
        edited = self.options and without_mode(self.options)
        listing.add_plan(plan, lambda options: edited in (None, options), unticks=bool(edited))
        listing.paginate(plan.groups)
        if listing.pages:
            listing.language = named(listing.pages[0][0].unit.recipe.language)
        if edited and pattern_of(edited).is_passage:
            listing.speakers = speakers(self.text, edited)
        return listing

    def job(self, choices: Choices, new: Mapping[str, int]) -> Job:
        return self.plan(choices)
