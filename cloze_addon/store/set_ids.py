"""Which set a note is in. Format 1 names none, so its notes are sorted by how they were made."""

from collections import defaultdict
from collections.abc import Iterable

import orjson
from anki.collection import Collection

from ..core.text.canonical import digest
from .reading import read_cards
from .state import SET_ID_LENGTH
from .stored import GeneratedNote


def by_set(col: Collection, notes: Iterable[GeneratedNote]) -> dict[str, list[GeneratedNote]]:
    """The notes by the id of their set."""
    sets: defaultdict[str, list[GeneratedNote]] = defaultdict(list)
    unnamed: defaultdict[tuple[str, str], list[GeneratedNote]] = defaultdict(list)
    ways: dict[int, str] = {}
    for note in notes:
        if note.state.set_id:
            sets[note.state.set_id].append(note)
            continue
        if id(note.state.shared) not in ways:
            ways[id(note.state.shared)] = _way_made(note)
        unnamed[note.state.group, ways[id(note.state.shared)]].append(note)
    oldest = {key: min(same, key=lambda note: note.id) for key, same in unnamed.items()}
    cards = read_cards(col, (note.id for note in oldest.values() if _may_be_one_of_many(note)))
    for key, same in unnamed.items():
        decks = [str(card.deck) for card in cards.get(oldest[key].id, ())]
        sets[digest(key[1], decks[0], length=SET_ID_LENGTH) if decks else key[1]] += same
    return sets


def _way_made(note: GeneratedNote) -> str:
    origin, recipe = note.state.shared.origin, note.state.shared.recipe
    if "vault" in origin.details:
        return str(origin.details["vault"])[:SET_ID_LENGTH]
    if "setup" in recipe.details:
        return digest(str(recipe.details["setup"].get("batch")), length=SET_ID_LENGTH)
    if not _may_be_one_of_many(note):
        return digest(note.state.group, length=SET_ID_LENGTH)
    options = {
        name: value for name, value in recipe.options.to_mapping().items() if name != "target"
    }
    return orjson.dumps([options, origin.details.get("fields")]).decode()


def _may_be_one_of_many(note: GeneratedNote) -> bool:
    """True for a sentence, which says nothing of the others that it was added with."""
    origin, recipe = note.state.shared.origin, note.state.shared.recipe
    is_passage = recipe.options.passage and not origin.guid
    return bool(recipe.text) and "vault" not in origin.details and not is_passage
