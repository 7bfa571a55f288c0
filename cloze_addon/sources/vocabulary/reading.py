"""Reads vocabulary and sentence notes, and the exercises made from them."""

from collections.abc import Iterable, Sequence

from anki.collection import Collection, SearchNode

from ...core.errors import ClozeError, MissingFieldError
from ...core.progress import Progress, no_progress, tracked
from ...core.text.canonical import digest
from ...core.text.plain import plain_text
from ...core.wanted import ANSWER_FIELD, EXERCISE, SourceNote
from ...exercises.exercise import REORDER
from ...exercises.vocabulary import ExampleSentence
from ...store.errors import DeckError
from ...store.reading import read_notes
from ...store.stored import GeneratedNote, StoredNote
from .notes import Entry, SentenceFields, VocabularyFields


def group_key(guid: str, fields: VocabularyFields) -> str:
    return digest(EXERCISE, guid, fields.word, fields.meaning)


def read_own_notes(col: Collection, note_ids: Sequence[int]) -> list[StoredNote]:
    """In the order asked for. A note that we generated is no source."""
    found: dict[int, StoredNote] = {note.id: note for note in read_notes(col, note_ids).others}
    return [found[note_id] for note_id in dict.fromkeys(note_ids) if note_id in found]


def notes_in_deck(col: Collection, deck: str) -> Sequence[int]:
    if col.decks.id_for_name(deck) is None:
        raise DeckError(f'There is no deck "{deck}". Choose the deck that holds the sentences.')
    return sorted(col.find_notes(col.build_search_string(SearchNode(deck=deck))))


def read_entries(
    notes: Sequence[StoredNote], fields: VocabularyFields, progress: Progress = no_progress
) -> tuple[dict[str, Entry], dict[StoredNote, ClozeError]]:
    """The entries by guid, and the notes that give none."""
    entries, failures = {}, {}
    for note in tracked(notes, progress):
        try:
            entries[note.guid] = fields.read(_as_source(note), note.tags)
        except ClozeError as error:
            failures[note] = error
    return entries, failures


def read_sentences(
    notes: Sequence[StoredNote], fields: SentenceFields, progress: Progress = no_progress
) -> dict[str, ExampleSentence]:
    """A deck may hold other kinds of note too; only if none has the fields is that an error."""
    sentences, failure = {}, None
    for note in tracked(notes, progress):
        try:
            sentences[note.guid] = fields.read(_as_source(note))
        except MissingFieldError as error:
            failure = error
    if failure and not sentences:
        raise failure
    return sentences


def reorder_answers(notes: Iterable[GeneratedNote]) -> set[str]:
    return {plain_text(note.fields[ANSWER_FIELD]) for note in notes if note.state.key == REORDER}


def _as_source(note: StoredNote) -> SourceNote:
    return SourceNote(note.id, note.guid, note.fields)
