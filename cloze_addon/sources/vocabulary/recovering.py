"""Works out the recipe of an exercise whose State is lost, from what its fields show."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from anki.collection import Collection

from ...core.errors import ClozeError
from ...core.text.canonical import digest
from ...core.text.notation import plain_text
from ...core.wanted import ANSWER_FIELD, CONTEXT, LANGUAGE, PROMPT, SourceNote
from ...exercises.chinese import ChineseSchemaPopulator
from ...exercises.config import ExerciseGeneratorConfig
from ...exercises.exercise import CHINESE, FILL_BLANK, GENERAL, REORDER
from ...exercises.populator import GeneralSchemaPopulator
from ...exercises.schemas import BLANK
from ...language import named
from ...store.notetypes import STATE_FIELD
from ...store.reading import read_generated, read_sources
from ...store.state import remains_of
from ...store.stored import StoredNote
from .fields import SentenceFields, VocabularyFields
from .markup import media, to_html
from .recipe import ExerciseRecipe, Inputs, Setup, read_recipes

_PROMPT_TYPES = {
    prompt_type: populator
    for populator, known in ((CHINESE, ChineseSchemaPopulator), (GENERAL, GeneralSchemaPopulator))
    for prompt_type in known.PROMPT_TYPES
}
_LONGEST_LOOKED_UP = 1000
_LIST = re.compile(r"<[uo]l>(.*?)</[uo]l>", re.DOTALL)
_ITEM = re.compile(r"<li>(.*?)</li>", re.DOTALL)
_BLANK_WITH_FORM = re.compile(f'<span data-form="([^"]*)">{BLANK}</span>')
_UNKNOWN = "?"


class _Place(NamedTuple):
    note: SourceNote
    field: str


def recover(col: Collection, damaged: Sequence[StoredNote]) -> dict[StoredNote, ExerciseRecipe]:
    """A note is left out if no vocabulary note has its word and meaning.

    Each recipe is stamped as up to date, so that no question is made anew for this. What the
    fields do not show, such as struck options, is lost; settings are those of an intact exercise.
    """
    if not damaged:
        return {}
    intact: dict[StoredNote, ExerciseRecipe] = dict(
        read_recipes(read_generated(col).generated).items()
    )
    sources = _Sources(col, {note.note_type.id for note in (*damaged, *intact)})
    recovered = {note: recipe for note in damaged if (recipe := _salvaged(note, sources))}
    intact |= recovered
    lost = (note for note in damaged if note not in recovered)
    found = {note: recipe for note in lost if (recipe := sources.recipe_of(note))}
    setups = _shared_setups([*intact.values(), *found.values()])
    # An option reads as the answer of its own word's exercise does.
    guids = {
        (recipe.form, plain_text(note.fields[ANSWER_FIELD])): recipe.guid
        for note, recipe in (*intact.items(), *found.items())
    }
    for note, recipe in found.items():
        setup, sets = setups[_key(recipe.setup)], []
        for items in map(_ITEM.findall, _LIST.findall(note.fields["Options"])):
            options = (
                recipe.guid
                if "<b>" in item
                else guids.get((recipe.form, plain_text(item))) or sources.guid_of(item, setup)
                for item in items
            )
            sets.append(tuple(filter(None, options)))
        whole = replace(recipe, setup=setup, option_sets=tuple(sets))
        if recipe.guid in (inputs := sources.inputs_of(whole)).words:
            recovered[note] = replace(whole, stamp=whole.stamp_of(inputs))
    return recovered


class _Sources:
    """The user's notes, by the text of their fields."""

    def __init__(self, col: Collection, our_types: Iterable[int]) -> None:
        others = col.find_notes(" ".join(f"-mid:{type_id}" for type_id in our_types))
        self._notes = {note.guid: note for note in read_sources(col, others)}
        self._places: defaultdict[str, list[_Place]] = defaultdict(list)
        for note in self._notes.values():
            for name, value in note.fields.items():
                if 0 < len(value) < _LONGEST_LOOKED_UP:
                    self._places[plain_text(value)].append(_Place(note, name))

    def recipe_of(self, note: StoredNote) -> ExerciseRecipe | None:
        """Without its options, and with only the part of the setup that this note shows."""
        shown = note.fields
        if not (match := next(self._vocabulary(note), None)):
            return None
        source, fields = match
        form, populator = _form_of(note)
        template, sentence_fields = form, None
        if form in (FILL_BLANK, REORDER):
            places = self._places.get(_sentence_of(note), [])
            place = min(places, key=lambda each: each.note is not source, default=None)
            cue = shown[PROMPT] if form == REORDER else shown[CONTEXT].partition("<br>")[0]
            names = (place.field, _field_with(place.note, cue)) if place else ("", "")
            if place is None:
                template = _UNKNOWN
            elif place.note is source:
                fields = replace(fields, example=names[0], example_translation=names[1])
                template = f"own {source.guid}"
            else:
                sentence_fields = SentenceFields(*names, is_plain=fields.is_plain)
                template = f"{place.note.guid} {source.guid}"
        language = "" if fields.is_plain else named(shown[LANGUAGE]).code
        config = ExerciseGeneratorConfig()
        setup = Setup(digest(_UNKNOWN), populator, fields, sentence_fields, config, language)
        return ExerciseRecipe(setup, source.guid, form, template=template)

    def guid_of(self, word: str, setup: Setup) -> str:
        places = self._places.get(plain_text(word), ())
        return next((note.guid for note, name in places if name == setup.fields.word), "")

    def inputs_of(self, recipe: ExerciseRecipe) -> Inputs:
        words, sentences, setup = {}, {}, recipe.setup
        for guid in recipe.word_guids:
            with suppress(ClozeError, KeyError):
                words[guid] = setup.fields.read(self._notes[guid])
        if setup.sentence_fields and (note := self._notes.get(recipe.sentence_guid)):
            sentences[note.guid] = setup.sentence_fields.read(note)
        return Inputs(words, sentences)

    def _vocabulary(self, note: StoredNote) -> Iterator[tuple[SourceNote, VocabularyFields]]:
        shown = note.fields
        meaning = plain_text(shown["Meaning"])
        is_plain = shown[LANGUAGE] in ("", "zh")
        for source, word in self._places.get(plain_text(shown["Word"]), ()):
            played = [
                n for n, v in source.fields.items() if media(v) and media(v) in shown["Extra"]
            ]
            audio, picture, *_ = *sorted(played, key=lambda n: "<img" in source.fields[n]), "", ""
            for name, plain in product(source.fields, (is_plain, not is_plain)):
                with suppress(ClozeError):
                    reading = _field_with(source, shown["Reading"])
                    fields = VocabularyFields(
                        word, name, reading, audio=audio, picture=picture, is_plain=plain
                    )
                    if plain_text(to_html(fields.read(source).point.meaning)) == meaning:
                        yield source, fields


