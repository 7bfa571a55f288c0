"""Records on a group's notes what its source was like at this write. Pure."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.wanted import WantedNote
from ..store.notetypes import STATE_FIELD
from ..store.state import Shared
from ..store.stored import GeneratedNote, newest
from .plan import Group, Update

# A long roster on every note would grow with the square of the text.
_SHORT_ROSTER = 300
_CARRIERS_APART = 32


class Revision:
    def __init__(self, group: Group, *, is_complete: bool) -> None:
        self.group = group
        # False while conflicts are open: then the source must be read again next time.
        self.is_complete = is_complete
        # Whether a note that was there before is written, and so outlives the new ones.
        self.is_witnessed = False
        stored = group.stored
        self._number = newest(stored).revision + 1 if stored else 0
        self._written = 0
        self._last: Shared | None = None

    def shared_for(self, wanted: WantedNote) -> Shared:
        """For a note that is about to be written."""
        roster = self.group.roster
        if len(roster) > _SHORT_ROSTER and self._written % _CARRIERS_APART:
            roster = ""
        self._written += 1
        last = self._last
        if not (
            last
            and last.recipe is wanted.recipe
            and (last.tags, last.roster) == (wanted.tags, roster)
        ):
            origin = self.group.origin
            last = Shared(origin, wanted.recipe, wanted.tags, self._number, self._stamp, roster)
            self._last = last
        return last

    def record_on(self, staying: Sequence[GeneratedNote], busy: Sequence[Update]) -> Update | None:
        """When the source changed but no stored note did, one of them still has to remember it."""
        if self.is_witnessed or not staying or not self.is_complete or self.group.stamp is None:
            return None
        latest, roster = newest(staying), self.group.roster
        has_stamp = self._written or latest.stamp == self._stamp
        if has_stamp and (not roster or latest.roster == roster):
            return None
        taken = {update.stored for update in busy[-len(staying) :]}
        note = next((note for note in staying if note not in taken), None)
        if note is None:
            return None
        shared = replace(note.state.shared, revision=self._number, stamp=self._stamp, roster=roster)
        return Update(note, {STATE_FIELD: note.state._replace(shared=shared).encode()}, note.tags)

    @property
    def _stamp(self) -> str:
        return (self.group.stamp or "") if self.is_complete else ""
