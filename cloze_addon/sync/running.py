"""Runs an action with nobody there to ask."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from anki.collection import Collection

from ..core.progress import Progress, no_progress
from ..store.errors import StalePlanError
from .executor import Outcome, apply
from .plan import Policy
from .planning import Job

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


@contextmanager
def collector_paused() -> Iterator[None]:
    """As it always is in Anki. Walking a large plan again and again takes a sixth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
