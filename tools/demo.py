"""Opens Anki with the built add-on and a few notes to try it on. Nothing is kept afterwards."""

import os
import sys
import tempfile
from pathlib import Path

from anki.collection import AddNoteRequest, Collection
from aqt import gui_hooks

from cloze_addon import api

from . import scratch_anki
from .build import build

SAMPLES = {
    "Sample sentences": [
        ("The quick brown fox jumps over the lazy dog.", "A sentence with every letter"),
        ("It's a <b>well-known</b> fact that practice helps.", "Formatting is kept"),
        ("¿Dónde está la estación de tren?", "Where is the train station?"),
        ("我每天早上喝一杯咖啡。", "I drink a cup of coffee every morning."),
        ("明日は友達と映画を見に行きます。", "Tomorrow I am going to see a film with a friend."),
        (r"The area of a circle is \(\pi r^2\).", "A formula is one word"),
    ],
    "Sample words": [
        ("咖啡", "coffee"),
        ("早上", "morning"),
        ("每天", "every day"),
        ("朋友", "friend"),
        ("电影", "film"),
        ("喝", "to drink"),
    ],
}


SPANISH_TEXT = "¿Dónde está la estación de tren?\nMi hermana compra pan en el mercado."
SPANISH = "estación\tstation; season\ntren\ttrain\nhermana\tsister\nmercado\tmarket\npan\tbread\n"


def add_samples(col: Collection) -> None:
    if not col.is_empty():  # the profile was closed and opened again
        return
    basic = col.models.by_name("Basic")
    assert basic is not None
    requests = []
    for deck, rows in SAMPLES.items():
        deck_id = col.decks.id(deck)
        assert deck_id is not None
        for front, back in rows:
            note = col.new_note(basic)
            note.fields = [front, back]
            requests.append(AddNoteRequest(note, deck_id))
    col.add_notes(requests)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Sample dictionary.tsv")
        path.write_text(SPANISH, encoding="utf-8")
        api.add_dictionary(col, path, language="es")
    api.add_text(col, SPANISH_TEXT, deck="Sample new words", pattern="unknown", max_words=4)


def main() -> int:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        sys.exit("There is no display to open Anki on. Use a desktop session, or xvfb-run.")
    with tempfile.TemporaryDirectory(prefix="anki-scratch-", ignore_cleanup_errors=True) as folder:
        package = build(Path(folder))
        gui_hooks.collection_did_load.append(add_samples)
        mw = scratch_anki.start(Path(folder, "base"))
        scratch_anki.install_addon(mw, package)
        return mw.app.exec()


if __name__ == "__main__":
    sys.exit(main())