def _salvaged(note: StoredNote, sources: _Sources) -> ExerciseRecipe | None:
    """The recipe that is left in the state, if its stamp proves that the damage missed it."""
    remains = remains_of(note.fields[STATE_FIELD])
    if remains.shared:
        details, guid = remains.shared.recipe.details, remains.shared.origin.guid
        with suppress(ClozeError, LookupError, TypeError, ValueError):
            setup = Setup.from_json(details["setup"])
            recipe = ExerciseRecipe.from_json(setup, guid, _form_of(note)[0], details)
            if recipe.stamp == recipe.stamp_of(sources.inputs_of(recipe)):
                return recipe
    return None


def _key(setup: Setup) -> tuple[str, str]:
    return setup.fields.word, setup.fields.meaning


def _shared_setups(recipes: Sequence[ExerciseRecipe]) -> dict[tuple[str, str], Setup]:
    """The first for each pair of fields, with what only later ones show."""
    setups: dict[tuple[str, str], Setup] = {}
    for setup in dict.fromkeys(recipe.setup for recipe in recipes):
        first = setups.setdefault(_key(setup), setup)
        parts = ("reading", "example", "example_translation", "audio", "picture")
        names = {part: getattr(first.fields, part) or getattr(setup.fields, part) for part in parts}
        with suppress(ClozeError):
            setups[_key(setup)] = replace(
                first,
                fields=replace(first.fields, **names),
                sentence_fields=first.sentence_fields or setup.sentence_fields,
            )
    return setups


def _form_of(note: StoredNote) -> tuple[str, str]:
    """And its populator. What damaged the state may have changed the prompt's wording too."""
    prompt = note.fields[PROMPT]
    if note.fields["Tiles"] or BLANK in prompt:
        populator = CHINESE if note.fields[LANGUAGE] == "zh" else GENERAL
        return REORDER if note.fields["Tiles"] else FILL_BLANK, populator
    openings = {each: each.template.partition("{")[0] for each in _PROMPT_TYPES}
    best = max(
        openings,
        key=lambda each: SequenceMatcher(
            None, openings[each], prompt[: len(openings[each])]
        ).ratio(),
    )
    return best.id, _PROMPT_TYPES[best]


def _sentence_of(note: StoredNote) -> str:
    answer = note.fields[ANSWER_FIELD]
    if note.fields["Tiles"]:
        return plain_text(answer)
    return plain_text(_BLANK_WITH_FORM.sub(r"\1", note.fields[PROMPT]).replace(BLANK, answer))


def _field_with(note: SourceNote, html: str) -> str:
    text = plain_text(html)
    return next(
        (name for name, value in note.fields.items() if text == plain_text(value) != ""), ""
    )
