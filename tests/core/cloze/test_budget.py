"""What a budget hides when the language is known."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cloze_addon import api

_CLOZE = re.compile(r"\{\{c(\d+)::(.*?)\}\}")


def cards(text, language="en", max_cards=4, **options):
    """The answer of each card, with … between its parts."""
    notes = api.generate(text, language=language, max_cards=max_cards, **options)
    found = [_CLOZE.findall(note) for note in notes]
    assert all(len({number for number, _ in clozes}) == 1 for clozes in found)
    return [" … ".join(re.sub("<.*?>", "", answer) for _, answer in clozes) for clozes in found]


@pytest.mark.parametrize("language", ["en", "auto"])
def test_expressions_come_first(language):
    text = "She gave up smoking in spite of the pressure."
    assert set(cards(text, language, 2)) == {"gave up", "in spite of"}
    assert set(cards(text, language)) == {"gave up", "smoking", "in spite of", "the pressure"}


@pytest.mark.parametrize("mode", ["all", "sequential"])
@pytest.mark.parametrize(
    ("language", "text", "answer"),
    [
        ("en", "She gave it up.", "gave … up"),
        ("de", "Er steht jeden Tag früh auf.", "steht … auf"),
    ],
)
def test_the_two_parts_of_an_expression_are_one_card(mode, language, text, answer):
    assert cards(text, language, 1, mode=mode) == [answer]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("He took up weight training last year.", "took up"),
        ("They turned down the generous offer.", "turned down"),
        ("We must carry out further tests.", "carry out"),
        ("We ran out of milk.", "ran out of"),
    ],
)
def test_a_phrasal_verb_is_asked_without_its_object(text, answer):
    assert answer in cards(text)


def test_a_phrase_leaves_a_content_word_to_go_by():
    assert "drink tea" not in cards("I drink tea.")


def test_an_expression_that_leads_on_takes_its_object():
    assert "because of heavy rain" in cards("The match was cancelled because of heavy rain.")
    assert "listening to" in cards("I'm listening to the radio.")


def test_an_expression_is_not_cut_to_fit_the_sizes():
    assert cards("She gave up smoking.", max_size=1) == ["smoking"]


def test_names_and_numbers_leave_a_sentence_with_fewer_cards():
    assert cards("Mr Osborne flew to Washington in 2016.") in (["flew"], ["flew to Washington"])


@pytest.mark.parametrize("text", ["Angela Merkel, 2016", "It is what it is."])
def test_a_sentence_without_a_good_blank_still_gets_one(text):
    assert len(cards(text)) == 1


@pytest.mark.parametrize(
    ("language", "text", "answer"),
    [
        ("en", "The committee postponed <b>its</b> controversial vote.", "its"),
        ("en", "She <b>gave</b> the difficult project up.", "gave … up"),
        ("de", "Ich <b>stehe</b> früh <b>auf</b> und frühstücke.", "stehe … auf"),
        ("ja", "毎日<b>りんご</b>を食べて、公園を散歩します。", "りんご"),
        ("la", "Gallia est omnis divisa <b>in</b> partes tres.", "in"),
    ],
)
def test_a_bold_word_is_always_asked(language, text, answer):
    assert cards(text, language, 1, html=True) == [answer]


def test_what_the_front_shows_is_not_asked():
    assert cards("The giraffe saw two giraffes.") == ["saw"]
    assert "giraffe" not in " ".join(cards("The giraffe sleeps.", title="Giraffe"))


def test_an_unknown_word_is_preferred():
    text = "The carpenter repaired a chimney."
    for unknown in ("carpenter", "chimney"):
        known = {"the", "a", "carpenter", "repair", "chimney"} - {unknown}
        assert unknown in cards(text, max_cards=1, known=known)[0]


def test_a_headword_of_the_learner_is_hidden_whole():
    text = "Reluctantly he walked the purple plank with his accomplice."
    assert "walked the purple plank" in cards(text, known={"walk the purple plank"})


@pytest.mark.parametrize("language", ["en", "la"])
def test_labels_are_never_asked(language):
    asked = " ".join(cards("(2) BERNARDO: Long live [draws sword] our king", language, 9))
    assert "king" in asked
    assert not re.search("2|BERNARDO|draws|sword", asked)


def test_a_formula_is_worth_a_card():
    assert cards(r"So it is \(E = mc^2\) for us.", max_cards=1) == [r"\(E = mc^2\)"]


_WORDS = ["the", "old", "man", "gave", "up,", "it", "in", "spite", "of", "Paris", "12", "smoking"]


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(_WORDS), min_size=5, max_size=16), st.integers(1, 4), st.integers(1, 3)
)
def test_cards_keep_to_the_budget_and_the_sizes(words, budget, size):
    answers = cards(" ".join(words), max_cards=budget, min_size=size, max_size=size + 1)
    assert 1 <= len(answers) <= budget
    assert all(size <= len(answer.replace("…", "").split()) <= size + 1 for answer in answers)
