"""Edits to blocks that have notes."""

from pathlib import Path

import pytest

from cloze_addon import api
from cloze_addon.sources.markdown.rendering import Renderer
from tests.studying import face

CLOZE = "# Kitchen #anki-cloze\n{tea} and {salt}\n"
LADDER = "# Fox #anki-ladder\nThe quick brown fox.\nIt jumps.\n"


@pytest.fixture
def synced(vault):
    vault.write(CLOZE)
    vault.sync()
    return vault


def test_an_edit_keeps_each_answers_card(synced):
    synced.study(synced.note())
    cards = synced.note().card_ids()
    synced.edit("{tea}", "{tea}, {rice}")
    assert synced.sync() == {"updated": 1}
    assert synced.note().fields[0] == "{{c1::tea}}, {{c3::rice}} and {{c2::salt}}"
    assert synced.note().card_ids()[:2] == cards
    synced.assert_settled()


def test_changing_to_cloze_all_rebuilds_and_only_the_new_id_is_left(synced, col):
    (old,) = synced.markers()
    synced.edit("#anki-cloze", "#anki-cloze-all")
    assert synced.sync() == {"rebuilt": 1}
    assert list(col.find_notes("")) == synced.markers() != [old]
    assert (synced.note()["clozeMode"], len(synced.note().cards())) == ("all", 1)
    synced.assert_settled()
    synced.edit("#anki-cloze-all", "#anki-cloze")
    assert synced.sync() == {"updated": 1}
    assert len(synced.note().cards()) == 2


@pytest.mark.parametrize(("keep", "outcome"), [(True, "updated"), (False, "rebuilt")])
def test_a_studied_note_shrinks_in_place_unless_told_otherwise(synced, keep, outcome):
    synced.study(synced.note())
    synced.edit("#anki-cloze", "#anki-cloze-all")
    assert synced.sync(keep_studied=keep) == {outcome: 1}
    assert [card.reps for card in synced.note().cards()] == [1]


@pytest.mark.parametrize(("old", "new"), [("cloze", "basic"), ("basic", "cloze")])
def test_changing_between_basic_and_cloze_is_a_conflict_that_names_the_cost(vault, col, old, new):
    vault.write(CLOZE.replace("cloze", old))
    vault.sync()
    before, schema = vault.note(), col.db.scalar("select scm from col")
    vault.study(before)
    vault.edit(old, new)
    assert "lose its review log" in vault.report().conflicts[0].reason
    assert vault.sync(force=True) == {"rebuilt": 1}
    assert list(col.find_notes("")) == vault.markers() != [before.id]
    assert vault.note().mid != before.mid
    assert vault.note().cards()[0].ivl > 0
    assert col.db.scalar("select scm from col") == schema
    vault.assert_settled()


@pytest.mark.parametrize("old", ["cloze", "cloze-all", "ladder", "basic"])
@pytest.mark.parametrize("new", ["cloze", "cloze-all", "ladder", "basic"])
def test_any_change_of_tag_ends_with_the_notes_of_a_fresh_block(vault, col, old, new):
    def contents(deck):
        notes = map(col.get_note, col.find_notes(f"deck:{deck}"))
        return sorted((note.fields[:-1], len(note.cards())) for note in notes)

    vault.write(f"# T #anki-{old}\nWe like ==tea== a lot. Add ==salt==.\n", "changed/a.md")
    vault.sync()
    vault.edit(f"anki-{old}", f"anki-{new}", "changed/a.md")
    vault.write(f"# T #anki-{new}\nWe like ==tea== a lot. Add ==salt==.\n", "fresh/a.md")
    assert not vault.sync().keys() & {"skipped", "conflicts", "orphaned"}
    assert contents("changed") == contents("fresh")
    assert vault.note("changed/a.md")
    vault.assert_settled()


def test_a_studied_ladder_is_not_given_up_unasked(vault, col):
    vault.write(LADDER)
    vault.sync()
    for note_id in col.find_notes(""):
        vault.study(col.get_note(note_id))
    vault.edit("ladder", "basic")
    assert vault.sync() == {"conflicts": 7}
    vault.assert_settled()
    assert vault.sync(force=True) == {"removed": 6, "rebuilt": 1}
    assert list(col.find_notes("")) == vault.markers()


def test_a_hand_edit_is_a_conflict_until_forced(synced, col):
    note = synced.note()
    note.fields[0] += " by hand"
    col.update_note(note)
    assert synced.sync() == {"unchanged": 1}
    synced.edit("and", "or")
    assert synced.sync() == synced.sync() == {"conflicts": 1}
    assert synced.sync(force=True) == {"updated": 1}
    assert synced.note().fields[0] == "{{c1::tea}} or {{c2::salt}}"


@pytest.mark.parametrize("start", ["cloze", "basic"])
def test_a_block_that_loses_its_blanks_keeps_its_note(vault, start):
    vault.write(CLOZE.replace("cloze", start))
    vault.sync()
    vault.edit(f"{start}\n", "cloze\n")
    vault.edit("{tea} and {salt}", "tea and salt")
    before = vault.snapshot()
    assert vault.sync() == {"unchanged": 1, "skipped": 1}
    assert vault.snapshot() == before


