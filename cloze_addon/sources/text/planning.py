"""Gives texts to a planning, each matched with the notes that are stored for it."""

from collections.abc import Sequence

from ...core.errors import ClozeError
from ...core.options import Mode
from ...store.stored import GeneratedNote
from ...sync.plan import Group
from ...sync.planning import Planning, Studied
from .matching.filling import Circumstances
from .matching.revise import revise
from .source import Knowledge, TextSource


class Texts:
    """`sources` are the texts at hand. Their language is told from all of them together."""

    def __init__(self, planning: Planning, sources: Sequence[TextSource] = ()) -> None:
        self.planning = planning
        # Why texts were skipped, for callers that refuse when nothing came of them.
        self.errors: list[ClozeError] = []
        self._knowledge = Knowledge(sources, planning.progress)

    def add(
        self,
        group: Group,
        source: TextSource,
        stored: Sequence[GeneratedNote] = (),
        *,
        mode: Mode | None = None,
        restore: bool = False,
    ) -> None:
        """Fill `group` with the notes of a text, matched with those stored for it, and add it."""
        planning = self.planning
        kept = planning.set_twins_aside(group, stored)
        circumstances = Circumstances(Studied(planning, stored), self._knowledge, mode, restore)
        revised = revise(source, kept, circumstances)
        group.matches += revised.matches
        group.untouched += revised.untouched
        group.roster = revised.roster
        for notice, error in revised.failures:
            planning.skipped.append(notice)
            self.errors.append(error)
        planning.add(group)
