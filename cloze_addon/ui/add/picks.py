"""What the user has done in the preview: ticks, blanks made by hand, and words cut anew."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...core.cloze.sentence import Sentence
from ...core.recipe import blanks_of, key_of
from ...core.text.markup import Span
from ...sources.text.source import Choice
from .listing import Listing, Name, Section, Tally
from .word_edits import recut


class Picks:
    """Ticks need no new plan, so they are counted here and join the choices only on Add."""

    def __init__(self) -> None:
        self.listing = Listing()
        self._ticks: dict[Name, bool] = {}
        # By unit. Spans count in one spelling of its text, which is kept with them.
        self._edits: dict[str, tuple[str, Choice]] = {}

    def __bool__(self) -> bool:
        return bool(self._ticks or self._edits)

    def is_ticked(self, name: Name) -> bool:
        return self._ticks.get(name, name not in self.listing.warned)

    def tick(self, unit: str, keys: Iterable[str], is_ticked: bool) -> None:
        self._ticks |= {(unit, key): is_ticked for key in keys}

    def unticked(self) -> set[Name]:
        by_hand = (name for name, is_ticked in self._ticks.items() if not is_ticked)
        listed = {name for name in by_hand if any(self.listing.rows_named(name))}
        return self.listing.warned - self._ticks.keys() | listed

    def totals(self) -> Tally:
        """Counts only what the user changed, since thousands of notes may start unticked."""
        tally = replace(self.listing.ticked)
        for name, is_ticked in self._ticks.items():
            if is_ticked == (name in self.listing.warned):
                tally.count(self.listing.rows_named(name), 1 if is_ticked else -1)
        return tally

    def choices(self, is_current: Callable[[str], bool]) -> dict[str, Choice]:
        """`is_current` tells whether a sentence is still spelled as it was."""
        return {unit: choice for unit, (text, choice) in self._edits.items() if is_current(text)}

    def sentence(self, section: Section) -> Sentence:
        """With the user's latest words, which the listing may not have yet."""
        recipe = section.recipe
        return replace(recipe, words=self._choice(section).words or recipe.words).sentence()

    def by_hand(self, section: Section) -> list[str]:
        return [key_of(blanks) for blanks in self._choice(section).added]

    def lone_blanks(self, section: Section) -> list[Span]:
        """The blanks that have a ticked note to themselves, shortest first."""
        keys = (
            k for k in (*section.rows, *self.by_hand(section)) if self.is_ticked((section.unit, k))
        )
        spans = [blanks[0] for blanks in map(blanks_of, keys) if len(blanks) == 1]
        return sorted(spans, key=lambda span: span[1] - span[0])

    def toggle_blank(self, section: Section, span: Span, *, is_click: bool) -> bool:
        """Make or remove the note that hides just this. Returns whether to plan again.

        A click on a word inside a longer blank removes that blank.
        """
        by_hand = self.by_hand(section)
        if is_click and key_of((span,)) not in (*section.rows, *by_hand):
            around = (b for b in self.lone_blanks(section) if b[0] <= span[0] and span[1] <= b[1])
            span = next(around, span)
        key, choice = key_of((span,)), self._choice(section)
        name = section.unit, key
        if key in by_hand and self.is_ticked(name):
            added = tuple(blanks for blanks in choice.added if blanks != (span,))
            for same in self.listing.by_unit[section.unit]:
                same.rows.pop(key, None)  # the new plan may be a while
        elif key in by_hand or key in section.rows:
            self._ticks[name] = not self.is_ticked(name)
            return False
        else:
            added = (*choice.added, (span,))
            self._ticks.pop(name, None)
        self._choose(section, replace(choice, added=added))
        return True

    def recut(self, section: Section, at: int) -> None:
        words = recut(self.sentence(section), at)
        self._choose(section, replace(self._choice(section), words=words))

    def _choice(self, section: Section) -> Choice:
        text, choice = self._edits.get(section.unit, ("", Choice()))
        return choice if text == section.recipe.text else Choice()

    def _choose(self, section: Section, choice: Choice) -> None:
        self._edits[section.unit] = section.recipe.text, choice
