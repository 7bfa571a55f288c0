"""A unit as it was stored, seen from the unit that it has become. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..core.alignment import Alignment
from ..core.errors import ClozeError
from ..core.markup import Span
from ..core.options import Pattern
from ..core.patterns import Layout, all_layouts, card_count, exceeds_budget
from ..core.sentence import Sentence
from ..core.words import trim
from ..sources.recipe import Recipe, blanks_of
from .slots import fill_slots
from .stored import GeneratedNote

ONE_NOTE_PATTERNS = (Pattern.MARKED, Pattern.TARGET)


def layout_of(note: GeneratedNote) -> Layout:
    return Layout(note.state.size, blanks_of(note.state.key))


class Predecessor:
    """The stored notes of one unit, and the `sentence` that they are to be anchored in."""

    def __init__(self, notes: Sequence[GeneratedNote], sentence: Sentence) -> None:
        self.notes = notes
        latest = max(notes, key=lambda note: note.state.shared.revision)
        self.recipe = Recipe.from_json(latest.state.shared.recipe)
        self._old = self.recipe.sentence()
        self._new = sentence

    def follow(self, span: Span) -> Span | None:
        return self._alignment.follow(span) if self._alignment else span

    def anchor(self, layout: Layout) -> Layout:
        """With those of its blanks that survive."""
        return Layout(layout.size, tuple(sorted(filter(None, map(self.follow, layout.blanks)))))

    def words(self) -> Sequence[Span] | None:
        """The stored word boundaries, with the splitter's only where the text is new."""
        if self.recipe.words is None or not self._alignment:
            return self.recipe.words
        words = list(filter(None, map(self.follow, self.recipe.words)))
        taken = {at for start, end in words for at in range(start, end)}
        for start, end in self._new.spans:
            edges = [at for at in range(start, end + 1) if self._is_edge(at, start, end, taken)]
            pieces = zip(edges[::2], edges[1::2], strict=True)
            words += filter(None, (trim(self._new.visible, *piece) for piece in pieces))
        return sorted(words)

    def deleted(self) -> list[Layout]:
        """The notes that it asked for and does not have, which the user deleted or unticked."""
        if self.is_budgeted or self.recipe.options.pattern in ONE_NOTE_PATTERNS:
            return []
        (filled,) = fill_slots(self._slots, [layout_of(note) for note in self.notes])
        return [slot for slot in self._slots if slot not in filled]

    def missing_cards(self) -> int:
        """Under a budget, how many of its cards the user deleted."""
        if not self.is_budgeted:
            return 0
        present = sum(card_count([layout_of(note)], note.mode) for note in self.notes)
        return max(0, (self.recipe.options.max_cards or 0) - present)

    def is_own_choice(self, note: GeneratedNote) -> bool:
        """Whether no tiling gives it: it was made by hand, or kept through an earlier edit."""
        pattern = self.recipe.options.pattern
        return pattern not in ONE_NOTE_PATTERNS and layout_of(note) not in self._slots

    @cached_property
    def is_budgeted(self) -> bool:
        return exceeds_budget(self._slots, replace(self.recipe.options, mode=self.notes[0].mode))

    @cached_property
    def _slots(self) -> list[Layout]:
        if self.recipe.options.pattern is Pattern.MARKED:
            return []
        try:
            return all_layouts(self._old, self.recipe.options)
        except ClozeError:
            return []

    @cached_property
    def _alignment(self) -> Alignment | None:
        old, new = self._old.markup, self._new.markup
        return None if (old.text, old.formulas) == (new.text, new.formulas) else Alignment(old, new)

    @staticmethod
    def _is_edge(at: int, start: int, end: int, taken: set[int]) -> bool:
        return (at > start and at - 1 not in taken) != (at < end and at not in taken)
