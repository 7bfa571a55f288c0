"""What the dialog holds at one moment, in a form that can be planned off the UI thread."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from anki.collection import Collection

from ....core.errors import ClozeError
from ....core.options import Options
from ....core.recipe import without_mode
from ....core.report import Progress
from ....store.collection import collection_version
from ....sync.plan import Job, Plan, Policy
from ..adding import Gathered, plan_gathered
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


@dataclass
class Adding(Draft):
    gather: Callable[[Collection, Progress], Gathered]
    deck: str
    # Of the set: its name, if the source has one, and the search to follow.
    name: str = ""
    follow: str = ""
    _census: Census | None = None
    _version: object = None

    def listing(
        self, choices: Choices, glimpse: Glimpse, col: Collection, progress: Progress
    ) -> Listing:
        version = collection_version(col)
        if self._census is None or version != self._version:
            self._census, self._version = Census(self.gather(col, progress), self.deck), version
            if len(self._census.gathered.sources) > 5 * SENTENCES_ON_A_PAGE:
                glimpse(self._census.listing(col, choices, progress, first=SENTENCES_ON_A_PAGE))
        return self._census.listing(col, choices, progress)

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
        gathered = with_choices(self.gather(col, progress), choices)
        plan = plan_gathered(col, policy, progress, gathered=gathered, deck=self.deck)
        if Counter(create.wanted.unit for create in plan.create) != shown:
            raise PreviewOutdatedError
        return plan


@dataclass(frozen=True)
class Editing(Draft):
    """Its plan is confirmed in the plan window, so it need not be the one that was listed."""

    plan: Callable[[Choices], Job]
    options: Options

    def listing(
        self, choices: Choices, glimpse: Glimpse, col: Collection, progress: Progress
    ) -> Listing:
        plan = self.plan(choices)(col, Policy(), progress)
        listing = Listing()
        listing.add_plan(plan, without_mode(self.options))
        listing.paginate(plan.groups)
        return listing

    def job(self, choices: Choices, new: Mapping[str, int]) -> Job:
        return self.plan(choices)
