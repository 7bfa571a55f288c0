"""Count the notes of a real deck that get each kind of exercise, and print a sample to read.

    python3 -m tools.exercise_decks DECK [SAMPLE_SIZE]

DECK is a TSV file with a header, or lines of JSON packed with xz, each with a note's fields.
The fields are those that the window would guess.
"""

import csv
import json
import lzma
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from html import escape
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from anki.collection import AddNoteRequest, Collection

from cloze_addon.core.report import no_progress
from cloze_addon.exercises.exercise import KINDS, ChoiceExercise, Exercise, Refusal
from cloze_addon.exercises.marks import END, READING, bare
from cloze_addon.sources.roles import guess_vocabulary_roles
from cloze_addon.sources.vocabulary.adding import ExerciseDraft, Request
from cloze_addon.sources.vocabulary.fields import VocabularyFields

Notes = list[dict[str, str]]
_NOTATION = re.compile(r", ?[-–]|\w-$|\w/\w|^\(|\w\(|\(pl")


def read_deck(path: Path) -> Notes:
    if path.suffix == ".xz":
        return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]
    lines = path.read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [{name: escape(cell, quote=False) for name, cell in row.items()} for row in rows]


def add_notes(col: Collection, notes: Notes) -> list[int]:
    model = col.models.new("Words")
    for name in notes[0]:
        col.models.add_field(model, col.models.new_field(name))
    front = "{{" + next(iter(notes[0])) + "}}"
    col.models.add_template(model, col.models.new_template("Card") | {"qfmt": front, "afmt": "-"})
    col.models.add(model)
    made = [col.new_note(model) for _ in notes]
    for number, (note, fields) in enumerate(zip(made, notes, strict=True)):
        note.guid, note.fields = f"note{number}", list(fields.values())
    deck = col.decks.id("Words")
    assert deck is not None
    col.add_notes([AddNoteRequest(note, deck) for note in made])
    return [note.id for note in made]


def report(col: Collection, notes: Notes, sample_size: int) -> Iterator[str]:
    roles = asdict(guess_vocabulary_roles(notes))
    del roles["tags"]
    fields = VocabularyFields(**roles)
    draft = ExerciseDraft(col, Request(add_notes(col, notes), fields, KINDS), no_progress)
    with_example = sum(bool(note.get(fields.example)) for note in notes)
    yield f"{len(notes)} notes in {draft.language}, {with_example} with an example"
    for form in dict.fromkeys(form for _, form in draft.results):
        results = [made for (_, each), made in draft.results.items() if each == form]
        made = [each for each in results if not isinstance(each, Refusal)]
        line = f"{form}: {len(made)} notes ({len(made) / len(notes):.1%})"
        if form in ("meaning_to_word", "fill-blank"):
            line += f", {sum(map(_shows_notation, made))} with a dictionary's notation in an option"
        yield line
        yield from map(_described, Random(form).sample(made, min(sample_size, len(made))))


def _shows_notation(exercise: Exercise) -> bool:
    sets = exercise.option_sets if isinstance(exercise, ChoiceExercise) else ()
    return any(_NOTATION.search(option.value) for options in sets for option in options)


def _described(exercise: Exercise) -> str:
    if isinstance(exercise, ChoiceExercise):
        options = ("*" * (option.type == "answer") + option.value for option in exercise.options)
        parts = [exercise.prompt, exercise.context.replace("\n", " "), " | ".join(options)]
    else:
        parts = [exercise.prompt, " | ".join(exercise.solution)]
    return "  " + bare("  ".join(filter(None, parts)).replace(READING, "[").replace(END, "]"))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        collection = Collection(f"{folder}/collection.anki2")
        size = int(sys.argv[2]) if sys.argv[2:] else 0
        print(*report(collection, read_deck(Path(sys.argv[1])), size), sep="\n")
        collection.close()
