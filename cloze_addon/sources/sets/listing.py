"""Finds the sets of a collection, and names those that the user has not named."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import orjson
from anki.collection import Collection
from anki.consts import CARD_TYPE_NEW, CARD_TYPE_REV
from anki.decks import DeckId
from anki.utils import ids2str

from ...core.errors import ClozeError
from ...core.text.canonical import digest
from ...core.text.markup import text_to_html
from ...core.text.notation import excerpt
from ...core.wanted import EXERCISE
from ...store.collection import database
from ...store.reading import (
    read_cards,
    read_notes,
    read_set_members,
    read_sources_by_guid,
)
from ...store.state import SET_ID_LENGTH
from ...store.stored import GeneratedNote
from ..kinds import SOURCE_KINDS
from ..markdown.adoption import Adoption
from ..markdown.origin import MARKDOWN, Folders, Home
from ..note_fields import FieldChoice
from .card_set import CardCounts, CardSet
from .records import SetRecord

_MATURE_DAYS = 21


class NoSuchSetError(ClozeError):
    def __init__(self, set_id: str) -> None:
        super().__init__(f"There is no set {set_id!r}. Its notes may have been deleted.")


def card_sets(col: Collection) -> list[CardSet]:
    """Oldest first."""
    members, carriers = _members(col)
    wanted = {*carriers, *map(min, members.values())}
    notes: dict[int, GeneratedNote] = {n.id: n for n in read_members(col, wanted)}
    read = {}
    for set_id, ids in sorted(members.items(), key=lambda item: min(item[1])):
        # The oldest note and the carriers say it all, unless they are damaged.
        telling = [notes[each] for each in sorted(ids) if each in notes]
        if some := telling or read_members(col, ids):
            read[set_id] = some
    names = _derived_names(col, [some[0] for some in read.values()])
    sets = []
    for (set_id, some), derived in zip(read.items(), names, strict=True):
        record, origin = SetRecord.of(some), some[0].state.shared.origin
        note_ids = tuple(sorted(members[set_id]))
        deck, cards = _count_cards(col, note_ids)
        source = SOURCE_KINDS[origin.kind].describe(origin) if origin.kind in SOURCE_KINDS else ""
        name = record.name or derived
        sets.append(CardSet(set_id, name, note_ids, source, deck, record.search, cards, origin))
    return sets


def read_set(col: Collection, set_id: str) -> list[GeneratedNote]:
    if notes := read_members(col, _members(col)[0].get(set_id, ())):
        return notes
    raise NoSuchSetError(set_id)


def read_members(col: Collection, note_ids: Iterable[int]) -> list[GeneratedNote]:
    """Those of these notes that we made or took over."""
    found = read_notes(col, note_ids)
    return [*found.generated, *filter(None, map(Adoption(col).as_adopted, found.others))]


def by_set(col: Collection, notes: Iterable[GeneratedNote]) -> dict[str, list[GeneratedNote]]:
    """Notes of format 1 name no set, and are sorted by how they were made and where they are."""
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


def main_deck(col: Collection, note_ids: Sequence[int]) -> str:
    return _count_cards(col, note_ids)[0]


def _members(col: Collection) -> tuple[Mapping[str, list[int]], list[int]]:
    """The ids of each set's notes, and of those that carry a record."""
    members: defaultdict[str, list[int]] = defaultdict(list)
    carriers: list[int] = []
    for note_id, set_id, has_record in read_set_members(col):
        members[set_id].append(note_id)
        if has_record:
            carriers.append(note_id)
    for set_id, notes in by_set(col, read_notes(col, members.pop("", ())).generated).items():
        members[set_id] += (note.id for note in notes)
    for note in chain.from_iterable(Adoption(col).adopted().values()):
        members[note.state.set_id or _way_made(note)].append(note.id)
        if note.state.set_record:
            carriers.append(note.id)
    return members, carriers


def _way_made(note: GeneratedNote) -> str:
    origin, recipe = note.state.shared.origin, note.state.shared.recipe
    if origin.kind == MARKDOWN:
        return (Home.of(origin).vault or digest(MARKDOWN))[:SET_ID_LENGTH]
    if origin.kind == EXERCISE:
        return digest(str(recipe.details.get("setup", {}).get("batch")), length=SET_ID_LENGTH)
    if not _may_be_one_of_many(note):
        return digest(note.state.group, length=SET_ID_LENGTH)
    options = {
        name: value for name, value in recipe.options.to_mapping().items() if name != "target"
    }
    return orjson.dumps([options, origin.details.get("fields")]).decode()


def _may_be_one_of_many(note: GeneratedNote) -> bool:
    """A sentence, which says nothing of the others that it was added with."""
    origin, recipe = note.state.shared.origin, note.state.shared.recipe
    is_passage = recipe.options.passage and not origin.guid
    return origin.kind not in (MARKDOWN, EXERCISE) and not is_passage


def _count_cards(col: Collection, note_ids: Sequence[int]) -> tuple[str, CardCounts]:
    decks: Counter[DeckId] = Counter()
    stages = [0, 0, 0]
    for deck, stage, count in database(col).all(
        f"select iif(odid, odid, did), (type != {CARD_TYPE_NEW})"
        f" + (type = {CARD_TYPE_REV} and ivl >= {_MATURE_DAYS}), count()"
        f" from cards where nid in {ids2str(note_ids)} group by 1, 2"
    ):
        decks[deck] += count
        stages[stage] += count
    return col.decks.name(max(decks, key=decks.__getitem__)) if decks else "", CardCounts(*stages)


def _derived_names(col: Collection, firsts: Sequence[GeneratedNote]) -> list[str]:
    guids = {note.state.shared.origin.guid for note in firsts} - {""}
    originals = read_sources_by_guid(col, guids)
    decks = {guid: main_deck(col, [note.id]) for guid, note in originals.items()}
    folders = Folders.load(col)
    names, taken = [], Counter[str]()
    for note in firsts:
        name = _derived_name(note, decks.get(note.state.shared.origin.guid, ""), folders)
        taken[name] += 1
        names.append(f"{name} ({taken[name]})" if taken[name] > 1 else name)
    return names


def _derived_name(note: GeneratedNote, source_deck: str, folders: Folders) -> str:
    origin, recipe = note.state.shared.origin, note.state.shared.recipe
    deck = source_deck.rpartition("::")[2]
    if origin.kind == MARKDOWN:
        root = folders.root(Home.of(origin))
        return root.name if root else "Markdown"
    if origin.kind == EXERCISE:
        return f"{deck}: exercises" if deck else "Exercises"
    if recipe.options.title:
        return recipe.options.title
    if deck and (fields := FieldChoice.from_origin(origin)):
        return f"{deck}: {fields.text}"
    return excerpt(recipe.text if recipe.options.html else text_to_html(recipe.text))
