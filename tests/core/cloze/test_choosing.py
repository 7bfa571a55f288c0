"""Budget, target and hints."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon import api
from cloze_addon.core.cloze.writer import hint_for_words
from cloze_addon.core.options import Hint

SENTENCE = "The committee postponed the vote, and the chairman resigned in the evening."


def answers(notes):
    return [answer for note in notes for answer in re.findall(r"\{\{c\d+::(.*?)\}\}", note)]


@pytest.mark.parametrize("mode", ["all", "sequential"])
def test_a_budget_keeps_content_words_in_several_sizes_and_places(mode):
    chosen = answers(api.generate(SENTENCE, max_cards=4, mode=mode))
    assert len(chosen) == 4
    assert all(set(a.lower().split()) - {"the", "and", "in"} and "," not in a for a in chosen)
    assert len({len(answer.split()) for answer in chosen}) > 1
    words = [word for answer in chosen for word in answer.split() if len(word) > 3]
    assert len(set(words)) == len(words)


def test_a_budget_avoids_an_answer_that_the_front_shows():
    notes = api.generate("extraordinary cats, extraordinary", max_cards=1, max_size=1)
    assert answers(notes) == ["cats"]


def test_a_budget_prefers_what_is_rare_in_the_text_at_hand():
    text = "\n".join(f"yesterday {noun}" for noun in ("kitchen", "gardens", "station", "harbour"))
    assert "yesterday" not in answers(api.generate(text, max_cards=1))


def test_a_budget_above_the_ladder_changes_nothing():
    assert api.generate("a b c d", max_cards=9) == api.generate("a b c d")


@given(st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=20), st.integers(1, 9))
def test_without_a_language_a_budget_gives_that_many_cards_of_the_ladder(words, budget):
    text = " ".join(words)
    everything = answers(api.generate(text, mode="sequential"))
    notes = api.generate(text, max_cards=budget, mode="sequential", language="la")
    assert len(answers(notes)) == min(budget, len(everything))
    assert len(set(notes)) == len(notes)
    assert set(answers(notes)) <= set(everything)


@pytest.mark.parametrize(
    ("text", "target", "cloze"),
    [
        ("The party left the art fair", "art", "The party left the {{c1::art}} fair"),
        ("Art for art.", "ART", "{{c1::Art}} for {{c1::art}}."),
        ("I give  up, don’t I", "give up", "I {{c1::give  up}}, don’t I"),
        ("I don’t know", "don't", "I {{c1::don’t}} know"),
        ("a.b or axb", "a.b", "{{c1::a.b}} or axb"),
        ("駅に自動販売機がある。", "自動販売機", "駅に{{c1::自動販売機}}がある。"),
        ("毎日りんごを食べる。", "食べる", "毎日りんごを{{c1::食べる}}。"),
        ("毎日りんごを食べる。", "りんご", "毎日{{c1::りんご}}を食べる。"),
        ("我喜欢学习中文", "学习", "我喜欢{{c1::学习}}中文"),
    ],
)
def test_a_target_is_hidden_everywhere_on_one_card(text, target, cloze):
    assert api.generate(text, pattern="target", target=target, mode="sequential") == [cloze]


@pytest.mark.parametrize(
    ("text", "target"),
    [("日本に行く", "日"), ("我是学生", "学"), ("no bold", "")],
)
def test_no_note_is_made_without_the_target(text, target):
    assert api.generate(text, pattern="target", target=target) == []


def test_a_target_implies_its_pattern():
    assert api.generate("the art fair", target="art") == ["the {{c1::art}} fair"]


def test_bold_words_are_the_target_when_none_is_named():
    text = "<b>Run</b>ning <strong>late</strong>, still running"
    assert api.generate(text, pattern="target", html=True, mode="sequential") == [
        "{{c1::<b>Run</b>ning}} <strong>{{c2::late}}</strong>, still {{c1::running}}"
    ]


@pytest.mark.parametrize(
    ("words", "first_letters", "length"),
    [
        (["well-known", "a"], "w… …", "••••-••••• •"),
        (["e\u0301te\u0301"], "e\u0301…", "•••"),
        (["学生", "我"], "学… …", "•• •"),
        (["किताब"], "कि…", "•••"),
    ],
)
def test_hints_never_spell_a_word(words, first_letters, length):
    assert hint_for_words(words, Hint.FIRST_LETTERS) == first_letters
    assert hint_for_words(words, Hint.LENGTH) == length


def test_a_hint_goes_inside_its_cloze():
    assert api.generate("good old days", min_size=2, hint="first-letters") == [
        "{{c1::good old::g… o…}} days"
    ]


def test_a_hint_does_not_complete_half_an_opener_in_the_answer():
    (note,) = api.generate("a {{c3 b d", hint="length", min_size=2)
    assert note.startswith("{{c1::a {<wbr>{c3::")
