"""A text as a source: typed, from a note's field, or from a Markdown block."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ...core.cloze.budget import count_words
from ...core.cloze.chunks import Blanks, Pick
from ...core.cloze.cues import place_in_words
from ...core.cloze.labels import find_labels
from ...core.cloze.patterns import pattern_of
from ...core.cloze.recitations import Recitation, recitations
from ...core.cloze.sentence import Sentence
from ...core.cloze.units import Unit, split_units
from ...core.errors import MAX_NOTES, ClozeError, TooManyNotesError
from ...core.options import AUTO, Options
from ...core.recipe import TYPED, Origin, Recipe, without_mode
from ...core.report import Notice
from ...core.text.canonical import canonical, digest
from ...core.text.markup import Span, text_to_html
from ...core.text.notation import excerpt, plain_text
from ...core.wanted import UNIT_ID_LENGTH
from ...language import Language, detect, named

# A sentence of n characters has some n² / 300 notes in its ladder.
_MODEST = 100
_STRETCH = 200  # units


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
    recited: Recitation | None = field(default=None, compare=False)

    @property
    def is_stanza(self) -> bool:
        return bool(self.recited and self.recited.is_stanza)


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
    # By unit id: what was picked for it from all the texts being added.
    picks: Mapping[str, Sequence[Pick]] = field(default_factory=dict)
    # The code of the language that its stored notes are in. None while it has none.
    language: str | None = None
    # Of a sentence from subtitles: when it starts and ends in the film, in milliseconds.
    spoken: tuple[int, int] | None = None

    @cached_property
    def every_unit(self) -> list[SourceUnit]:
        """Repeats too. They share an id, except in a passage, where their place matters."""
        repeats: Counter[str] = Counter()
        units = []
        for unit, before, recited in self._split():
            spelling = self.spelling(unit.text)
            name = digest(spelling, str(repeats[spelling]), length=UNIT_ID_LENGTH)
            text = self.spellings.get(name, unit.text)
            units.append(SourceUnit(name, text, unit.lead, before, recited))
            repeats[spelling] += self.options.passage
        return units

    @cached_property
    def units(self) -> list[SourceUnit]:
        """Those that get notes in a collection: one of each id."""
        return list({unit.id: unit for unit in self.every_unit}.values())

    @cached_property
    def own_language(self) -> Language:
        return detect(_plain_units(self))

    def recipe(self, unit: SourceUnit, place: float, **chosen: Any) -> Recipe:
        """Without what is `chosen` on reading the sentence, unless that is given."""
        has_cues = self.prompt or self.extra
        cues = [canonical(self.prompt), canonical(self.extra)] if has_cues else []
        if unit.recited:
            cues += place_in_words(unit.recited), str(len(unit.recited.cue))
        return Recipe(
            unit.text,
            without_mode(self.options),
            place,
            unit.lead if self.options.passage else "",
            unit.before,
            unit.recited.after if unit.recited else (),
            cues=digest(*cues) if cues else "",
            is_stanza=unit.is_stanza,
            **chosen,
        )

    def spelling(self, text: str) -> str:
        """The same for the same text, whether it came as plain text or as HTML."""
        return canonical(text if self.options.html else text_to_html(text))

    def apart(self) -> list["TextSource"]:
        """Each unit as a source of its own. The lines of a passage belong together."""
        units = [] if self.options.passage else split_units(self.text, self.options)
        return [replace(self, text=unit.text) for unit in units] or [self]

    def notice(self, text: str, error: ClozeError) -> Notice:
        subject = excerpt(text if self.options.html else text_to_html(text))
        return Notice(", ".join(filter(None, (self.label, subject))), str(error), self.note_id)

    def _split(self) -> Iterator[tuple[Unit, tuple[Unit, ...], Recitation | None]]:
        if pattern_of(self.options).is_passage:
            for unit, recited in recitations(self.text, self.options):
                yield unit, recited.before, recited
            return
        units = split_units(self.text, self.options)
        shown = self.options.context_lines if self.options.passage else 0
        for index, unit in enumerate(units):
            yield unit, tuple(units[max(0, index - shown) : index]), None


class Surroundings:
    """Units that follow one another, each with whether it is HTML."""

    def __init__(self, units: Sequence[tuple[SourceUnit, bool]]) -> None:
        self._units = units

    @property
    def counts(self) -> Counter[str]:
        return self._read[0]

    def labels(self, sentence: Sentence) -> Sequence[Span]:
        """A number is a label if its neighbours count on."""
        found = self._read[1].get(sentence.visible)
        return find_labels([sentence.visible])[0].spans if found is None else found

    @cached_property
    def _read(self) -> tuple[Counter[str], dict[str, Sequence[Span]]]:
        sentences = list(_sentences(self._units))
        lines = [sentence.visible for sentence in sentences]
        labels = zip(lines, find_labels(lines), strict=True)
        return count_words(sentences), {line: found.spans for line, found in labels}


class Knowledge:
    """What the texts at hand tell when taken together. Each part is read when first asked for."""

    def __init__(self, sources: Sequence[TextSource] = ()) -> None:
        self._sources = sources
        self._unread = _budgeted_units(sources)
        self._stretch_of: dict[str, Surroundings] = {}

    def language(self, source: TextSource) -> Language:
        """The one that was chosen, else stored, else detected."""
        if source.options.language != AUTO:
            return named(source.options.language)
        if source.language is not None:
            return named(source.language)
        return self._detected if self._sources else source.own_language

    def around(self, source: TextSource, unit: SourceUnit) -> Surroundings:
        """What the stretch of units that it is in tells a budget. A first page reads only one."""
        for unread in (self._unread, _budgeted_units([source])):
            while unit.id not in self._stretch_of and (stretch := list(islice(unread, _STRETCH))):
                surroundings = Surroundings(stretch)
                for each, _ in stretch:
                    self._stretch_of.setdefault(each.id, surroundings)
        return self._stretch_of[unit.id]

    @cached_property
    def _detected(self) -> Language:
        return detect(text for source in self._sources for text in _plain_units(source))


def _budgeted_units(sources: Iterable[TextSource]) -> Iterator[tuple[SourceUnit, bool]]:
    return ((u, s.options.html) for s in sources if s.options.max_cards for u in s.every_unit)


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
        for sentence in _sentences((unit, source.options.html) for unit in source.every_unit):
            with suppress(ClozeError):
                total += pattern_of(source.options).note_count(sentence, source.options)
            if total > MAX_NOTES:
                raise TooManyNotesError


def _sentences(units: Iterable[tuple[SourceUnit, bool]]) -> Iterator[Sentence]:
    for unit, html in units:
        with suppress(ClozeError):  # reported when its notes are made
            yield Sentence(unit.text, html)


def _plain_units(source: TextSource) -> Iterator[str]:
    return (plain_text(u.text) if source.options.html else u.text for u in source.every_unit)
