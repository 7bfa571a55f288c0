import pytest
from anki.consts import QUEUE_TYPE_SUSPENDED

from cloze_addon import api
from tests.studying import (
    AGAIN,
    add_note,
    assert_sound,
    cards_by_answer,
    edit,
    generated,
    history,
    snapshot,
    study,
    study_all,
    texts,
)

SCHEDULE = ("type", "queue", "due", "ivl", "factor", "reps", "lapses", "left", "memory_state")


def schedule(card):
    return [getattr(card, name) for name in SCHEDULE]


@pytest.fixture
def note(col):
    api.add_text(col, "{red} {green} {blue} sky", deck="A", pattern="marked", tags=["t"])
    return generated(col)[0]


def test_an_unstudied_shrink_is_a_rebuild_that_carries_everything_over(col, note):
    edit(col, note.id, Back_Extra="mine")
    col.set_deck(note.card_ids(), col.decks.id("Moved"))
    col.set_user_flag_for_cards(3, note.card_ids()[1:2])
    col.sched.suspend_cards(note.card_ids()[2:])
    position = note.cards()[0].due
    before = snapshot(col)
    report = api.set_mode(col, [note.id], "all")
    assert (report.rebuilt, report.updated, report.created, report.removed) == (1, 0, 0, 0)
    (new,) = generated(col)
    (card,) = new.cards()
    assert new.id != note.id
    assert new.fields[:3] == ["{{c1::red}} {{c1::green}} {{c1::blue}} sky", "", "mine"]
    assert (new.tags, new["clozeMode"], col.decks.name(card.did)) == (["t"], "all", "Moved")
    assert (card.flags, card.queue, card.due) == (3, QUEUE_TYPE_SUSPENDED, position)
    assert api.sync(col).unchanged == 1
    col.undo()
    assert snapshot(col) == before


def test_a_studied_note_shrinks_in_place_and_keeps_its_least_known_card(col, note):
    cards = cards_by_answer(col)
    study(col, cards["red"])
    study(col, cards["blue"], AGAIN)
    weakest = history(col)["blue"]
    report = api.set_mode(col, [note.id], "all")
    assert (report.updated, report.rebuilt, report.conflicts) == (1, 0, ())
    assert history(col) == {"red | green | blue": weakest}
    assert_sound(col)


@pytest.mark.parametrize("fsrs", [False, True])
def test_without_keep_studied_the_new_card_takes_the_least_known_schedule(col, note, fsrs):
    col.set_config("fsrs", fsrs)
    study_all(col)
    weakest = cards_by_answer(col)["green"]
    study(col, weakest, AGAIN)
    assert (weakest.memory_state is not None) is fsrs
    report = api.set_mode(col, [note.id], "all", keep_studied=False)
    assert report.rebuilt == 1
    assert "review log" in report.warnings[0].reason
    assert schedule(generated(col)[0].cards()[0]) == schedule(weakest)


@pytest.mark.parametrize("keep_studied", [True, False])
@pytest.mark.parametrize("is_studied", [True, False])
def test_cards_in_a_filtered_deck_return_home_with_their_schedule(
    col, note, keep_studied, is_studied
):
    if is_studied:
        study_all(col)
    expected = min((card.ivl, card.due) for card in note.cards())
    deck = col.sched.get_or_create_filtered_deck(0)
    del deck.config.search_terms[1:]
    deck.config.search_terms[0].search = "deck:A"
    filtered = col.sched.add_or_update_filtered_deck(deck).id
    api.set_mode(col, [note.id], "all", keep_studied=keep_studied)
    col.sched.empty_filtered_deck(filtered)
    (card,) = generated(col)[0].cards()
    assert (col.decks.name(card.did), card.ivl, card.due) == ("A", *expected)


def test_all_to_sequential_is_an_update_that_keeps_the_card(col):
    api.add_text(col, "a b c d e", deck="A", mode="all", min_size=2, max_size=2)
    study_all(col)
    before = history(col)
    assert api.set_mode(col, col.find_notes(""), "sequential").updated == 2
    assert history(col)["a b"] == before["a b | c d"]
    assert cards_by_answer(col)["c d"].reps == 0
    assert_sound(col)


def test_a_set_of_the_same_size_is_an_update_and_the_same_mode_is_no_write(col):
    api.add_text(col, "a b", deck="A")
    assert api.set_mode(col, col.find_notes(""), "all").updated == 2
    before = snapshot(col)
    assert api.set_mode(col, col.find_notes("clozeMode:all"), "all").unchanged == 2
    assert snapshot(col) == before


