"""What a budget or a target chose stays put, on a real collection."""

import pytest

from cloze_addon import api
from cloze_addon.core.patterns import ladder
from tests.studying import (
    add_with_source,
    assert_sound,
    cards_by_answer,
    generated,
    history,
    resync,
    snapshot,
    study_all,
)

SPLIT = "She gave it up in spite of the presure."


def test_two_parts_are_one_card_in_either_mode_and_after_a_correction(col):
    source = add_with_source(col, SPLIT, max_cards=4)
    assert "gave | up" in cards_by_answer(col)
    for mode in ("all", "sequential"):
        api.set_mode(col, [note.id for note in generated(col)], mode)
        assert {len(note.cards()) for note in generated(col)} == {1}
    study_all(col)
    before = history(col)
    report = resync(col, source, "Then she gave it all up in spite of the presure.")
    assert not report.conflicts
    assert history(col)["gave | up"] == before["gave | up"]


def test_fewer_cards_than_the_budget_are_neither_topped_up_nor_taken_for_deleted(col):
    source = add_with_source(col, "Mr Osborne flew to Washington in 2016.", max_cards=4)
    count = len(generated(col))
    assert count < 4
    assert resync(col, source, "Mr Osborne flew to Washington in 2016!").created == 0
    longer = "Mr Osborne flew to Washington in 2016 and discussed the budget with several bankers!"
    assert resync(col, source, longer).created > 0


def test_a_deleted_card_stays_deleted_until_the_text_is_added_again(col):
    source = add_with_source(col, SPLIT, max_cards=3)
    col.remove_notes([generated(col)[0].id])
    for text in (SPLIT.replace("presure", "pressure"), SPLIT):
        assert resync(col, source, text).created == 0
    assert api.add_from_notes(col, [source], field="Front", deck="Cloze", max_cards=3).created == 1


@pytest.mark.parametrize("text", [SPLIT, "Mr Osborne flew to Washington in 2016."])
def test_a_new_model_changes_no_stored_choice(col, monkeypatch, text):
    source = add_with_source(col, text, max_cards=4)
    before = snapshot(col)
    monkeypatch.setattr(
        ladder, "best_blanks", lambda s, count, **_: [(span,) for span in s.spans[:count]]
    )
    api.sync(col)
    api.add_from_notes(col, [source], field="Front", deck="Cloze", max_cards=4, known=["spite"])
    assert snapshot(col) == before
    assert_sound(col)
