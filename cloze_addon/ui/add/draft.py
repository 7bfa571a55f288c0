from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...core.options import Options
from ...sources.text.adding import plan_typed
from ...sources.text.preview.counting import Choices
from ...sources.text.preview.draft import Editing
from ...sources.text.source import TextSource
from ...sync.plan import Job

__all__ = ["Choices", "Draft", "typed_job"]


class Draft(Editing):
    def __init__(self, job: Callable[[Choices], Job]) -> None:
        super().__init__(job, Options(title="none"))


def typed_job(sources: Sequence[TextSource], deck: str, choices: Choices) -> Job:
    return partial(plan_typed, texts=[replace(s, choices=choices) for s in sources], deck=deck)
