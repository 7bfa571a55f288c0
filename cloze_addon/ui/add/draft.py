"""What the dialog holds at one moment, in a form that can be planned off the UI thread."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial

from anki.collection import Collection

from ...core.errors import ClozeError
from ...core.recipe import Json
from ...core.report import Progress
from ...core.wanted import TEXT
from ...sources.text.source import Choice, TextSource
from ...sync.plan import Job, Plan, Policy
from ..responsiveness import let_window_draw
from .listing import Listing, Name, list_plan

Choices = Mapping[str, Choice]


class PreviewOutdatedError(ClozeError):
    def __init__(self) -> None:
        super().__init__(
            "The collection has changed since the preview was made, so nothing was added. "
            "Check the new preview and add again."
        )


@dataclass(frozen=True)
class Draft:
    """Its jobs run off the UI thread, and so touch no widget."""

    job: Callable[[Choices], Job]
    # See `list_plan`.
    edited: Json | None = None
    texts: Sequence[TextSource] = ()

    def preview(self, choices: Choices, col: Collection, progress: Progress) -> Listing:
        plan = self.job(choices)(col, Policy(), progress)
        return list_plan(plan, edited=self.edited, texts=self.texts)

    def plan_without(
        self,
        unticked: Set[Name],
        choices: Choices,
        col: Collection,
        policy: Policy,
        progress: Progress,
    ) -> Plan:
        dropped: dict[str, set[str]] = {}
        for unit, key in unticked:
            dropped.setdefault(unit, set()).add(key)
        final = dict(choices)
        for unit, keys in dropped.items():
            final[unit] = replace(choices.get(unit, Choice()), dropped=frozenset(keys))
        return self.job(final)(col, policy, progress)


def as_previewed(job: Job, listing: Listing, unticked: Set[Name]) -> Job:
    """The job, refusing to create anything but the new notes that the preview had ticked."""
    return partial(_plan_as_previewed, job, listing, unticked)


def _plan_as_previewed(
    job: Job,
    listing: Listing,
    unticked: Set[Name],
    col: Collection,
    policy: Policy,
    progress: Progress,
) -> Plan:
    let_window_draw()
    plan = job(col, policy, progress)
    # Sums of hashes, because comparing two large sets would hold up the UI thread.
    planned = sum(hash((new.wanted.unit, new.wanted.fields[TEXT])) for new in plan.create)
    shown = sum(
        hash((unit, row.text))
        for unit, row in listing.new_rows()
        if (unit, row.key) not in unticked
    )
    if planned != shown:
        raise PreviewOutdatedError
    return plan
