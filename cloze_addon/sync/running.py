"""Runs an action with nobody there to ask."""

from anki.collection import Collection

from .errors import StalePlanError
from .executor import Outcome, apply
from .plan import Policy
from .planning import Job
from .progress import Progress, no_progress

PLANNING_ATTEMPTS = 3


def carry_out(
    col: Collection, job: Job, policy: Policy, progress: Progress = no_progress
) -> Outcome:
    """Plan and apply. If the collection changes in between, plan again."""
    for _ in range(PLANNING_ATTEMPTS):
        try:
            return apply(col, job(col, policy, progress), progress)
        except StalePlanError:
            continue
    raise StalePlanError