def test_editing_one_sentence_of_a_ladder_writes_no_other(vault):
    vault.write(LADDER)
    vault.sync()
    vault.edit("jumps", "jumpes")
    assert vault.sync() == {"updated": 2, "unchanged": 5}
    vault.assert_settled()


def test_unchanged_blocks_are_not_rendered_and_keep_their_mode(synced, col, monkeypatch):
    synced.study(synced.note())
    api.set_mode(col, synced.markers(), "all")
    synced.write(f"{synced.read()}# New #anki-cloze\n{{x}} y\n")
    assert synced.sync() == {"created": 1, "unchanged": 1}
    (synced.folder / "a.md").rename(synced.folder / "b.md")
    assert synced.sync() == {"updated": 2}
    monkeypatch.delattr(Renderer, "body")
    assert synced.sync() == {"unchanged": 2}
    assert synced.note("b.md")["clozeMode"] == "all"


def test_a_changed_deck_moves_the_cards(synced):
    cards = synced.note().card_ids()
    synced.write(f"---\ndeck: Food\n---\n{synced.read()}")
    assert synced.sync() == {"moved": 1}
    assert (synced.deck(), synced.note().card_ids()) == ("Food", cards)
    synced.edit("deck: Food", "other: x")
    assert (synced.sync(), synced.deck()) == ({"unchanged": 1}, "Food")


def test_cards_that_were_moved_in_anki_stay_unless_the_file_names_a_deck(synced, col):
    col.set_deck(synced.note().card_ids(), col.decks.id("Elsewhere"))
    assert (synced.sync(), synced.deck()) == ({"unchanged": 1}, "Elsewhere")
    synced.write(f"---\ndeck: Food\n---\n{synced.read()}")
    assert (synced.sync(), synced.deck()) == ({"moved": 1}, "Food")
    assert col.decks.id_for_name("Elsewhere")


def test_a_deck_that_we_made_and_emptied_goes(vault, col):
    col.decks.id("Mine")
    for name in ("Bio/Cells/a.md", "Mine/b.md"):
        vault.write(f"# {name} #anki-cloze\nI like {{tea}}\n", name)
    vault.sync()
    (vault.folder / "Bio").rename(vault.folder / "Life")
    (vault.folder / "Mine").rename(vault.folder / "Ours")
    assert vault.sync()["moved"] == 2
    names = [deck.name for deck in col.decks.all_names_and_ids()]
    assert names == ["Default", "Life", "Life::Cells", "Mine", "Ours"]


def test_merging_studied_cards_says_how_many_go(vault):
    vault.write("# T #anki-cloze\n{a} and {b} and {c}\n")
    vault.sync()
    vault.study(vault.note())
    vault.edit("#anki-cloze", "#anki-cloze-all")
    report = vault.report()
    assert report.updated == 1
    assert ["2 studied cards go" in each.reason for each in report.warnings] == [True]


def test_a_folder_without_cards_says_how_to_make_one(vault):
    vault.write("# Just a heading\n")
    (warning,) = vault.report().warnings
    assert "No cards found" in warning.reason
    assert "#anki-cloze" in warning.reason


def test_two_pictures_of_one_name_each_go_to_their_own_file(vault, col):
    for folder in ("Heart", "Lung"):
        vault.write(f"# {folder} #anki-basic\n![[image.png]]\n", f"{folder}/a.md")
        vault.write(folder, f"{folder}/attachments/image.png")
    vault.sync()
    for folder in ("Heart", "Lung"):
        name = face(vault.note(f"{folder}/a.md")["Back"]).img["src"]
        assert Path(col.media.dir(), name).read_text() == folder


def test_pictures_in_a_linked_folder_are_found(vault, tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/a.png").write_text("a")
    (vault.folder / "linked").symlink_to(tmp_path / "pictures")
    vault.write("# Q #anki-basic\n![[a.png]] ![](linked/a.png)\n")
    assert vault.sync() == {"created": 1}


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("![](//host/a.png) {x}", 'src="https://host/a.png"'),
        ("The set {==0==, ∞} here", "The set {{{c1::0}}, ∞} here"),
        ("A {fact} ^q1\nmore", "{{c1::fact}}<br>more"),
        ("> [!warning]\n> Very {hot}", "<strong>Warning</strong>"),
    ],
)
def test_a_block_shows_no_raw_mark(vault, line, shown):
    vault.write(f"# Q #anki-cloze\n{line}\n")
    vault.sync()
    assert shown in vault.note()["Text"]
    assert len(vault.note().cards()) == 1


def test_one_undo_takes_back_a_whole_sync(synced, col):
    before = synced.snapshot()[1:]
    synced.edit("#anki-cloze", "#anki-cloze-all")
    synced.write(LADDER, "deck/b.md")
    synced.sync()
    col.undo()
    assert synced.snapshot()[1:] == before


def test_sync_generated_notes_leaves_markdown_notes_alone(synced, col):
    (synced.folder / "a.md").unlink()
    before = synced.snapshot()
    assert api.sync(col).orphaned == 0
    assert synced.snapshot() == before
