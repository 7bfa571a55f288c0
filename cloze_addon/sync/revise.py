"""Sets a text against the notes that were made from an earlier version of it. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..core.errors import ClozeError, NothingToHideError, NoWordsError
from ..core.options import Pattern
from ..sources.recipe import Recipe
from ..sources.text import SourceUnit, TextSource
from ..sources.unit_notes import UnitNotes
from ..sources.wanted import CLOZE, Notice
from .lineage import NO_HEIR, assign_places, by_unit, inherit, place_of
from .plan import Match
from .predecessor import Predecessor, layout_of
from .retile import Circumstances, Heir, match_single, retile
from .stored import ORPHAN_TAG, GeneratedNote, known_units


@dataclass(slots=True)
class Revised:
    matches: list[Match] = field(default_factory=list)
    untouched: list[GeneratedNote] = field(default_factory=list)
    # The units that gave no notes, and why.
    failures: list[tuple[Notice, ClozeError]] = field(default_factory=list)
    roster: str = ""


def revise(
    source: TextSource, stored: Sequence[GeneratedNote], circumstances: Circumstances
) -> Revised:
    """`stored` are cloze notes without twins. With none, this gives the notes of a new text."""
    assert all(note.note_type.kind == CLOZE for note in stored)
    return _Reviser(source, stored, circumstances).run()


class _Reviser:
    def __init__(
        self, source: TextSource, stored: Sequence[GeneratedNote], circumstances: Circumstances
    ) -> None:
        if stored and (mode := circumstances.mode or stored[0].mode) is not source.options.mode:
            source = replace(source, options=replace(source.options, mode=mode))
        self._source = source
        self._stored = stored
        self._circumstances = circumstances
        self._result = Revised()
        self._by_unit = by_unit(stored)

    def run(self) -> Revised:
        source, result, units = self._source, self._result, self._source.units
        if not units:
            result.failures.append((source.notice("", NoWordsError()), NoWordsError()))
        inherited = inherit(self._stored, units, source.options)
        previous = [place_of(notes[0]) if (notes := inherited[u.id]) else None for u in units]
        places = assign_places(previous) if units[1:] else [previous[0] or 0 if units else 0]
        known = () if self._circumstances.restore else known_units(self._stored)
        listed, blankless = [], []
        for unit, place in zip(units, places, strict=False):
            notes = inherited[unit.id]
            try:
                if notes or unit.id not in known:
                    self._revise_unit(unit, place, notes)
                listed.append(unit.id)
            except (NothingToHideError, NoWordsError) as error:
                result.failures.append((source.notice(unit.text, error), error))
                blankless += notes
            except ClozeError as error:
                result.failures.append((source.notice(unit.text, error), error))
                result.untouched += notes
        # A source that gives nothing at all is more likely broken than meant to be empty.
        if result.matches or result.untouched:
            result.matches += (Match(None, note) for note in (*inherited[NO_HEIR], *blankless))
        else:
            result.untouched = list(self._stored)
        if units[1:] or known:
            result.roster = "".join(listed)
        return result

    def _revise_unit(self, unit: SourceUnit, place: float, notes: Sequence[GeneratedNote]) -> None:
        source, circumstances = self._source, self._circumstances
        if notes and self._is_current(unit, place, notes):
            self._result.untouched += notes
            return
        maker = UnitNotes(source, unit, place=place)
        if not notes:
            self._result.matches += map(Match, maker.fresh(circumstances.frequencies))
            return
        if source.options.pattern is Pattern.MARKED:
            self._result.matches += match_single(maker, notes, circumstances)
            return
        names = dict.fromkeys(note.state.unit for note in notes)
        earlier = {name: Predecessor(self._by_unit[name], maker.sentence) for name in names}
        # Notes that a conflict left behind say nothing about what the unit had since.
        current = [earlier[unit.id]] if unit.id in earlier else list(earlier.values())
        if words := current[0].words():
            maker = UnitNotes(source, unit, place=place, words=words)
        heirs = [
            Heir(note, earlier[note.state.unit], earlier[note.state.unit].anchor(layout_of(note)))
            for note in notes
        ]
        self._result.matches += retile(maker, heirs, current, circumstances)

    def _is_current(self, unit: SourceUnit, place: float, notes: Sequence[GeneratedNote]) -> bool:
        """Decided without reading the sentence, which is what makes an idle sync fast."""
        source, circumstances = self._source, self._circumstances
        if circumstances.restore or unit.id in source.choices:
            return False
        recipe = Recipe.of(source, unit, place).to_json()
        for shared in {id(note.state.shared): note.state.shared for note in notes}.values():
            # The unit's id stands for its text, and the boundaries follow from that.
            old = {**shared.recipe, "text": unit.text, "words": None}
            if (old, shared.origin, shared.tags) != (
                {**recipe, "words": None},
                source.origin,
                source.tags,
            ):
                return False
        mode = circumstances.mode
        return not any(
            note.state.unit != unit.id
            or note.has_tag(ORPHAN_TAG)
            or (mode and note.mode is not mode)
            for note in notes
        )
