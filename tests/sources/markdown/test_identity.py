"""Which note a block continues: moves, copies, lost markers and orphans."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from anki.collection import Collection

from cloze_addon import api
from cloze_addon.core.report import no_progress
from cloze_addon.sources.markdown.origin import Folders
from cloze_addon.sources.markdown.planning import plan_markdown
from cloze_addon.store.reading import read_generated, read_notes
from cloze_addon.sync.executor import apply
from cloze_addon.sync.plan import Policy
from tests.sources.markdown.vault import Vault
from tests.studying import edit as edit_note

TEA = "# Drink #anki-cloze\n{tea} or {milk}\n"
SALT = "# Spice #anki-cloze\n{salt} please\n"
LADDER = "# Fox #anki-ladder\nThe quick brown fox\n"
ORPHANS = "tag:multi-word-cloze::orphan"


@pytest.fixture
def synced(vault):
    vault.write(TEA)
    vault.write(SALT, "sub/b.md")
    vault.sync()
    return vault


def test_a_renamed_file_keeps_its_note_and_follows_its_folder(synced):
    markers = synced.markers()
    (synced.folder / "a.md").rename(synced.folder / "sub/c.md")
    assert synced.sync() == {"updated": 1, "moved": 1, "unchanged": 1}
    assert (synced.markers("sub/c.md"), synced.deck("sub/c.md")) == (markers, "sub")
    synced.assert_settled()


@pytest.mark.parametrize("chosen", ["", "c.md"])
def test_a_block_that_was_moved_renamed_and_edited_keeps_its_note(synced, chosen):
    markers = synced.markers()
    synced.write(synced.read().replace("Drink", "Cup").replace(" or ", " and "), "c.md")
    synced.write("Nothing here now.\n")
    report = synced.report(chosen)
    assert (report.updated, report.created, report.orphaned) == (1, 0, 0)
    assert (synced.markers("c.md"), synced.note("c.md")["Prompt"]) == (markers, "Cup")


@pytest.mark.parametrize("chosen", ["", "0-copy.md"])
def test_a_copied_file_gets_its_own_note(synced, chosen):
    original = synced.read()
    synced.write(original, "0-copy.md")
    assert synced.sync(chosen)["created"] == 1
    assert synced.read() == original != synced.read("0-copy.md")
    synced.assert_settled()


def test_an_edited_copy_above_the_original_does_not_take_its_note(synced):
    (marker,) = synced.markers()
    synced.write(synced.read().replace("tea", "juice") + synced.read())
    assert synced.sync() == {"created": 1, "unchanged": 2}
    assert synced.markers()[0] != synced.markers()[1] == marker


def test_a_copy_in_another_folder_gets_its_own_note(synced, col, tmp_path):
    other = Vault(col, tmp_path / "other/vault")
    other.write(synced.read())
    assert other.sync() == {"created": 1}
    assert synced.sync() == {"unchanged": 2}


def test_equal_blocks_each_have_a_note_also_without_markers(vault):
    vault.write(TEA * 3)
    assert vault.sync() == {"created": 3}
    markers = vault.markers()
    vault.drop_markers()
    assert (vault.sync(), vault.markers()) == ({"unchanged": 3}, markers)


def test_a_marker_whose_note_is_missing_gets_a_new_note(synced, col):
    old = synced.markers()
    col.remove_notes(old)
    assert synced.sync() == {"created": 1, "unchanged": 1}
    assert synced.markers() != old
    assert synced.note()["Prompt"] == "Drink"


def test_notes_deleted_from_a_ladder_stay_deleted_even_the_markers(vault, col):
    vault.write(LADDER)
    vault.sync()
    col.remove_notes(vault.markers())
    assert vault.sync() == {"unchanged": 4}
    col.remove_notes(vault.markers())
    vault.edit("brown", "browne")
    assert vault.sync() == {"updated": 3}
    assert vault.note()
    col.remove_notes(col.find_notes(""))
    assert vault.sync() == {"created": 5}


@pytest.mark.parametrize("edit", [("", ""), ("Drink", "Cup"), (" or ", " and ")])
def test_a_lost_marker_is_repaired_without_a_twin(synced, col, edit):
    markers = synced.markers()
    synced.drop_markers()
    synced.edit(*edit)
    synced.sync()
    assert (synced.markers(), col.note_count(), col.find_notes(ORPHANS)) == (markers, 2, [])


def test_a_marker_that_undo_left_stale_is_repaired_without_a_twin(synced, col):
    markers = synced.markers()
    synced.edit("#anki-cloze", "#anki-cloze-all")
    synced.sync()
    col.undo()
    synced.edit("#anki-cloze-all", "#anki-cloze")
    assert (synced.sync(), synced.markers()) == ({"unchanged": 2}, markers)


def test_a_marker_follows_a_note_that_was_rebuilt_in_the_browser(synced, col):
    assert api.set_mode(col, synced.markers(), "all").rebuilt == 1
    assert synced.sync() == {"unchanged": 2}
    assert synced.note()["clozeMode"] == "all"


def test_a_file_that_changed_after_planning_is_left_alone_and_marked_next_time(vault, col):
    vault.write(TEA)
    plan = plan_markdown(col, Policy(), no_progress, path=vault.folder)
    vault.write(TEA + SALT)
    (notice,) = apply(col, plan).report.skipped
    assert str(notice).startswith("a.md:1: The file changed")
    assert vault.read() == TEA + SALT
    assert vault.sync() == {"created": 1, "unchanged": 1}
    assert len(vault.markers()) == 2


def test_no_marker_is_written_when_the_collection_was_not(vault, col, monkeypatch):
    vault.write(TEA)
    monkeypatch.delattr(Collection, "add_notes")
    with pytest.raises(AttributeError):
        vault.sync()
    assert vault.read() == TEA


@pytest.mark.parametrize("owner", ["user", "add-on"])
def test_a_block_whose_marker_names_anothers_note_is_left_alone(vault, col, owner):
    if owner == "user":
        note = col.new_note(col.models.by_name("Basic"))
        note["Front"] = "theirs"
        col.add_note(note, 1)
    else:
        api.add_text(col, "typed", deck="Default")
    vault.write(f"{TEA}<!--ID: {col.find_notes('')[0]}-->\n")
    before = vault.snapshot()
    (notice,) = vault.report(force=True).skipped
    assert (notice.subject, vault.snapshot()) == ("a.md:1", before)


@pytest.mark.parametrize("block", [LADDER, TEA, "# Q #anki-basic\nA\n"])
@pytest.mark.parametrize("kept", [-1, 12])
def test_a_damaged_state_is_repaired_or_reported_and_orphans_nothing(vault, col, block, kept):
    vault.write(block)
    vault.sync()
    note, cards = vault.note(), col.db.all("select * from cards")
    note["State"] = note["State"][:kept]
    col.update_note(note)
    is_enough = kept < 0 or block is LADDER
    assert vault.sync().keys() - {"unchanged"} == {"updated" if is_enough else "skipped"}
    assert (col.db.all("select * from cards"), vault.markers()) == (cards, [note.id])
    vault.assert_settled()


def test_a_note_from_a_newer_version_is_left_alone(synced, col):
    (note,) = read_notes(col, synced.markers()).generated
    shared = note.state.shared
    origin = replace(shared.origin, details={**shared.origin.details, "later": 1})
    state = note.state._replace(shared=replace(shared, origin=origin))
    edit_note(col, note.id, State=state.encode(note.guid))
    synced.edit(" or ", " and ")
    before = synced.snapshot()
    (notice,) = synced.report(force=True).skipped
    assert ("newer version" in notice.reason, synced.snapshot()) == (True, before)


def test_a_removed_block_is_an_orphan_until_it_is_back(synced, col):
    markers = synced.markers()
    synced.write("Gone.\n")
    assert synced.sync(force=True) == {"orphaned": 1, "unchanged": 1}
    assert list(col.find_notes(ORPHANS)) == markers
    synced.assert_settled()
    synced.write(TEA)
    assert synced.sync() == {"updated": 1, "unchanged": 1}
    assert (synced.markers(), col.find_notes(ORPHANS)) == (markers, [])


@pytest.mark.parametrize(
    "remove",
    [
        lambda sub: (sub / "b.md").unlink(),
        shutil.rmtree,
        lambda sub: sub.rename(sub.with_name(".trash")),
    ],
)
def test_a_removed_file_leaves_orphans(synced, remove):
    remove(synced.folder / "sub")
    assert synced.sync() == {"orphaned": 1, "unchanged": 1}


@pytest.mark.parametrize("chosen", ["sub", "sub/b.md"])
def test_syncing_a_part_orphans_nothing_else_and_keeps_its_deck(synced, chosen):
    (synced.folder / "a.md").unlink()
    before = synced.snapshot()
    assert (synced.sync(chosen), synced.snapshot()) == ({"unchanged": 1}, before)


def test_a_file_synced_alone_does_not_make_its_folder_the_root(vault):
    vault.write(TEA)
    vault.write(SALT, "notes/b.md")
    vault.sync("a.md")
    assert (vault.sync("notes"), vault.deck("notes/b.md")) == ({"created": 1}, "Default")


@pytest.mark.parametrize("chosen", ["", "sub"])
@pytest.mark.parametrize("leave", [Path.mkdir, lambda path: path.symlink_to("/no/such/drive")])
def test_an_unmounted_folder_orphans_nothing(synced, col, tmp_path, chosen, leave):
    (synced.folder / chosen).rename(tmp_path / "drive")
    leave(synced.folder / chosen)
    try:
        message = str(synced.report().skipped[0])
    except api.ClozeError as error:
        message = str(error)
    assert ("connected" in message, col.find_notes(ORPHANS)) == (True, [])


def test_an_unreadable_folder_orphans_nothing(synced, monkeypatch):
    def scandir(path, real=os.scandir):  # permissions do not stop root, whom tests may run as
        if Path(path).name == "sub":
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    assert synced.sync() == {"unchanged": 1, "skipped": 1}


@pytest.mark.parametrize("start", [b"caf\xe9\n", b"```\n"])
def test_a_file_that_cannot_be_read_through_orphans_nothing(synced, start):
    (synced.folder / "a.md").write_bytes(start + synced.read().encode())
    assert synced.sync() == {"unchanged": 1, "skipped": 1}


def test_two_computers_share_a_folder_under_different_paths(synced, col, tmp_path):
    laptop = Vault(col, synced.folder.rename(tmp_path / "laptop"))
    assert laptop.sync() == {"unchanged": 2}
    laptop.folder.rename(synced.folder)
    synced.assert_settled()
    (synced.folder / "a.md").unlink()
    assert synced.sync() == {"orphaned": 1, "unchanged": 1}


def test_a_block_that_two_computers_both_added_keeps_the_studied_note(vault, col, tmp_path):
    laptop = Vault(Collection(str(tmp_path / "laptop.anki2")), tmp_path / "laptop")
    for computer in (vault, laptop):
        computer.write(TEA)
        computer.sync()
    theirs = laptop.note().fields
    laptop.col.close()
    twin = col.new_note(vault.note().note_type())
    twin.fields = theirs
    col.add_note(twin, 1)
    vault.study(twin)
    assert vault.sync()["removed"] == 1
    assert vault.markers() == list(col.find_notes("")) == [twin.id]
    vault.assert_settled()


@pytest.mark.parametrize("is_orphaned_first", [False, True])
def test_a_block_pasted_without_its_marker_keeps_its_note_file_by_file(synced, is_orphaned_first):
    markers = synced.markers()
    synced.write("Moved away.\n")
    synced.write(TEA, "c.md")
    if is_orphaned_first:
        assert synced.sync("a.md") == {"orphaned": 1}
    synced.sync("c.md")
    assert (synced.markers("c.md"), synced.sync()) == (markers, {"unchanged": 2})


@pytest.mark.parametrize("original", [TEA.encode(), b"caf\xe9\n" + TEA.encode()])
def test_a_retyped_block_does_not_take_the_note_of_one_that_may_still_be_there(synced, original):
    (synced.folder / "a.md").write_bytes(original)
    synced.write(TEA, "c.md")
    assert synced.sync("c.md") == {"created": 1}


@pytest.mark.parametrize(
    ("removed", "added"),
    [
        ("# Is ice cold? #anki-basic\nYes\n", "# Is fire hot? #anki-basic\nYes\n"),
        ("# #anki-cloze\n{oak}\n", "# #anki-cloze\n{Oslo} is a city\n"),
        ("# Drink #anki-cloze\n{oak}\n", "# Drink #anki-cloze\n{Oslo} is a city\n"),
    ],
)
def test_a_new_block_does_not_take_the_note_of_a_vaguely_similar_one(vault, removed, added):
    vault.write(removed + TEA)
    vault.sync()
    vault.write(added + vault.read()[vault.read().rindex("# Drink") :])
    assert vault.sync() == {"created": 1, "orphaned": 1, "unchanged": 1}


@pytest.mark.parametrize("heading", ["Drink", "Cup"])
def test_new_text_under_a_marker_leaves_the_history_with_the_old_block(synced, heading):
    (old,) = synced.markers()
    synced.write(f"# {heading} #anki-cloze\n<!--ID: {old}-->\n{{Oslo}} is a city\n{TEA}")
    assert synced.sync() == {"created": 1, "unchanged": 2}
    assert synced.markers()[0] != synced.markers()[1] == old
    synced.assert_settled()


@pytest.mark.parametrize("field", ["Text", "Prompt"])
def test_a_copy_made_in_anki_is_the_users_own_and_stays_in_its_deck(synced, col, field):
    (original,) = synced.markers()
    copy = col.new_note(synced.note().note_type())
    copy.fields = synced.note().fields
    copy[field] += " of mine"
    col.add_note(copy, col.decks.id("Mine"))
    synced.study(copy)
    before = col.get_note(copy.id).fields, col.find_cards("deck:Mine")
    for change in ("or", "and"):
        synced.edit(" or ", f" {change} ")
        synced.sync()
        assert synced.markers() == [original]
    synced.write("Gone.\n")
    synced.sync()
    assert (col.get_note(copy.id).fields, col.find_cards("deck:Mine")) == before
    assert list(col.find_notes(ORPHANS)) == [original]


def test_a_note_stores_no_path_and_no_name_that_it_does_not_show(vault, col):
    vault.write(f"---\ndeck: D\n---\n{TEA}", "Private/John.md")
    vault.sync()
    col.find_and_replace(note_ids=col.find_notes(""), search="John", replacement="X")
    (note,) = read_generated(col).generated
    stored = repr((note.values, note.state)).replace("'vault':", "")
    inode = str((vault.folder / "Private").stat().st_ino)
    assert [word for word in ("John", "Private", vault.folder.name, inode) if word in stored] == []
    assert vault.sync() == {"unchanged": 1}
    vault.edit(" or ", " and ", "Private/John.md")
    assert vault.sync() == {"updated": 1}
    assert vault.note("Private/John.md")["Title"] == "X"


@pytest.mark.parametrize("place", ["vault", "laptop"])
@pytest.mark.parametrize("left", [None, "", '{"roots": 1}'])
def test_losing_what_this_computer_knows_writes_no_note(synced, col, tmp_path, place, left):
    moved = Vault(col, synced.folder.rename(tmp_path / place))
    file, before = Folders.load(col).file, moved.snapshot()
    for _ in range(2):
        file.unlink() if left is None else file.write_text(left)
        assert (moved.sync(), moved.sync("sub")) == ({"unchanged": 2}, {"unchanged": 1})
    assert moved.snapshot() == before
    (moved.folder / "a.md").unlink()
    assert moved.sync() == {"orphaned": 1, "unchanged": 1}


def test_a_new_vault_where_another_was_leaves_that_ones_notes_alone(synced, col, tmp_path):
    Vault(col, synced.folder.rename(tmp_path / "archive")).sync()
    synced.write(LADDER)
    assert synced.sync() == {"created": 5}


def test_one_file_from_a_vault_that_is_not_here_orphans_none_of_the_rest(synced, col, tmp_path):
    synced.write(LADDER, "c.md")
    synced.sync()
    other = Vault(col, tmp_path / "other")
    other.write(synced.read())
    shutil.rmtree(synced.folder)
    other.sync()
    assert (col.find_notes(ORPHANS), col.note_count()) == ([], 7)
