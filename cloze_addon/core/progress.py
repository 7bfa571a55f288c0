"""How long work tells its caller where it is."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

# Called with the steps done and the steps in all. It stops the work by raising CancelledError.
Progress = Callable[[int, int], None]

Item = TypeVar("Item")


def no_progress(done: int, total: int) -> None:
    """For callers that neither show progress nor cancel."""


def tracked(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(done, len(items))
        yield item
