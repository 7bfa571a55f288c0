"""What Add and Apply do, once the preview is up to date."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from aqt.main import AnkiQt
from aqt.qt import QWidget

from ...core.errors import ClozeError, NoWordsError
from ...presets import LIGHT_CARDS
from ...sync.executor import Outcome
from ...sync.plan import Job, Plan
from ..background import show_error
from ..operations import puts_work_at_risk, run_job
from ..responsiveness import free_later
from .draft import as_previewed
from .flood import FLOOD, can_be_lighter, new_cards_a_day, warn_of_flood
from .form import Form
from .listing import Listing
from .picks import Picks


@dataclass
class Submission:
    window: QWidget
    mw: AnkiQt
    form: Form
    picks: Picks
    on_start: Callable[[], object]
    on_done: Callable[[Outcome], object]
    on_abandoned: Callable[[], object]
    _unseen_plan: Plan | None = None

    def submit(self, preview_error: str) -> None:
        if objection := preview_error or self._objection():
            show_error(self.window, ClozeError(objection))
        elif (cards := self.picks.totals().new_cards) > FLOOD:
            warn_of_flood(
                self.window,
                cards=cards,
                per_day=new_cards_a_day(self.mw.col, self.form.deck.deck),
                add=self._run,
                lighten=self._lighten if can_be_lighter(self.form.options.value()) else None,
            )
        else:
            self._run()

    def _objection(self) -> str:
        listing = self.picks.listing
        if self.form.pane.is_blank():
            return str(NoWordsError())
        if self.picks.totals().notes or listing.changed or listing.writes_source:
            return ""
        return "" if self.form.is_editing and listing.notes else _why_nothing(listing)

    def _lighten(self) -> None:
        self.form.options.max_cards.setValue(LIGHT_CARDS)

    def _run(self) -> None:
        draft, unticked = self.form.draft(), self.picks.unticked()
        assert draft is not None
        choices = self.picks.choices(self.form.pane.still_holds)
        job: Job = partial(draft.plan_without, unticked, choices)
        if not self.form.is_editing:  # an edit is confirmed in the plan window
            job = as_previewed(job, self.picks.listing, unticked)
        self.on_start()
        run_job(
            self.window,
            self.mw,
            job,
            ask_if=self._needs_confirming,
            on_done=self._finish,
            on_abandoned=self.on_abandoned,
        )

    def _needs_confirming(self, plan: Plan) -> bool:
        if plan.update or puts_work_at_risk(plan):
            return True
        if self.form.is_editing:
            return bool(plan.create or plan.edit_source)
        self._unseen_plan = plan
        return False

    def _finish(self, outcome: Outcome) -> None:
        if self._unseen_plan:
            free_later(self.mw, list(self._unseen_plan.create))
        self.on_done(outcome)


def _why_nothing(listing: Listing) -> str:
    if listing.locked:
        return "These notes are already in your collection, so nothing was added."
    if listing.notes:
        return "No note is ticked, so nothing was added."
    return listing.skipped[0].reason if listing.skipped else str(NoWordsError())
