"""Edits to blocks that have notes."""

import pytest

from cloze_addon import api
from cloze_addon.sources.markdown.rendering import Renderer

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
def test_changing_between_basic_and_cloze_makes_a_new_note_and_names_the_cost(vault, col, old, new):
    vault.write(CLOZE.replace("cloze", old))
    vault.sync()
    before, schema = vault.note(), col.db.scalar("select scm from col")
    vault.study(before)
    vault.edit(old, new)
    assert "review log is lost" in vault.report(dry_run=True).warnings[0].reason
    assert vault.sync() == {"rebuilt": 1}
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
    assert vault.sync() == {"rebuilt": 1, "conflicts": 6}
    vault.assert_settled()
    assert vault.sync(force=True) == {"removed": 6, "unchanged": 1}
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
    assert (synced.sync(), synced.deck()) == ({"moved": 1}, "Default")


def test_the_deck_of_an_unchanged_note_is_verified(synced, col):
    col.set_deck(synced.note().card_ids()[:1], col.decks.id("Elsewhere"))
    assert (synced.sync(), synced.deck()) == ({"moved": 1}, "Default")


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
