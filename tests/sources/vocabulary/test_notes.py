"""Vocabulary and sentence notes as people really fill them in."""

import pytest

from cloze_addon.core.wanted import SourceNote
from cloze_addon.sources.vocabulary.notes import SentenceFields, VocabularyFields


def note(**fields):
    return SourceNote(1, "guid", fields)


@pytest.mark.parametrize(
    ("field", "reading"),
    [
        ("食[た]べ 物[もの]", "たべもの"),
        ("<b>食[た]べ</b> 物[もの][sound:a.mp3]", "たべもの"),
        (
            "<ruby>食<rp>(</rp><rt>た</rt><rp>)</rp></ruby>べ<ruby>物<rt>もの</rt></ruby>",
            "たべもの",
        ),
        ("朋友[péngyou]", "péngyou"),
        ("たべもの", "たべもの"),
        ("[fuːd]", "[fuːd]"),
    ],
)
def test_furigana_is_the_reading(field, reading):
    entry = VocabularyFields("W", "M", "R").read(note(W="食[た]べ 物[もの]", M="food", R=field), ())
    assert (entry.point.word, entry.point.reading) == ("食べ物", reading)


@pytest.mark.parametrize(
    ("example", "translation", "expected"),
    [
        ("他是我的朋友。<br>Tā shì wǒ de péngyou.", "He is my friend.", "He is my friend."),
        ("<div>他是我的朋友。</div><div>He is my friend.</div>", "", ""),
        ("<li>你好。<li>他是我的朋友。", "Hello.<br>He is my friend.", "He is my friend."),
    ],
)
def test_of_an_example_s_lines_the_one_with_the_word_is_used(example, translation, expected):
    fields = VocabularyFields("W", "M", example="E", example_translation="T")
    own = fields.read(note(W="朋友", M="friend", E=example, T=translation), ()).example
    assert (own.text, own.translation) == ("他是我的朋友。", expected)


def test_a_translation_does_not_repeat_its_sentence():
    read = SentenceFields("Front", "Back").read(
        note(Front="我很好。", Back="我很好。<br>I'm fine.")
    )
    assert (read.text, read.translation) == ("我很好。", "I'm fine.")
