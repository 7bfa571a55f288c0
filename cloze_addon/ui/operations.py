"""Carries a job from its plan, through the user's confirmation, into the collection."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape

from anki.collection import Collection, OpChanges
from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import QWidget, qconnect, sip
from aqt.utils import tooltip

from ..core.progress import Progress
from ..store.connection import collection_version
from ..store.errors import StalePlanError
from ..sync.executor import Outcome, apply
from ..sync.plan import Plan, Policy
from ..sync.planning import Job
from ..sync.running import PLANNING_ATTEMPTS
from .background import progress_of, read_in_background, show_error
from .config_store import load_config
from .plan.dialog import PlanDialog
from .plan.overview import Overview, overview_of
from .plan.wording import describe_report
from .responsiveness import short_turns


def has_news(plan: Plan) -> bool:
    """Whether a plan changes a card, or has something to tell."""
    lists = (plan.create, plan.update, plan.change_deck, plan.edit_source, plan.orphan)
    return any(lists) or bool(plan.skipped or plan.warnings) or puts_work_at_risk(plan)


def puts_work_at_risk(plan: Plan) -> bool:
    """The `ask_if` of a window that has shown a preview of its own."""
    dropped = any(update.dropped_cards for update in plan.update)
    return dropped or bool(plan.conflict or plan.remove or plan.rebuild)


def run_job(
    parent: QWidget,
    mw: AnkiQt,
    job: Job,
    *,
    ask_if: Callable[[Plan], bool] = has_news,
    on_done: Callable[[Outcome], object] | None = None,
    on_abandoned: Callable[[], object] = lambda: None,
) -> None:
    """Plan, show the plan if `ask_if` says so, and apply it as one Undo. Returns at once.

    `on_done` runs in place of `announce`. If the user cancels or an error is shown, nothing is
    written and `on_abandoned` runs.
    """
    _Run(parent, mw, job, ask_if, on_done, on_abandoned).start()


def announce(parent: QWidget, outcome: Outcome) -> None:
    tooltip(escape(describe_report(outcome.report)), parent=parent)


@dataclass(slots=True)
class _Written:
    """Either the outcome, or the plan that has to be confirmed first."""

    result: Outcome | Overview
    changes: OpChanges = field(default_factory=OpChanges)


@dataclass
class _Run:
    parent: QWidget
    mw: AnkiQt
    job: Job
    ask_if: Callable[[Plan], bool]
    on_done: Callable[[Outcome], object] | None
    on_abandoned: Callable[[], object]

    def start(self) -> None:
        policy = Policy(keep_studied=load_config(self.mw).keep_studied_notes)

        def look(col: Collection, progress: Progress) -> Overview:
            return overview_of(col, self.job(col, policy, progress), policy)

        def proceed(overview: Overview) -> None:
            if self.ask_if(overview.plan):
                self._ask(overview)
            else:
                self._write(overview, None)

        read_in_background(self.parent, self.mw, look, proceed, on_failure=self.on_abandoned)

    def _ask(self, overview: Overview, *, is_revised: bool = False) -> None:
        dialog = PlanDialog(self.parent, self.mw, overview, is_revised=is_revised)

        def plan_again(keep_studied: bool) -> None:
            policy = replace(dialog.overview.policy, keep_studied=keep_studied)
            read_in_background(
                dialog,
                self.mw,
                lambda col, progress: overview_of(col, self.job(col, policy, progress), policy),
                dialog.show_overview,
                on_failure=lambda: dialog.show_overview(dialog.overview),
            )

        qconnect(dialog.keep_studied_changed, plan_again)
        qconnect(dialog.accepted, lambda: self._write(dialog.overview, dialog.answers()))
        qconnect(dialog.rejected, self.on_abandoned)
        dialog.show()

    def _write(self, seen: Overview, answers: Policy | None) -> None:
        """`answers` is None when the user was not asked."""
        operation = CollectionOp(self.parent, lambda col: self._attempt(col, seen, answers))
        operation.success(self._finish).failure(self._fail).run_in_background()

    @short_turns()
    def _attempt(self, col: Collection, seen: Overview, answers: Policy | None) -> _Written:
        progress = progress_of(self.mw)
        policy = answers or seen.policy
        for _ in range(PLANNING_ATTEMPTS):
            plan = seen.plan
            # Answers mean planning anew, which would also take in a file that has changed.
            if policy != seen.policy or plan.version != collection_version(col):
                plan = self.job(col, seen.policy, progress)
                if not seen.still_describes(plan) and (answers or self.ask_if(plan)):
                    return _Written(overview_of(col, plan, seen.policy))
            if policy != seen.policy:
                plan = self.job(col, policy, progress)
            try:
                outcome = apply(col, plan, progress)
            except StalePlanError:
                continue
            return _Written(outcome, outcome.changes)
        raise StalePlanError

    def _finish(self, written: _Written) -> None:
        if sip.isdeleted(self.parent):
            return
        if isinstance(written.result, Overview):
            self._ask(written.result, is_revised=True)
        elif self.on_done:
            self.on_done(written.result)
        else:
            announce(self.parent, written.result)

    def _fail(self, error: Exception) -> None:
        self.mw.update_undo_actions()
        if sip.isdeleted(self.parent):
            show_error(self.mw, error)
        else:
            show_error(self.parent, error)
            self.on_abandoned()
