"""kill -9 at any moment of a Markdown sync."""

import shutil

from anki.collection import Collection

from tests import killing
from tests.sources.markdown.vault import MARKER, Vault
from tests.studying import assert_sound

FILES = 150
BLOCKS = 2 * FILES


def start_from(original, folder):
    """Each file has one block to rebuild, and one to add."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(original, folder)
    return f"api.sync_markdown(col, {str(folder / 'vault')!r})", folder / "c.anki2"


def test_a_killed_sync_is_wholly_before_or_after_and_the_next_completes_it(tmp_path):
    original, folder = tmp_path / "original", tmp_path / "work"
    folder.mkdir()
    vault = Vault(Collection(str(folder / "c.anki2")), folder / "vault")
    names = [f"{n}.md" for n in range(FILES)]
    for name in names:
        vault.write(f"# Old #anki-cloze\n{{a}} {{b}} {name}\n", name)
    vault.sync()
    vault.col.close()
    for name in names:
        vault.edit("#anki-cloze", "#anki-cloze-all", name)
        vault.write(f"{vault.read(name)}# New #anki-cloze-all\n{{c}} {name}\n", name)
    unmarked = [MARKER.sub("", vault.read(name)) for name in names]
    folder.rename(original)
    seconds = killing.run(*start_from(original, folder))

    for moment in killing.moments(seconds):
        killing.run(*start_from(original, folder), kill_after=moment)
        col = vault.col = Collection(str(folder / "c.anki2"))
        state = col.note_count(), len(col.find_notes("clozeMode:all"))
        marked = sum(len(vault.markers(name)) == 2 for name in names)
        print(f"killed after {moment:.2f} of {seconds:.2f} s: {state}, {marked} files marked")
        assert state == (BLOCKS, BLOCKS) or (state, marked) == ((FILES, 0), 0)
        assert [MARKER.sub("", vault.read(name)) for name in names] == unmarked
        assert col.fix_integrity()[1]

        assert not vault.sync().keys() & {"skipped", "conflicts", "orphaned"}
        markers = [marker for name in names for marker in vault.markers(name)]
        assert (sorted(markers), len(markers)) == (sorted(col.find_notes("")), BLOCKS)
        assert {path.name for path in vault.folder.iterdir()} == set(names)
        assert_sound(col)
        col.close()
