"""What release 3 stored opens whole. Never make these files again with a later release.

The deck has facts with a title and context, a studied new word with its meaning, a recognition
card, a voice, a poem that is asked whole, a film's clip, a book, a look-up and a file of items.
"""

import shutil
from pathlib import Path

import pytest

from cloze_addon import api
from cloze_addon.sources.kinds import open_source
from cloze_addon.store.reading import read_generated
from tests.anki_tools import edit_source, import_package
from tests.studying import generated

DATA = Path(__file__).parent / "data"
SHOWN = ("Prompt", "Back Extra", "Title", "Context", "Audio")


@pytest.fixture(autouse=True)
def imported(col):
    import_package(col, DATA / "format-3.apkg")


def test_every_note_is_read_and_none_needs_writing(col):
    assert api.sync(col) == api.Report(unchanged=col.note_count())
    assert not any(note.edited_fields() for note in read_generated(col).generated)


@pytest.mark.parametrize("word", ["sternum", "panier", "avocat", "barn", "north", "cheval"])
def test_a_corrected_sentence_keeps_its_cards_meaning_and_sound(col, word):
    before = col.get_note(col.find_notes(f"Text:*{word}*")[0])
    edit_source(col, before.id, open_source(col, before.id).source.text + "..")
    after = col.get_note(before.id)
    assert after["Text"] == before["Text"] + ".."
    assert [after[name] for name in SHOWN] == [before[name] for name in SHOWN]
    assert after.card_ids() == before.card_ids()


def test_a_files_marker_still_names_its_items(col, tmp_path):
    path, count = Path(shutil.copy(DATA / "format-3.md", tmp_path / "heart.md")), col.note_count()
    report = api.sync_markdown(col, tmp_path)
    assert (len(generated(col)), report.orphaned, report.skipped) == (count, 0, ())
    assert path.read_bytes() == (DATA / "format-3.md").read_bytes()
