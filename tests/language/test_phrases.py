"""Word classes, names, expressions and natural phrases."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cloze_addon.core.text.words import find_words
from cloze_addon.language import named
from cloze_addon.language.phrases import Analysis


def analysed(code, text, headwords=()):
    spans = find_words(text)
    words = [text[start:end] for start, end in spans]
    return Analysis(named(code), text, spans, frozenset(headwords)), words


def expressions(code, text, headwords=()):
    analysis, words = analysed(code, text, headwords)
    return {e.headword: " ".join(words[at] for at in e.words) for e in analysis.expressions}


@pytest.mark.parametrize(
    ("code", "text", "classes"),
    [
        ("en", "She bought the old house in Paris", "PRON VERB DET ADJ NOUN ADP PROPN"),
        ("de", "Du kaufst das alte Haus in Berlin", "PRON VERB DET ADJ NOUN ADP PROPN"),
        ("fr", "Elle achète l’ancienne maison de Paul", "PRON VERB ADJ NOUN ADP PROPN"),
        ("es", "Ella compró una casa antigua en Madrid", "PRON VERB DET NOUN ADJ ADP PROPN"),
        ("pt", "Ela comprou uma casa antiga em Lisboa", "PRON VERB DET NOUN ADJ ADP PROPN"),
        ("it", "Lei compra una macchina sportiva a Roma", "PRON VERB DET NOUN ADJ ADP PROPN"),
        ("ru", "Она купила старый дом в Москве", "PRON VERB ADJ NOUN ADP PROPN"),
        ("zh", "她從北京帶來禮物", "PRON ADP PROPN VERB NOUN"),
        ("ja", "彼は東京でパンを買いました", "PRON PROPN NOUN VERB"),
    ],
)
def test_words_get_their_classes(code, text, classes):
    assert " ".join(analysed(code, text)[0].classes) == classes


def test_every_word_of_a_name_or_number_is_one():
    analysis, words = analysed("en", "In 2016 the minister visited Great Britain.")
    names = [word for at, word in enumerate(words) if analysis.is_name_or_number(at)]
    assert names == ["2016", "Great", "Britain"]


@pytest.mark.parametrize(
    ("code", "text", "headword", "words"),
    [
        ("en", "She gave up smoking.", "give up", "gave up"),
        ("en", "She gave the whole plan up.", "give up", "gave up"),
        ("en", "They made a quick decision.", "make decision", "made a quick decision"),
        ("en", "He finally made up his mind.", "make up one's mind", "made up his mind"),
        ("en", "We lost both credit cards.", "credit card", "credit cards"),
        ("de", "Er steht früh auf und geht auf die Straße.", "aufstehen", "steht auf"),
        ("de", "Geld spielt hier keine Rolle.", "Rolle spielen", "spielt Rolle"),
        ("fr", "Nous avons besoin de temps.", "avoir besoin", "avons besoin"),
        ("es", "Te echo de menos.", "echar de menos", "echo de menos"),
        ("pt", "Isso não faz sentido.", "fazer sentido", "faz sentido"),
        ("it", "Non vedo l'ora di partire.", "vedere l'ora", "vedo l'ora"),
        ("ru", "Он принял участие в игре.", "принять участие", "принял участие"),
        ("zh", "雖然很累，但是我很高興。", "虽然…但是", "雖然 但是"),
        ("ja", "体に気をつけてください。", "気をつける", "気を つけてください"),
    ],
)
def test_an_expression_is_found_in_any_form(code, text, headword, words):
    assert expressions(code, text)[headword] == words


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "She put the book on the table."),
        ("en", "He gave, up to a point."),
        ("en", "They helped us and bought it."),
        ("de", "Er wartet auf den Bus."),
        ("de", "Sie fährt mit dem Fahrrad."),
    ],
)
def test_words_that_only_meet_are_no_expression(code, text):
    verb = 1
    assert all(verb not in found.words for found in analysed(code, text)[0].expressions)


def test_the_learners_own_headwords_are_expressions():
    text = "He walked the purple plank twice."
    assert expressions("en", text) == {}
    assert expressions("en", text, ["cat", "walk the purple plank"]) == {
        "walk the purple plank": "walked the purple plank"
    }


@pytest.mark.parametrize("code", ["en", "nl"])
def test_a_phrase_is_more_natural_than_a_fragment(code):
    text = {
        "en": "The cost of the new policy was high",
        "nl": "De prijs van het nieuwe huis was hoog",
    }
    analysis, _ = analysed(code, text[code])
    phrase = analysis.naturalness(3, 6)
    assert analysis.naturalness(2, 5) < phrase
    assert all(analysis.naturalness(*run) < phrase / 2 for run in [(1, 4), (2, 4)])


@settings(max_examples=60, deadline=None)
@given(
    st.text("ab É'’-1,. 本をパ", min_size=1, max_size=30), st.sampled_from(["", "de", "fr", "ja"])
)
def test_phrases_cover_any_text(text, code):
    analysis, words = analysed(code, text)
    assert [at for phrase in analysis.phrases() for at in phrase] == list(range(len(words)))
