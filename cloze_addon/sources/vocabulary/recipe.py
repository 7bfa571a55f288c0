"""What an exercise note stores, so that it can be made again with as little change as is fair."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ...core.text.canonical import digest
from ...core.wanted import EXERCISE, UNIT_ID_LENGTH, Json, WantedNote
from ...exercises.config import (
    ExerciseGeneratorConfig,
    FillBlankConfig,
    MultipleChoiceConfig,
    ReorderConfig,
)
from ...exercises.exercise import FILL_BLANK, REORDER, ChoiceExercise, Exercise, Wishes
from ...exercises.patterns import Patterns, patterns_from_data
from ...exercises.vocabulary import ExampleSentence
from .fields import note_fields
from .notes import Entry, SentenceFields, VocabularyFields


@dataclass(frozen=True)
class Setup:
    """What the exercises that were added together have in common."""

    # Names the selection. Its words are where a replacement for an option is looked for.
    batch: str
    language: str
    fields: VocabularyFields
    sentence_fields: SentenceFields | None
    config: ExerciseGeneratorConfig

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        choice, blank, reorder = stored["config"]
        return cls(
            stored["batch"],
            stored["language"],
            VocabularyFields(**stored["fields"]),
            SentenceFields(**stored["sentence_fields"]) if stored["sentence_fields"] else None,
            ExerciseGeneratorConfig(
                MultipleChoiceConfig(*choice), FillBlankConfig(*blank), ReorderConfig(*reorder)
            ),
        )

    @cached_property
    def json(self) -> Json:
        return {
            "batch": self.batch,
            "language": self.language,
            "fields": {part: name for part, name in asdict(self.fields).items() if name},
            "sentence_fields": self.sentence_fields and asdict(self.sentence_fields),
            "config": [list(part.values()) for part in asdict(self.config).values()],
        }

    def shuffles(self, form: str) -> bool:
        if form == REORDER:
            return self.config.reorder.shuffle_chunks
        settings = self.config.fill_blank if form == FILL_BLANK else self.config.multiple_choice
        return settings.shuffle_options


@dataclass(frozen=True)
class Inputs:
    """The notes that exercises draw on, by guid."""

    entries: Mapping[str, Entry]
    sentences: Mapping[str, ExampleSentence]

    def examples(self) -> Iterator[ExampleSentence]:
        yield from (entry.example for entry in self.entries.values() if entry.example)
        yield from self.sentences.values()


@dataclass(frozen=True)
class ExerciseRecipe:
    setup: Setup
    guid: str
    form: str
    struck: tuple[str, ...] = ()
    # Of the user's own lists, only what concerns this exercise.
    pairs: tuple[tuple[str, ...], ...] = ()
    patterns: Patterns = field(default_factory=Patterns)
    # What the generator chose.
    template: str = ""
    option_sets: tuple[tuple[str, ...], ...] = ()
    slots: tuple[tuple[str, str], ...] = ()  # Each word in a slot, with its guid if it has one.
    # A digest of the inputs it used. While that holds, the exercise is not made again.
    stamp: str = ""

    @classmethod
    def from_json(cls, setup: Setup, guid: str, form: str, stored: Json) -> Self:
        pairs, option_sets, slots = (
            tuple(map(tuple, stored.get(name, ()))) for name in ("pairs", "option_sets", "slots")
        )
        return cls(
            setup,
            guid,
            form,
            struck=tuple(stored.get("struck", ())),
            pairs=pairs,
            patterns=patterns_from_data(stored.get("patterns", {})),
            template=stored["template"],
            option_sets=option_sets,
            slots=slots,
            stamp=stored["stamp"],
        )

    def to_json(self) -> Json:
        values: dict[str, Any] = {
            "setup": self.setup.json,
            "struck": list(self.struck),
            "pairs": [list(pair) for pair in self.pairs],
            "patterns": self.patterns != Patterns() and self.patterns.to_data(),
            "template": self.template,
            "option_sets": [list(ids) for ids in self.option_sets],
            "slots": [list(slot) for slot in self.slots],
            "stamp": self.stamp,
        }
        return {name: value for name, value in values.items() if value}

    @property
    def wishes(self) -> Wishes:
        words = [word for word, _ in self.slots]
        return Wishes(self.template, self.option_sets, self.struck, words)

    @property
    def word_guids(self) -> list[str]:
        options = (guid for guids in self.option_sets for guid in guids)
        return sorted({self.guid, *options, *(guid for _, guid in self.slots if guid)})

    @property
    def sentence_guid(self) -> str:
        """A sentence's template is named after the sentence and the word."""
        return self.template.removesuffix(f" {self.guid}")

    def stamp_of(self, inputs: Inputs) -> str:
        entries = filter(None, map(inputs.entries.get, self.word_guids))
        own, sentence = inputs.entries[self.guid].example, inputs.sentences.get(self.sentence_guid)
        return digest(
            *(text for p, _ in entries for text in (p.word, p.reading, p.meaning)),
            *(text for s in (own, sentence) if s for text in (s.text, s.translation)),
        )

    def settled(self, exercise: Exercise, inputs: Inputs) -> "ExerciseRecipe":
        """With the choices that the generator made for this exercise."""
        if isinstance(exercise, ChoiceExercise):
            sets = tuple(tuple(o.knowledge_point_id for o in s) for s in exercise.option_sets)
            chosen = replace(self, option_sets=sets, patterns=Patterns())
        else:
            slots = tuple((f.slot_value, f.knowledge_point_id or "") for f in exercise.fills)
            excerpt = self.patterns.excerpt(exercise.template_id, exercise.fills)
            chosen = replace(self, slots=slots, patterns=excerpt)
        chosen = replace(chosen, template=exercise.template_id)
        return replace(chosen, stamp=chosen.stamp_of(inputs))

    def wanted(self, exercise: Exercise, inputs: Inputs, tags: tuple[str, ...]) -> WantedNote:
        point, setup = inputs.entries[self.guid].point, self.setup
        fields = note_fields(exercise, point, setup.language, shuffle=setup.shuffles(self.form))
        unit = digest(self.guid, length=UNIT_ID_LENGTH)
        recipe = self.settled(exercise, inputs).to_json()
        return WantedNote(EXERCISE, unit, self.form, fields, recipe, tags)
