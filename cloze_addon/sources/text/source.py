"""A text as a source: typed, from a note's field, or from a Markdown block."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...core.cloze.budget import count_words
from ...core.cloze.chunks import Blanks
from ...core.cloze.patterns import pattern_of
from ...core.cloze.sentence import Sentence
from ...core.cloze.units import Unit, split_units
from ...core.errors import MAX_NOTES, ClozeError, TooManyNotesError
from ...core.options import Options
from ...core.recipe import TYPED, Origin, Recipe, without_mode
from ...core.report import Notice
from ...core.text.canonical import canonical, digest
from ...core.text.markup import Span, text_to_html
from ...core.text.notation import excerpt
from ...core.wanted import UNIT_ID_LENGTH

# A sentence of n characters has some n² / 300 notes in its ladder.
_MODEST = 100


@dataclass(frozen=True, slots=True)
class Choice:
    """What the user did to one unit in the preview."""

    words: tuple[Span, ...] | None = None
    added: tuple[Blanks, ...] = ()
    # The keys of unticked notes.
    dropped: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class SourceUnit:
    id: str
    text: str
    lead: str
    # In a passage, the units shown before it.
    before: tuple[Unit, ...]


@dataclass(frozen=True)
class TextSource:
    text: str
    options: Options
    origin: Origin = TYPED
    # Field HTML, for the front and for the back.
    prompt: str = ""
    extra: str = ""
    tags: tuple[str, ...] = ()
    # Where it is from, for reports: "line 12".
    label: str = ""
    note_id: int | None = None
    choices: Mapping[str, Choice] = field(default_factory=dict)
    # By unit id: the text as stored notes spell it, so that their blanks and ours count alike.
    spellings: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def every_unit(self) -> list[SourceUnit]:
        """Repeats too. They share an id, except in a passage, where their place matters."""
        units = split_units(self.text, self.options)
        shown = self.options.context_lines if self.options.passage else 0
        repeats: Counter[str] = Counter()
        named = []
        for index, unit in enumerate(units):
            spelling = self.spelling(unit.text)
            name = digest(spelling, str(repeats[spelling]), length=UNIT_ID_LENGTH)
            before = tuple(units[max(0, index - shown) : index])
            named.append(SourceUnit(name, self.spellings.get(name, unit.text), unit.lead, before))
            repeats[spelling] += self.options.passage
        return named

    @cached_property
    def units(self) -> list[SourceUnit]:
        """Those that get notes in a collection: one of each id."""
        return list({unit.id: unit for unit in self.every_unit}.values())

    def recipe(self, unit: SourceUnit, place: float) -> Recipe:
        has_cues = self.prompt or self.extra
        cues = digest(canonical(self.prompt), canonical(self.extra)) if has_cues else ""
        lead = unit.lead if self.options.passage else ""
        return Recipe(unit.text, without_mode(self.options), place, lead, unit.before, cues=cues)

    def spelling(self, text: str) -> str:
        """The same for the same text, whether it came as plain text or as HTML."""
        return canonical(text if self.options.html else text_to_html(text))

    def apart(self) -> list["TextSource"]:
        """Each unit as a source of its own. The lines of a passage belong together."""
        units = split_units(self.text, self.options)
        if self.options.passage or not units:
            return [self]
        return [replace(self, text=unit.text) for unit in units]

    def notice(self, text: str, error: ClozeError) -> Notice:
        subject = excerpt(text if self.options.html else text_to_html(text))
        return Notice(", ".join(filter(None, (self.label, subject))), str(error), self.note_id)


def word_frequencies(sources: Iterable[TextSource]) -> Counter[str]:
    """The counts that a budget ranks words by. Sources without a budget are not read."""
    budgeted = (source for source in sources if source.options.max_cards)
    return count_words(sentence for source in budgeted for sentence in _sentences(source))


def refuse_a_flood(sources: Sequence[TextSource]) -> None:
    """Counting notes is ten times faster than making them, and is skipped for modest input."""
    tiled = [
        source
        for source in sources
        if pattern_of(source.options).has_sizes and not source.options.max_cards
    ]
    if sum(len(unit.text) ** 2 for s in tiled for unit in s.every_unit) < _MODEST * MAX_NOTES:
        return
    total = 0
    for source in tiled:
        for sentence in _sentences(source):
            with suppress(ClozeError):
                total += pattern_of(source.options).note_count(sentence, source.options)
            if total > MAX_NOTES:
                raise TooManyNotesError


def _sentences(source: TextSource) -> Iterator[Sentence]:
    for unit in source.every_unit:
        with suppress(ClozeError):  # reported when its notes are made
            yield Sentence(unit.text, source.options.html)
