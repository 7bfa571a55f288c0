"""Makes exercises again with other fields, kinds or settings. Cards keep their history."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from anki.collection import Collection
from anki.notes import NoteId

from ...core.errors import ClozeError
from ...core.report import Progress
from ...exercises.exercise import FILL_BLANK, MULTIPLE_CHOICE, REORDER
from ...exercises.patterns import Patterns
from ...exercises.populator import AUTO
from ...store.reading import read_cards, read_notes, read_sources_by_guid
from ...store.stored import GeneratedNote
from ...sync.plan import Plan, Policy
from ...sync.planning import Planning
from .adding import ExerciseDraft, Request
from .recipe import read_recipes

CHANGE_EXERCISES = "Change Multi-Word Cloze Exercises"


def request_of(col: Collection, notes: Sequence[GeneratedNote]) -> Request:
    """The request behind these exercises. Its notes are their words and those of their options."""
    recipes = list(read_recipes(notes).values())
    others = (guid for recipe in recipes for guid in (*recipe.word_guids, *recipe.struck))
    guids = dict.fromkeys([*(r.guid for r in recipes), *others])
    words = read_sources_by_guid(col, set(guids))
    if not any(recipe.guid in words for recipe in recipes):
        raise ClozeError("These are no exercises, or their vocabulary notes have been deleted.")
    setup = statistics.mode(recipe.setup for recipe in recipes)
    forms = dict.fromkeys(recipe.form for recipe in recipes)
    prompt_types = [form for form in forms if form not in (FILL_BLANK, REORDER)]
    sentences = read_sources_by_guid(col, {recipe.sentence_guid for recipe in recipes})
    deck = _deck_that_holds(col, [note.id for note in sentences.values()])
    sentence_fields = setup.sentence_fields if deck else None
    return Request(
        [words[guid].id for guid in guids if guid in words],
        replace(setup.fields, is_plain=False),
        list(dict.fromkeys(MULTIPLE_CHOICE if form in prompt_types else form for form in forms)),
        prompt_types,
        deck,
        sentence_fields and replace(sentence_fields, is_plain=False),
        list(dict.fromkeys(pair for recipe in recipes for pair in recipe.pairs)),
        reduce(Patterns.extended, (recipe.patterns for recipe in recipes)),
        setup.config,
        setup.populator,
        AUTO if setup.fields.is_plain else setup.language,
        {(r.guid, r.form): frozenset(r.struck) for r in recipes if r.struck},
    )


def plan_exercise_change(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    note_ids: Sequence[int],
    request: Request,
) -> Plan:
    """A new exercise goes to the deck of its word's other exercises, and gets their tags."""
    planning = Planning(col, CHANGE_EXERCISES, policy, progress)
    notes = read_notes(col, note_ids).generated
    if not notes:
        raise ClozeError("These exercises have been deleted.")
    only = {note.state.shared.origin.guid for note in notes}
    ExerciseDraft(col, request, progress, notes).add_to(
        planning, None, notes[0].state.shared.tags, only
    )
    return planning.finish()


def _deck_that_holds(col: Collection, note_ids: Sequence[int]) -> str:
    """The lowest deck above all of these notes, or else the one that has most of them."""
    decks = [cards[0].deck for cards in read_cards(col, map(NoteId, note_ids)).values() if cards]
    if not decks:
        return ""
    levels: Iterable[tuple[str, ...]] = zip(
        *(col.decks.name(deck).split("::") for deck in set(decks)), strict=False
    )
    shared = [names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels)]
    return "::".join(shared) or col.decks.name(statistics.mode(decks))
