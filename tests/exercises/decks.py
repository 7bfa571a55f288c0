"""The sample vocabulary as notes in a real collection."""

from cloze_addon import api
from tests.exercises.samples import SENTENCES, WORDS

ALL_KINDS = ("multiple-choice", "fill-blank", "reorder")
FIELDS = ("Hanzi", "Pinyin", "English", "Topic", "Example", "Example Translation")


def add_words(col, words=WORDS):
    """The new notes' ids, by word."""
    model = col.models.by_name("Vocabulary")
    if model is None:
        model = col.models.new("Vocabulary")
        for name in FIELDS:
            col.models.add_field(model, col.models.new_field(name))
        template = col.models.new_template("Card 1") | {"qfmt": "{{Hanzi}}", "afmt": "{{English}}"}
        col.models.add_template(model, template)
        model = col.models.get(col.models.add_dict(model).id)
    return {values[0]: _add(col, model, values, "Words") for values in words}


def add_sentences(col, pairs=SENTENCES):
    return [_add(col, col.models.by_name("Basic"), pair, "Sentences") for pair in pairs]


def add_exercises(col, note_ids, **options):
    fields = {"word_field": "Hanzi", "reading_field": "Pinyin", "meaning_field": "English"}
    if col.decks.by_name("Sentences"):
        fields |= {"sentence_field": "Front", "sentence_translation_field": "Back"}
        fields["sentence_deck"] = "Sentences"
    return api.add_exercises(col, note_ids, **{"deck": "Exercises", **fields, **options})


def exercise(col, prompt):
    """The one exercise note whose prompt holds this text."""
    notes = map(col.get_note, col.find_notes("deck:Exercises"))
    (note,) = (note for note in notes if prompt in note["Prompt"])
    return note


def _add(col, model, values, deck):
    note = col.new_note(model)
    note.fields[: len(values)] = values
    col.add_note(note, col.decks.id(deck))
    return note.id
