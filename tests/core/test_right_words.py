"""Which words New words asks, and which Target word finds."""

import re

import pytest

from cloze_addon import api
from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.vocabulary.terms import terms_of
from cloze_addon.language import named
from cloze_addon.sources.files.word_list import read_word_list


def hidden(notes):
    return sorted(answer for note in notes for answer in re.findall(r"c\d::(.*?)\}\}", note))


@pytest.mark.parametrize(
    ("language", "text", "known", "asked"),
    [
        ("ja", "弟は庭でカメラを使った。", "弟 使う", ["カメラ", "庭"]),
        ("fr", "Où vas-tu avec ce panier ?", "où aller tu avec ce", ["panier"]),
        ("de", "Er hat einen hohen Rang.", "er haben ein hoch ringen", ["Rang"]),
        (
            "fr",
            "Je sors. Messieurs ! Une offre spéciale.",
            "je sortir monsieur un offre spécial",
            [],
        ),
        ("ja", "聞いた。", "聞く", []),
        ("ar", "الكتاب", "كتاب", []),
        ("en", "W-what is that?", "is that what", []),
        ("en", "A tractor.\nA tractor.", "a", ["tractor"]),
    ],
)
def test_only_the_unknown_words_are_asked(language, text, known, asked):
    notes = api.generate(text, pattern="unknown", known=known.split(), language=language)
    assert hidden(notes) == asked


@pytest.mark.parametrize(
    ("language", "text", "headword"),
    [
        ("fr", "Dans 10 secondes", "seconde"),
        ("fr", "un moule perdu", "moule"),
        ("ko", "오늘은 춥습니다", "춥다"),
        ("ko", "김치가 매워요", "맵다"),
    ],
)
def test_the_dictionary_form_suits_the_sentence(language, text, headword):
    assert headword in [word.headword for word, _ in terms_of(Sentence(text), named(language))]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("the 2276\nfarmer 12\n", {"the", "farmer"}),
        ("sell; en; 900\nhis; en; 20\n", {"sell", "his"}),
        ("#separator:tab\n#html:true\n猫[ねこ]\tcat\n食[た]べる\tto eat\n", {"猫", "食べる"}),
        ("fenêtre\ndéjà\n", {"fenêtre", "déjà"}),
    ],
)
def test_a_word_list_as_people_have_it(tmp_path, content, words):
    (path := tmp_path / "known.txt").write_text(content, encoding="utf-8")
    assert read_word_list(path, encoding="cp1252") == words


@pytest.mark.parametrize(
    ("text", "target", "found"),
    [
        ("Y sin embargo vino", "sin\u200b \u200bembargo", "sin embargo"),
        ("ﾊﾞｽを待つ", "バス", "ﾊﾞｽ"),
        ("It is _really_ good", "really", "really"),
        ("5층에 살아요", "층", "층"),
    ],
)
def test_a_target_is_found_however_it_is_typed(text, target, found):
    (answer,) = hidden(api.generate(text, target=target))
    assert found in answer
