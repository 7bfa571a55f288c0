import shutil

from anki.collection import Collection

from cloze_addon import api
from tests import killing

NOTES = 4000
SWITCH = "api.set_mode(col, col.find_notes(''), 'all')"


def test_a_killed_rebuild_is_wholly_before_or_wholly_after(tmp_path):
    original = tmp_path / "original.anki2"
    col = Collection(str(original))
    lines = "\n".join(f"{{a{n}}} {{b{n}}} c" for n in range(NOTES))
    api.add_text(col, lines, deck="A", pattern="marked")
    col.close()
    seconds = killing.run(SWITCH, shutil.copy(original, tmp_path / "timed.anki2"))

    for index, moment in enumerate(killing.moments(seconds)):
        path = shutil.copy(original, tmp_path / f"{index}.anki2")
        killing.run(SWITCH, path, kill_after=moment)
        col = Collection(str(path))
        state = col.note_count(), col.card_count(), len(col.find_notes("clozeMode:all"))
        print(f"killed after {moment:.2f} of {seconds:.2f} s: {state}")
        assert state in {(NOTES, 2 * NOTES, 0), (NOTES, NOTES, NOTES)}
        assert col.fix_integrity()[1]
        assert api.sync(col).unchanged == NOTES
        col.close()
