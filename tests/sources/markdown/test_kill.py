"""kill -9 at each step of a Markdown sync."""

import pytest

from tests import killing
from tests.sources.markdown.vault import MARKER, Vault
from tests.studying import assert_sound

FILES = 5
BLOCKS = 2 * FILES
NAMES = [f"{n}.md" for n in range(FILES)]
BEFORE, AFTER = (FILES, 0), (BLOCKS, BLOCKS)


@pytest.fixture
def vault(col, tmp_path):
    """Each file has one block to rebuild, and one to add."""
    vault = Vault(col, tmp_path / "vault")
    for name in NAMES:
        vault.write(f"# Old #anki-cloze\n{{a}} {{b}} {name}\n", name)
    vault.sync()
    for name in NAMES:
        vault.edit("#anki-cloze", "#anki-cloze-all", name)
        vault.write(f"{vault.read(name)}# New #anki-cloze-all\n{{c}} {name}\n", name)
    return vault


def sync_and_die(vault, **how):
    col = vault.col
    col.close()
    killing.run(f"api.sync_markdown(col, {str(vault.folder)!r})", col.path, **how)
    col.reopen()
    return col.note_count(), len(col.find_notes("clozeMode:all"))


@pytest.mark.parametrize(
    ("step", "state", "files_marked"),
    [
        ("Collection.add_notes", BEFORE, 0),
        ("Collection.update_cards", BEFORE, 0),
        ("Collection.remove_notes", BEFORE, 0),
        (killing.COMMIT, AFTER, 0),
        ("os.fsync", AFTER, 0),
        ("Path.replace", AFTER, 1),
    ],
)
def test_a_killed_sync_is_wholly_before_or_after_and_the_next_completes_it(
    vault, step, state, files_marked
):
    unmarked = [MARKER.sub("", vault.read(name)) for name in NAMES]
    assert sync_and_die(vault, die_after=step) == state
    assert sum(len(vault.markers(name)) == 2 for name in NAMES) == files_marked
    assert [MARKER.sub("", vault.read(name)) for name in NAMES] == unmarked
    assert vault.col.fix_integrity()[1]

    assert not vault.sync().keys() & {"skipped", "conflicts", "orphaned"}
    markers = [marker for name in NAMES for marker in vault.markers(name)]
    assert (sorted(markers), len(markers)) == (sorted(vault.col.find_notes("")), BLOCKS)
    assert {path.name for path in vault.folder.iterdir()} == set(NAMES)
    assert_sound(vault.col)


def test_without_the_transaction_it_would_be_neither(vault):
    state = sync_and_die(vault, die_after="Collection.add_notes", transaction=False)
    assert state not in (BEFORE, AFTER)
