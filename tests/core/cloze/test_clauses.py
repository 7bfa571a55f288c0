"""Cutting a text for reciting."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.reciting.clauses import clauses, natural_phrases
from cloze_addon.core.reciting.labels import find_labels
from cloze_addon.core.text.words import find_words
from cloze_addon.language import named


def clauses_of(text, code="en", longest=16):
    spans = clauses(text, find_words(text), named(code), find_labels([text])[0].spans, longest)
    return [text[start:end] for start, end in spans]


def phrases_of(text, code="en"):
    spans = natural_phrases(Sentence(text), named(code), (0, len(text)))
    return [text[start:end] for start, end in spans]


def test_a_short_line_stays_whole_without_its_labels():
    assert clauses_of("(2) Stop. Look, and listen.") == ["Stop. Look, and listen"]
    assert clauses_of("²He maketh me") == ["He maketh me"]
    assert clauses_of("[Exit Ghost]") == []


def test_a_direction_parts_a_line():
    assert clauses_of("HAMLET: Go on [draws] I follow") == ["Go on", "I follow"]


@pytest.mark.parametrize("code", ["en", ""])
def test_a_long_line_is_cut_at_its_strongest_pauses(code):
    pieces = [
        "No soldier shall, in time of peace, be quartered in any house",
        "the consent of the owner is needed, even in time of war",
    ]
    assert clauses_of("; ".join(pieces), code) == pieces


def test_without_punctuation_a_cut_comes_before_a_clause():
    pieces = [
        "The tenant must pay the full rent on the first day",
        "unless the landlord has agreed in writing to a later date",
    ]
    assert clauses_of(" ".join(pieces)) == pieces


@pytest.mark.parametrize(
    ("code", "line", "phrases"),
    [
        (
            "en",
            "Once upon a midnight dreary, while I pondered, weak and weary,",
            ["Once upon a midnight dreary", "while I pondered", "weak and weary"],
        ),
        (
            "de",
            "Wer reitet so spät durch Nacht und Wind?",
            ["Wer reitet so spät", "durch Nacht und Wind"],
        ),
        ("zh", "举头望明月，低头思故乡。", ["举头望明月", "低头思故乡"]),
        ("en", "Nameless for evermore.", ["Nameless for evermore"]),
    ],
)
def test_a_line_falls_into_its_phrases(code, line, phrases):
    assert phrases_of(line, code) == phrases


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from(["the", "law,", "of", "gives", "up;", "and"]), min_size=1, max_size=40
    ),
    st.sampled_from(["en", ""]),
)
def test_the_pieces_hold_every_word_once(words, code):
    text = " ".join(words)
    bare = [word.strip(",;") for word in words]
    for pieces, most in ((clauses_of(text, code, 8), 8), (phrases_of(text, code), 6)):
        assert [word.strip(",;") for piece in pieces for word in piece.split()] == bare
        assert max(len(piece.split()) for piece in pieces) <= most
