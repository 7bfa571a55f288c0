"""A unit as it was stored, seen from the unit that it has become. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ....core.cloze.patterns import Layout, all_layouts, card_count, exceeds_budget
from ....core.cloze.sentence import Sentence
from ....core.errors import ClozeError
from ....core.options import Pattern
from ....core.text.alignment import Alignment
from ....core.text.markup import Span
from ....core.text.words import trim
from ....store.stored import GeneratedNote
from ..recipe import Recipe, blanks_of
from .slots import fill_slots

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
        if not self._alignment:
            return span
        place = self._alignment.follow(span)
        return place and self._completed(span, place)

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

    @property
    def was_cut_by_splitter(self) -> bool:
        """As opposed to by the user, or by a splitter that would cut otherwise today."""
        return self._old.spans == replace(self.recipe, words=None).sentence().spans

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

    def lacked_target(self, target: str) -> bool:
        """Whether it did without this target too, and so has only blanks made by hand."""
        options = self.recipe.options
        return options.pattern is Pattern.TARGET and options.target == target and not self._slots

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

    def _completed(self, span: Span, place: Span) -> Span:
        """A changed word takes in the new letters that end it: 行きます becomes 行きません."""
        assert self._alignment
        start, end = place
        if self._old.visible[span[1] - 1] != self._new.visible[end - 1]:
            word_end = next((last for first, last in self._new.spans if first < end <= last), end)
            while end < word_end and self._alignment.is_inserted(end):
                end += 1
        return start, end

    @staticmethod
    def _is_edge(at: int, start: int, end: int, taken: set[int]) -> bool:
        return (at > start and at - 1 not in taken) != (at < end and at not in taken)
