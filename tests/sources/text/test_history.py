"""History follows the answer."""

import pytest

from cloze_addon import api
from tests.studying import (
    add_with_source,
    assert_sound,
    cards_by_answer,
    history,
    resync,
    snapshot,
    study_all,
    texts,
)


def test_an_inserted_blank_is_a_new_card_and_the_others_are_not_written(col):
    source = add_with_source(col, "{tea} {salt}", pattern="marked")
    study_all(col)
    before, cards = history(col), snapshot(col)[1]
    assert resync(col, source, "{tea} {rice} {salt}").updated == 1
    after = history(col)
    assert after.pop("rice")[-1] == []
    assert after == before
    assert snapshot(col)[1][: len(cards)] == cards


def test_cards_follow_their_answers_through_fixed_numbers(col):
    source = add_with_source(col, "{c1:tea} {c2:salt}", pattern="marked")
    study_all(col)
    before = history(col)
    resync(col, source, "{c2:tea} {c1:salt}")
    assert history(col) == before
    assert texts(col) == ["{{c2::tea}} {{c1::salt}}"]


def test_removing_studied_blanks_is_a_conflict_until_confirmed(col):
    source = add_with_source(col, "{red} {green} {blue}", pattern="marked")
    study_all(col)
    before = history(col)
    assert len(resync(col, source, "{red} green blue").conflicts) == 1
    assert history(col) == before
    unconfirmed = snapshot(col)
    assert api.sync(col, force=True).updated == 1
    assert history(col) == {"red": before["red"]}
    assert_sound(col)
    col.undo()
    assert snapshot(col) == unconfirmed


def test_another_answer_never_gets_the_old_ones_history(col):
    source = add_with_source(col, "I like {tea}", pattern="marked")
    study_all(col)
    assert resync(col, source, "I like {rice}").conflicts
    api.sync(col, force=True)
    assert cards_by_answer(col)["rice"].reps == 0
    assert_sound(col)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{oak} {elm} {ash}", "{c1:oak} {c1:elm} {ash}"),
        ("{Iran} is near Iraq", "Iran is near {Iraq}"),
        ("Na is {+}", "K is {×}"),
    ],
)
def test_merging_or_moving_a_studied_blank_is_a_conflict(col, old, new):
    source = add_with_source(col, old, pattern="marked")
    study_all(col)
    before = history(col)
    assert resync(col, source, new).conflicts
    assert history(col) == before


def test_unstudied_cards_whose_blank_is_gone_are_removed(col):
    source = add_with_source(col, "{red} {green}", pattern="marked")
    report = resync(col, source, "red {green}")
    assert (report.updated, report.conflicts, list(history(col))) == (1, (), ["green"])


@pytest.mark.parametrize("is_studied", [True, False])
@pytest.mark.parametrize("options", [{}, {"mode": "all"}, {"max_cards": 2}, {"pattern": "sliding"}])
def test_a_typo_fix_keeps_every_card(col, is_studied, options):
    source = add_with_source(col, "The fery leaves early", **options)
    if is_studied:
        study_all(col)
    before = history(col)
    resync(col, source, "The ferry leaves early")
    assert history(col) == {a.replace("fery", "ferry"): kept for a, kept in before.items()}
    assert all("ferry" in card.answer() for card in cards_by_answer(col).values())


def test_studied_notes_keep_their_chunks_when_a_word_is_inserted(col):
    source = add_with_source(col, "one two three four")
    study_all(col)
    before = history(col)
    report = resync(col, source, "zero one two three four")
    assert {answer: history(col)[answer] for answer in before} == before
    assert (report.updated, report.conflicts) == (5, ())
    assert "zero" in history(col)


@pytest.mark.parametrize(
    "text", ["zero one two three four five", "one two four five", "five four three two one", "x y"]
)
def test_unstudied_notes_are_tiled_afresh(col, text):
    source = add_with_source(col, "one two three four five")
    before = history(col)
    resync(col, source, text)
    assert sorted(history(col)) == sorted(
        {a for n in api.generate(text) for a in [p.split("}}")[0] for p in n.split("::")[1:]]}
    )
    assert len(texts(col)) == len(api.generate(text))
    for word in set(text.split()) & set(before):
        assert history(col)[word] == before[word]


def test_a_reordering_keeps_each_answers_history(col):
    source = add_with_source(col, "after lunch we swim")
    study_all(col)
    before = history(col)
    assert not resync(col, source, "we swim after lunch").conflicts
    assert history(col) == before


def test_a_removed_word_costs_only_its_own_card(col):
    source = add_with_source(col, "we often swim here", max_size=1)
    study_all(col)
    before = history(col)
    assert len(resync(col, source, "we swim here").conflicts) == 1
    assert api.sync(col, force=True).removed == 1
    del before["often"]
    assert history(col) == before


def test_chinese_is_not_cut_again(col, monkeypatch):
    source = add_with_source(col, "我喜欢学习中文", max_size=1)
    study_all(col)
    before = history(col)
    monkeypatch.setattr("cloze_addon.core.text.words.find_cuts", lambda text: set(range(len(text))))
    resync(col, source, "我也喜欢学习中文")
    after = history(col)
    del after["也"]
    assert after == before


@pytest.mark.parametrize(
    ("old", "new", "is_studied"),
    [
        ("我是学生", "我是大学生", False),
        ("私は東京に行きます", "私は東京に行きません", False),
        ("私は東京に行きます", "私は東京に行きません", True),
    ],
)
def test_a_changed_word_of_an_unspaced_script_is_hidden_whole(col, old, new, is_studied):
    source = add_with_source(col, old, max_size=1)
    if is_studied:
        study_all(col)
    resync(col, source, new, force=True)  # a negation is a conflict
    assert sorted(texts(col)) == sorted(api.generate(new, max_size=1))