def test_fixed_numbers_and_targets_keep_their_rules(col):
    api.add_text(col, "{c2:oak} {elm} {ash}", deck="A", pattern="marked")
    api.add_text(col, "day by day", deck="A", pattern="target", target="day")
    sequential = texts(col)
    api.set_mode(col, col.find_notes(""), "all")
    assert "{{c2::oak}} {{c1::elm}} {{c1::ash}}" in texts(col)
    api.set_mode(col, col.find_notes(""), "sequential")
    assert sorted(texts(col)) == sorted(sequential)


def test_a_hand_edit_survives_a_switch_and_still_counts_as_one(col):
    source = add_note(col, "{red} {gren} sky")
    api.add_from_notes(col, [source], field="Front", deck="A", pattern="marked")
    edit(col, generated(col)[0].id, Text="{{c1::red::hot}} {{c2::gren}} sky")
    api.set_mode(col, [generated(col)[0].id], "all")
    assert texts(col) == ["{{c1::red::hot}} {{c1::gren}} sky"]
    edit(col, source, Front="{red} {green} sky")
    assert api.sync(col).conflicts


def test_an_ordinary_note_is_renumbered_and_tagged(col):
    text = "{{c5::a {{c2::b::hint}}}} {{c5::c}} d"
    add_note(col, text, "extra", type_name="Cloze", tags=["mine"])
    assert api.set_mode(col, col.find_notes(""), "sequential").updated == 1
    note = col.get_note(col.find_notes("tag:clozeMode::sequential tag:mine")[0])
    assert note.fields == ["{{c1::a {{c2::b::hint}}}} {{c3::c}} d", "extra"]
    assert api.set_mode(col, [note.id], "all").rebuilt == 1
    note = col.get_note(col.find_notes("")[0])
    assert note.fields == ["{{c1::a {{c1::b::hint}}}} {{c1::c}} d", "extra"]
    assert (note.tags, col.card_count()) == (["clozeMode::all", "mine"], 1)


def test_a_cloze_that_the_front_does_not_show_gets_no_card_of_its_own(col):
    note_id = add_note(col, "{{c2::a}} x", "see {{c2::b}}", type_name="Cloze")
    api.set_mode(col, [note_id], "sequential")
    assert col.get_note(note_id).fields == ["{{c1::a}} x", "see {{c1::b}}"]


def test_a_hand_edit_does_not_change_the_rules_of_a_switch(col):
    api.add_text(col, "cat and cat", deck="A", target="cat", mode="all")
    api.add_text(col, "{c2:oak} {elm} {ash} x", deck="A", pattern="marked", mode="all")
    for note in generated(col):
        edit(col, note.id, Text=note["Text"] + " {{c1::cat}}")
    api.set_mode(col, col.find_notes(""), "sequential")
    assert texts(col) == [
        "{{c1::cat}} and {{c1::cat}} {{c1::cat}}",
        "{{c2::oak}} {{c1::elm}} {{c3::ash}} x {{c4::cat}}",
    ]


def test_an_ordinary_notes_history_follows_its_answers(col):
    note = col.get_note(add_note(col, "{{c2::a}} {{c1::b}}", type_name="Cloze"))
    b, a = note.card_ids()
    api.set_mode(col, [note.id], "sequential")
    assert note.card_ids() == [a, b]


def test_rebuilding_a_source_note_does_not_orphan_what_was_made_from_it(col):
    source = add_note(col, "{{c1::a}} {{c2::b}} c", type_name="Cloze")
    api.add_from_notes(col, [source], field="Text", deck="A")
    assert api.set_mode(col, [source], "all").rebuilt == 1
    assert api.sync(col).orphaned == 0


def test_other_notes_are_skipped_with_a_reason(col):
    occlusion = "{{c1::image-occlusion:rect:left=.1}}{{c2::image-occlusion:rect:left=.2}}"
    notes = [
        add_note(col, "front"),
        add_note(col, "no cloze", type_name="Cloze"),
        add_note(col, occlusion, type_name="Image Occlusion"),
    ]
    before = snapshot(col)
    assert [notice.note_id for notice in api.set_mode(col, notes, "all").skipped] == notes
    assert snapshot(col) == before


def test_a_switch_that_hides_everything_warns(col):
    note_id = add_note(col, "{{c1::a}} {{c2::b}}.", type_name="Cloze")
    assert "whole sentence" in api.set_mode(col, [note_id], "all").warnings[0].reason


def test_an_occlusion_pasted_into_our_note_keeps_its_numbers(col):
    api.add_text(col, "a b", deck="A")
    note_id = generated(col)[0].id
    edit(col, note_id, Text="{{c1::a}} {{c2::image-occlusion:rect:left=.1}}")
    before = snapshot(col)
    (skipped,) = api.set_mode(col, [note_id], "all").skipped
    assert ("occlusion" in skipped.reason, snapshot(col)) == (True, before)
