"""The notes that one unit of a text asks for."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from ...core.cloze.answers import hides_everything
from ...core.cloze.budget import best_chunks
from ...core.cloze.chunks import Arrangement
from ...core.cloze.marked import MarkedText, render_marked
from ...core.cloze.patterns import exceeds_budget, pattern_of
from ...core.cloze.sentence import Sentence, are_in_order
from ...core.cloze.writer import inert_html
from ...core.errors import NoBlankError, NothingToHideError, OptionError
from ...core.options import Mode, Options
from ...core.recipe import MARKED_KEY, Recipe
from ...core.text.markup import FORMULA, Span, text_to_html
from ...core.text.notation import plain_text
from ...core.wanted import (
    AUDIO,
    BACK_EXTRA,
    CLOZE,
    CONTEXT,
    CUES,
    PROMPT,
    TEXT,
    TITLE,
    TYPE_IN,
    WantedNote,
)
from ...language.unspaced import has_unspaced
from .source import Choice, SourceUnit, TextSource

HIDES_EVERYTHING = "The card hides the whole sentence, and has no prompt to go by."
_NO_CHOICE = Choice()


class UnitNotes:
    """`words` are boundaries to keep from an earlier version; the user's own come first."""

    def __init__(
        self,
        source: TextSource,
        unit: SourceUnit,
        *,
        place: float = 0,
        words: Sequence[Span] | None = None,
        for_card: bool = True,
    ) -> None:
        self.source = source
        self.unit = unit
        self.options = source.options
        self.pattern = pattern_of(source.options)
        self.choice = source.choices.get(unit.id, _NO_CHOICE)
        self._words = self.choice.words or words
        self._place = place
        self._for_card = for_card

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.unit.text, self.options.html, self._for_card, self._words)

    def fresh(self, frequencies: Callable[[], Counter[str]]) -> list[WantedNote]:
        """Its notes when none exist yet."""
        if not self.pattern.reads_marks:
            notes = [self.note(each, self.options.mode) for each in self.chosen(frequencies)]
        else:
            note = self.marked_note(self.marked(self.options), self.options.mode)
            notes = [] if MARKED_KEY in self.choice.dropped else [note]
        self.pace(notes)
        return notes

    def chosen(self, frequencies: Callable[[], Counter[str]]) -> list[Arrangement]:
        """What `fresh` writes, which is enough to count by. Marked text has to be written."""
        chosen = self.arrangements()
        if exceeds_budget(chosen, self.options):
            chosen = self.best(chosen, self.options.max_cards or 0, frequencies)
        if self.choice.added:
            chosen = sorted({each.blanks: each for each in (*self.by_hand(), *chosen)}.values())
        return list(filter(self.is_ticked, chosen))

    def cards(self, arrangement: Arrangement) -> list[list[Span]]:
        """The blanks of each card of its note."""
        cards: dict[int, list[Span]] = {}
        numbers = self.numbers(arrangement, self.options.mode)
        for number, blank in zip(numbers, arrangement.blanks, strict=True):
            cards.setdefault(number, []).append(blank)
        return list(cards.values())

    def arrangements(self) -> list[Arrangement]:
        """All that the pattern asks for, before any budget."""
        try:
            return self.pattern.arrangements(self.sentence, self.options)
        except NothingToHideError:
            if self.choice.added:
                return []
            raise

    def best(
        self,
        arrangements: Sequence[Arrangement],
        count: int,
        frequencies: Callable[[], Counter[str]],
        taken: Sequence[Span] = (),
    ) -> list[Arrangement]:
        """Their best chunks, one to a note, so that each is one card in either mode."""
        if count <= 0:
            return []
        spans = self.sentence.spans
        index_at = {start: index for index, (start, _) in enumerate(spans)}
        front = " ".join(self._cues[name] for name in CUES).strip()
        best = best_chunks(
            self.sentence,
            [(index_at[start], each.size) for each in arrangements for start, _ in each.blanks],
            count,
            frequencies=frequencies(),
            taken=taken,
            also_shown=front and plain_text(front),
        )
        return [Arrangement.of(n, [(spans[at][0], spans[at + n - 1][1])]) for at, n in best]

    def by_hand(self) -> list[Arrangement]:
        made = []
        for blanks in dict.fromkeys(self.choice.added):
            if not are_in_order(blanks, len(self.sentence.visible)):
                raise OptionError("A blank made by hand does not fit the sentence.")
            made.append(Arrangement.of(len(self.sentence.words_in(blanks[0])), blanks))
        return made

    def is_ticked(self, arrangement: Arrangement) -> bool:
        return not self.choice.dropped or arrangement.key not in self.choice.dropped

    def numbers(self, arrangement: Arrangement, mode: Mode) -> Sequence[int]:
        return self.pattern.numbers(self.sentence, arrangement, mode)

    def marked(self, options: Options) -> MarkedText:
        marked = render_marked(self.unit.text, options, for_card=self._for_card)
        if not marked.numbers:
            raise NoBlankError
        return marked

    def marked_note(self, marked: MarkedText, mode: Mode) -> WantedNote:
        fields = {**self._cues, TEXT: marked.html, AUDIO: marked.sounds}
        if any(sign in marked.html for sign in ("\\(", "\\[", "[$", "<ruby")):
            fields[TYPE_IN] = ""
        return self._wanted(MARKED_KEY, fields, mode, size=1, may_hide_all=True)

    def note(self, arrangement: Arrangement, mode: Mode, numbers: Sequence[int] = ()) -> WantedNote:
        sentence, blanks = self.sentence, arrangement.blanks
        numbers = numbers or self.numbers(arrangement, mode)
        text = arrangement.cloze_text(sentence, numbers, self.options.hint)
        fields = {**self._cues, TEXT: text, AUDIO: sentence.sounds}
        if self.options.type_in and not all(map(self._can_be_typed, blanks)):
            fields[TYPE_IN] = ""
        may_hide_all = (
            numbers[0] == numbers[-1]
            and blanks[0][0] <= sentence.spans[0][0]
            and blanks[-1][1] >= sentence.spans[-1][1]
        )
        return self._wanted(
            arrangement.key, fields, mode, size=arrangement.size, may_hide_all=may_hide_all
        )

    def pace(self, notes: Sequence[WantedNote], smallest: int | None = None) -> None:
        """Rank notes, which are in order of size, and hold back those above the smallest."""
        for size, rung in groupby(notes, lambda note: note.size):
            smallest = smallest or size
            same_size = list(rung)
            for index, note in enumerate(same_size):
                note.held = self.options.stepwise and size > smallest
                if not self.options.passage:
                    # Spreading each rung from 0 to 1 interleaves sentences of any length.
                    note.rank = size, index / len(same_size)

    def _wanted(
        self, key: str, fields: dict[str, str], mode: Mode, *, size: int, may_hide_all: bool
    ) -> WantedNote:
        note = WantedNote(
            CLOZE, self.unit.id, key, fields, self._recipe, self.source.tags, mode, size
        )
        if may_hide_all and not has_cue(fields) and hides_everything(fields[TEXT]):
            note.warning = HIDES_EVERYTHING
        return note

    def _can_be_typed(self, blank: Span) -> bool:
        """Anki would expect a formula's source, or a word run together with its reading."""
        start, end = blank
        return FORMULA not in self.sentence.visible[start:end] and not any(
            first < end and start < last for first, last in self.sentence.markup.atoms
        )

    @cached_property
    def _recipe(self) -> Recipe:
        recipe = self.source.recipe(self.unit, self._place)
        if not self.pattern.reads_marks and (self._words or has_unspaced(self.sentence.visible)):
            recipe = replace(recipe, words=self.sentence.spans)
        return recipe

    @cached_property
    def _cues(self) -> dict[str, str]:
        return {
            PROMPT: inert_html(self.source.prompt, html=True),
            BACK_EXTRA: inert_html(self.source.extra, html=True),
            TITLE: inert_html(text_to_html(self.options.title), html=True),
            CONTEXT: "<br>".join(self._context_line(unit.text) for unit in self.unit.before),
            TYPE_IN: "y" if self.options.type_in else "",
        }

    def _context_line(self, text: str) -> str:
        if self.pattern.reads_marks:
            return inert_html(render_marked(text, self.options).html, html=True, keep_sounds=False)
        return inert_html(text, html=self.options.html, keep_sounds=False)


def has_cue(fields: dict[str, str]) -> bool:
    return any(fields.get(name) for name in CUES)
