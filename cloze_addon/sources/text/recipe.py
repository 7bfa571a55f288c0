"""What a cloze note stores about its sentence, so that it can be made again."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...core.cloze.patterns import Blanks
from ...core.cloze.sentence import Sentence
from ...core.cloze.units import Unit
from ...core.options import Mode, Options
from ...core.text.canonical import canonical, digest
from ...core.text.markup import Span
from ...core.wanted import Json
from .source import SourceUnit, TextSource

MARKED_KEY = "marked"


@dataclass(frozen=True, slots=True)
class Recipe:
    text: str
    # The mode is not among them: it belongs to each note.
    options: Options
    # Sorts the units of a group. Fractions let a line be inserted without writing the others.
    place: float = 0
    lead: str = ""
    before: tuple[Unit, ...] = ()
    # The word boundaries, when a splitter or the user set them.
    words: tuple[Span, ...] | None = None
    # A digest of the prompt and the extra text.
    cues: str = ""

    @classmethod
    def of(cls, source: TextSource, unit: SourceUnit, place: float) -> Self:
        has_cues = source.prompt or source.extra
        cues = digest(canonical(source.prompt), canonical(source.extra)) if has_cues else ""
        lead = unit.lead if source.options.passage else ""
        options = without_mode(source.options)
        return cls(unit.text, options, place, lead, unit.before, cues=cues)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        words = stored.get("words")
        return cls(
            stored["text"],
            Options.from_mapping(stored["options"]) if "options" in stored else _DEFAULTS,
            stored.get("place", 0),
            stored.get("lead", ""),
            tuple(Unit(text, lead) for lead, text in stored.get("before", ())),
            blanks_of(words) if words else None,
            stored.get("cues", ""),
        )

    def to_json(self) -> Json:
        values: dict[str, Any] = {
            "options": self.options.to_mapping(),
            "place": self.place,
            "lead": self.lead,
            "before": [[unit.lead, unit.text] for unit in self.before],
            "words": self.words and key_of(self.words),
            "cues": self.cues,
        }
        return {"text": self.text} | {name: value for name, value in values.items() if value}

    def sentence(self, *, for_card: bool = True) -> Sentence:
        return Sentence(self.text, self.options.html, for_card, self.words)


_DEFAULTS = Options()


def without_mode(options: Options) -> Options:
    return options if options.mode is Mode.SEQUENTIAL else replace(options, mode=Mode.SEQUENTIAL)


def key_of(blanks: Blanks) -> str:
    return "_".join([f"{start}-{end}" for start, end in blanks])


def blanks_of(key: str) -> Blanks:
    if key == MARKED_KEY:
        return ()
    pairs = (pair.split("-") for pair in key.split("_"))
    return tuple((int(start), int(end)) for start, end in pairs)
