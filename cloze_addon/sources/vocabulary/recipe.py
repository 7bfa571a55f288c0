"""What an exercise note holds: fields that a person can read and edit, and the recipe by which
it is made again with as little change as is fair.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ...core.recipe import Json, Recipe
from ...core.text.canonical import digest
from ...core.text.markup import text_to_html
from ...core.wanted import ANSWER_FIELD, EXERCISE, LANGUAGE, UNIT_ID_LENGTH, WantedNote
from ...exercises.config import (
    ExerciseGeneratorConfig,
    FillBlankConfig,
    MultipleChoiceConfig,
    ReorderConfig,
)
from ...exercises.exercise import CHINESE, FILL_BLANK, REORDER, ChoiceExercise, Exercise, Wishes
from ...exercises.patterns import Patterns, patterns_from_data
from ...exercises.schemas import ANSWER, ExampleSentence, KnowledgePoint
from .notes import SentenceFields, VocabularyFields, WordNote


@dataclass(frozen=True)
class Setup:
    """What the exercises that were added together have in common."""

    # A digest of the selected notes, among which a replacement for an option is looked for.
    selection: str
    populator: str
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
            "batch": self.selection,
            "language": self.populator,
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

    words: Mapping[str, WordNote]
    sentences: Mapping[str, ExampleSentence]

    def examples(self) -> Iterator[ExampleSentence]:
        yield from (word.example for word in self.words.values() if word.example)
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
        words = filter(None, map(inputs.words.get, self.word_guids))
        own, sentence = inputs.words[self.guid].example, inputs.sentences.get(self.sentence_guid)
        return digest(
            *(text for p, _ in words for text in (p.word, p.reading, p.meaning)),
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
        point, setup = inputs.words[self.guid].point, self.setup
        fields = note_fields(exercise, point, setup.populator, shuffle=setup.shuffles(self.form))
        unit = digest(self.guid, length=UNIT_ID_LENGTH)
        recipe = Recipe(details=self.settled(exercise, inputs).to_json())
        return WantedNote(EXERCISE, unit, self.form, fields, recipe, tags)


# What Anki would take for a sound, a type-in box or a cloze.
_DIRECTIVE = re.compile(r"\[(?=sound:|anki:|\[type:)|\{(?=\{)")


def note_fields(
    exercise: Exercise, point: KnowledgePoint, populator: str, *, shuffle: bool
) -> dict[str, str]:
    """Each set of options is a list whose bold item is the answer.

    The card shuffles a bulleted list and leaves a numbered one as it is.
    """
    fields = {
        "Prompt": _html(exercise.prompt),
        ANSWER_FIELD: _html(exercise.answer),
        "Word": _html(point.word),
        "Reading": _html(point.reading),
        "Meaning": _html(point.meaning),
        # Without it, some devices draw Chinese characters in their Japanese forms.
        LANGUAGE: "zh" if populator == CHINESE else "",
    }
    if not isinstance(exercise, ChoiceExercise):
        return fields | {"Tiles": _list(map(_html, exercise.tiles), shuffle)}
    sets = (
        [f"<b>{_html(o.value)}</b>" if o.type == ANSWER else _html(o.value) for o in options]
        for options in exercise.option_sets
    )
    lists = "".join(_list(items, shuffle) for items in sets)
    return fields | {"Context": _html(exercise.context), "Options": lists}


def _html(text: str) -> str:
    return _DIRECTIVE.sub(r"\g<0><wbr>", text_to_html(text))


def _list(items: Iterable[str], shuffle: bool) -> str:
    tag = "ul" if shuffle else "ol"
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"
