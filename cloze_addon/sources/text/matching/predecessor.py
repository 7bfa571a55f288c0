"""A unit as it was stored, seen from the unit that it has become. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ....core.cloze.chunks import Arrangement, Blanks, Chunk, Setting
from ....core.cloze.patterns import exceeds_budget, pattern_of
from ....core.cloze.sentence import Sentence
from ....core.errors import ClozeError
from ....core.text.alignment import Alignment
from ....core.text.markup import Span
from ....core.text.words import trim
from ....language import named
from ....store.stored import GeneratedNote

_WORDS_A_CARD = 3


def arrangement_of(note: GeneratedNote) -> Arrangement:
    return Arrangement.from_key(note.state.size, note.state.key)


class Predecessor:
    """The stored notes of one unit, and the `sentence` that they are to be anchored in."""

    def __init__(self, notes: Sequence[GeneratedNote], sentence: Sentence) -> None:
        self.notes = notes
        latest = max(notes, key=lambda note: note.state.shared.revision)
        self.recipe = latest.state.shared.recipe
        self.pattern = pattern_of(self.recipe.options)
        self._old = self.recipe.sentence()
        self._new = sentence

    def follow(self, span: Span) -> Span | None:
        if not self._alignment:
            return span
        place = self._alignment.follow(span)
        return place and self._completed(span, place)

    def anchor(self, arrangement: Arrangement) -> Arrangement:
        """With those of its blanks that survive."""
        if not self._alignment:
            return arrangement
        places: dict[Span, Span] = {}
        reached = 0
        followed = ((place, old) for old in arrangement.blanks if (place := self.follow(old)))
        for place, old in sorted(followed):
            if place[0] >= reached:
                places[old], reached = place, place[1]
        chunks = (sorted(filter(None, map(places.get, c.parts))) for c in arrangement.chunks)
        return Arrangement(arrangement.size, tuple(sorted(Chunk(tuple(c)) for c in chunks if c)))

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

    def deleted(self) -> list[Arrangement]:
        """The notes that it asked for and does not have, which the user deleted or unticked."""
        if self.is_budgeted or not self.pattern.has_sizes:
            return []
        (filled,) = hand_out(self._asked, [arrangement_of(note) for note in self.notes])
        return [each for each in self._asked if each not in filled]

    def missing_cards(self) -> int:
        """Under a budget, how many of its cards the user deleted."""
        if not self.is_budgeted:
            return 0
        present = sum(arrangement_of(note).card_count(note.mode) for note in self.notes)
        return max(0, self._cards_given - present)

    def cards_due(self) -> int:
        """As many as its budget gave, so that a correction adds none, and more for new words."""
        return (
            self._cards_given + max(0, self._new.word_count - self._old.word_count) // _WORDS_A_CARD
        )

    def old_words(self) -> list[Span]:
        """Where the words that it had now stand."""
        return list(filter(None, map(self.follow, self._old.spans)))

    def is_own_choice(self, note: GeneratedNote) -> bool:
        """Whether no tiling gives it: it was made by hand, or kept through an earlier edit."""
        return self.pattern.has_sizes and arrangement_of(note) not in self._asked

    def lacked_target(self, target: str) -> bool:
        """Whether it did without this target too, and so has only blanks made by hand."""
        return (
            self.pattern.takes_target and self.recipe.options.target == target and not self._asked
        )

    @cached_property
    def is_budgeted(self) -> bool:
        options = self.recipe.options
        if self.recipe.budgeted or not (options.max_cards and self.pattern.has_sizes):
            return bool(self.recipe.budgeted)
        return exceeds_budget(self._asked, replace(options, mode=self.notes[0].mode))

    @property
    def _cards_given(self) -> int:
        return self.recipe.budgeted or self.recipe.options.max_cards or 0

    @cached_property
    def _asked(self) -> list[Arrangement]:
        setting = Setting(named(self.recipe.language))
        try:
            return list(self.pattern.arrangements(self._old, self.recipe.options, setting))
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


def hand_out(
    asked: Sequence[Arrangement], *ranks: Sequence[Arrangement]
) -> list[list[Arrangement | None]]:
    """For each claimant in `ranks`, which of the arrangements `asked` for it stands for.

    Equal blanks come first. Then, rank by rank, claimants get those of their size that are most
    like them.
    """
    free = {each.blanks: each for each in asked}
    given = [[free.pop(claimant.blanks, None) for claimant in rank] for rank in ranks]
    for rank, results in zip(ranks, given, strict=True):
        bids = [
            (_likeness(claimant.blanks, each.blanks), index, each)
            for index, claimant in enumerate(rank)
            if results[index] is None
            for each in free.values()
            if each.size == claimant.size
        ]
        for likeness, index, each in sorted(bids, key=lambda bid: -bid[0]):
            if likeness and results[index] is None and each.blanks in free:
                results[index] = free.pop(each.blanks)
    return given


def _likeness(ours: Blanks, theirs: Blanks) -> float:
    return sum(
        ((min(end, other_end) - max(start, other)) / (max(end, other_end) - min(start, other))) ** 2
        for start, end in ours
        for other, other_end in theirs
        if start < other_end and other < end
    )
