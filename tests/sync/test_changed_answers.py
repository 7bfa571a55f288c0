"""A studied card never gets another answer in silence."""

import pytest

from cloze_addon import api
from cloze_addon.core.report import no_progress
from cloze_addon.sources.updating import plan_update
from cloze_addon.sync.executor import carry_out
from cloze_addon.sync.plan import Policy
from tests.studying import (
    add_note,
    add_with_source,
    cards_by_answer,
    edit,
    history,
    study_all,
    texts,
)


def change(col, old, new, frame="I said that it is {%s} for all of them"):
    source = add_with_source(col, frame % old, pattern="marked")
    study_all(col)
    edit(col, source, Front=frame % new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("every day", "everyday"),
        ("“so” it’s", '"so" it\'s'),
        ("the end", "the end."),
    ],
)
def test_a_harmless_change_keeps_the_history_and_says_nothing(col, old, new):
    change(col, old, new)
    (before,) = history(col).values()
    assert api.sync(col) == api.Report(updated=1)
    assert history(col) == {new: before}


def test_a_correction_keeps_every_card_of_a_ladder(col):
    source = add_with_source(col, "See you tommorow at noon")
    study_all(col)
    before = history(col)
    edit(col, source, Front="See you tomorrow at noon")
    report = api.sync(col)
    assert (report.updated, report.created, len(report.warnings)) == (8, 0, 1)
    assert list(history(col).values()) == list(before.values())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1914", "1918"),
        ("10 mg", "100 mg"),
        ("-5", "5"),
        ("not safe", "safe"),
        ("ist sicher", "ist nicht sicher"),
        ("can go now", "can’t go now"),
        ("很安全", "很不安全"),
        ("x &lt; y", "x &gt; y"),
        ("2.5 mg", "25 mg"),
        (".5 mg", "5 mg"),
        ("–5", "5"),
        ("type A-", "type A+"),
        ("so x-1", "so x+1"),
        ("about 10<sup>3</sup>", "about 103"),
        ("BP ↑", "BP ↓"),
        ("5% of it", "5‰ of it"),
        ("一个人", "三个人"),
    ],
)
def test_another_number_sign_or_negation_is_a_conflict(col, old, new):
    change(col, old, new)
    before = history(col)
    report = api.sync(col)
    assert (report.updated, len(report.conflicts), history(col)) == (0, 1, before)
    assert api.sync(col, force=True).warnings
    assert list(history(col).values()) == list(before.values())


@pytest.mark.parametrize(
    ("old", "new"), [("hypernatremia", "hyponatremia"), ("cat", "car"), ("昨天", "明天")]
)
def test_another_word_is_a_warning_that_names_both(col, old, new):
    change(col, old, new)
    (warning,) = api.sync(col).warnings
    assert f"“{old}” to “{new}”" in warning.reason


@pytest.mark.parametrize(
    ("old", "new"), [("Rh-", "Rh"), (r"\(a-b\)", r"\(a/b\)"), ("今日[きょう]", "今日[こんにち]")]
)
def test_a_lost_sign_or_another_reading_is_not_silent(col, old, new):
    change(col, old, new)
    assert api.sync(col).warnings


def test_nothing_is_said_of_a_card_that_was_never_studied(col):
    source = add_with_source(col, "Give {10 mg} now", pattern="marked")
    edit(col, source, Front="Give {100 mg} now")
    assert api.sync(col) == api.Report(updated=1)


def test_a_word_inserted_into_long_chunks_is_one_row(col):
    source = add_with_source(col, "we all walked down to the harbour early that day")
    study_all(col)
    edit(col, source, Front="we all walked down to the old harbour early that day")
    (row,) = plan_update(col, Policy(), no_progress).changed_answers
    assert (row.old, row.new, len(row.cards) > 3) == ("to the harbour", "to the old harbour", True)
    assert len(api.sync(col).warnings) == 1


@pytest.mark.parametrize(("old", "new"), [("cat", "car"), ("10 mg", "100 mg")])
def test_a_card_can_start_over_and_keeps_its_log(col, old, new):
    change(col, old, new, "{First} it is {%s} here")
    (row,) = plan_update(col, Policy(), no_progress).changed_answers
    report = carry_out(col, plan_update, Policy(start_over=frozenset(row.cards))).report
    assert report == api.Report(updated=1)
    cards = cards_by_answer(col)
    assert (cards["First"].type, cards[new].type, cards[new].id) == (2, 0, row.cards[0])
    assert history(col)[new][-1]
    col.undo()
    assert cards_by_answer(col)[old].type == 2


def test_an_exercise_for_another_word_is_a_warning(col):
    words = [("Hund", "dog"), ("Katze", "cat"), ("Pferd", "horse"), ("Kuh", "cow"), ("Bär", "bear")]
    ids = [add_note(col, *word) for word in words]
    api.add_exercises(col, ids, word_field="Front", meaning_field="Back", deck="E")
    study_all(col)
    edit(col, ids[0], Front="Vogel", Back="bird")
    reasons = " ".join(warning.reason for warning in api.sync(col).warnings)
    assert "“dog” to “bird”" in reasons


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("5 mW", "5 MW"),
        ("Co", "CO"),
        ("10²", "102"),
        ("x = y", "x != y"),
        ("(a+b)*c", "a+b*c"),
        ("F♯", "F♭"),
        ("sulfite", "sulfate"),
        ("polish", "Polish"),
        ("1 2", "12"),
    ],
)
def test_a_change_that_may_matter_is_never_silent(col, old, new):
    change(col, old, new)
    report = api.sync(col)
    assert any(new in notice.reason for notice in (*report.warnings, *report.conflicts))


def test_a_sentences_first_capital_is_harmless(col):
    source = add_with_source(col, "{The ferry} leaves", pattern="marked")
    study_all(col)
    edit(col, source, Front="Today {the ferry} leaves")
    assert api.sync(col) == api.Report(updated=1)


def test_a_misspelled_name_is_corrected_on_every_card_of_a_ladder(col):
    source = add_with_source(col, "We drove to Hmaburg last night")
    study_all(col)
    count = col.card_count()
    edit(col, source, Front="We drove to Hamburg last night")
    api.sync(col)
    assert all("Hamburg" in text for text in texts(col))
    assert col.card_count() == count


def test_an_unstudied_card_is_replaced_for_another_answer_and_keeps_its_place(col):
    source = add_with_source(col, "Give {10 mg} {tommorow}", pattern="marked")
    old = cards_by_answer(col)
    col.set_user_flag_for_cards(1, [old["10 mg"].id])
    edit(col, source, Front="Give {100 mg} {tomorrow}")
    api.sync(col)
    new = cards_by_answer(col)
    assert new["tomorrow"].id == old["tommorow"].id
    assert new["100 mg"].id != old["10 mg"].id
    assert (new["100 mg"].due, new["100 mg"].flags) == (old["10 mg"].due, 1)
