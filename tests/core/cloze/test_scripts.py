"""Readings, typed answers and a card's language, on a real collection."""

import pytest

from cloze_addon import api
from cloze_addon.core.cloze.sentence import Sentence
from tests.studying import add_with_source, cards_by_answer, face, generated, resync

GERMAN = "Die Fähre verlässt den Hafen vor dem Morgen"


def add(col, text, **options):
    return api.add_text(col, text, deck="Default", **options)


def language(note):
    mark = face(note.cards()[0].question()).select_one(".context > [lang]")
    return mark and (mark["lang"], mark["dir"])


@pytest.mark.parametrize(
    ("text", "words", "first"),
    [
        ("読[よ]む 。[まる]", ["読む"], "{{c1::読[よ]む}} 。[まる]"),
        ("テレビ[;a]を", ["テレビを"], "{{c1::テレビ[;a]を}}"),
        (
            "矢(や)を的(まと)に当てる",
            ["矢を", "的に", "当てる"],
            "{{c1::矢(や)を}}的(まと)に当てる",
        ),
    ],
)
def test_a_reading_or_pitch_code_is_no_word_and_is_hidden_with_its_word(text, words, first):
    assert api.split_words(text) == words
    assert api.generate(text)[0] == first


def test_a_card_shows_readings_as_ruby_and_no_pitch_code(col):
    add(col, "{矢}(や)と テレビ[;a]を 食[た,たべる;k2]べる", pattern="marked")
    (note,) = generated(col)
    assert note["Text"] == (
        "{{c1::<ruby><rb>矢</rb><rt>や</rt></ruby>}}とテレビを<ruby><rb>食</rb><rt>た</rt></ruby>べる"
    )


def test_boundaries_that_the_release_stored_inside_a_reading_still_fit():
    stored = [(0, 5), (5, 11), (11, 14)]
    sentence = Sentence("矢(や)を的(まと)に当てる", boundaries=stored)
    assert sentence.words == ("矢(や)を", "的(まと)に", "当てる")


@pytest.mark.parametrize(
    "text",
    [
        "{図書館[としょかん]}へ",
        "<ruby>{図書館}<rt>としょかん</rt></ruby>へ",
        "<ruby>{図書館}<rp>(</rp><rt>としょかん</rt><rp>)</rp></ruby>へ",
    ],
)
@pytest.mark.parametrize("options", [{"pattern": "marked"}, {"target": "図書館"}])
def test_the_hint_of_a_word_with_a_reading_is_its_first_letter(text, options):
    text = text if "pattern" in options else text.replace("{", "").replace("}", "")
    (cloze,) = api.generate(text, html=True, hint="first-letters", **options)
    assert "::と…}}" in cloze


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Dijo {buenas\xa0noches} y salió", "buenas noches"),
        ("Dijo {buenas&nbsp;noches} y salió", "buenas noches"),
        ("I {don’t} know", "don't"),
        ("{図書館[としょかん]}へ行く", "図書館"),
        ("{<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>}がいる", "猫"),
    ],
)
def test_an_answer_can_be_typed_on_a_keyboard(col, text, typed):
    add(col, text, html=True, pattern="marked", type_in=True)
    (note,) = generated(col)
    expected = col.extract_cloze_for_typing(note["Text"], 1)
    assert note["Type In"]
    assert {span["class"][0] for span in face(col.compare_answer(expected, typed))("span")} == {
        "typeGood"
    }


def test_a_formula_cannot_be_typed_but_the_words_beside_it_can(col):
    add(col, r"Area \(r^2\)", type_in=True)
    assert [note["Type In"] for note in generated(col)] == ["y", ""]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (GERMAN, {}, ("de", "ltr")),
        ("私は毎日図書館で本を読みます。", {}, ("ja", "ltr")),
        ("{ذهب::went} الولد إلى المدرسة.", {"pattern": "marked"}, ("ar", "rtl")),
        ("Tom הולך לבית הספר כל יום", {}, ("he", "rtl")),
        ("Gallia est omnis divisa", {"language": "la"}, ("la", "ltr")),
        ("我們明天去圖書館看書。", {}, ("zh-Hant", "ltr")),
        ("qwx zzkp", {}, None),
    ],
)
def test_a_card_says_its_language_and_direction(col, text, options, expected):
    add(col, text, **options)
    assert {language(note) for note in generated(col)} == {expected}


def test_the_language_is_no_cue(col):
    (warning,) = add(col, f"{{{GERMAN}}}", pattern="marked").warnings
    assert "hides the whole sentence" in warning.reason


def test_a_sync_does_not_guess_the_language_again(col):
    source = add_with_source(col, GERMAN, max_size=1)
    resync(col, source, "Die hard is the name of the film")
    assert {language(note) for note in generated(col)} == {("de", "ltr")}


def test_the_back_shows_the_headword_of_another_form(col):
    add(col, "She gave it up and bought two plums", target=["give up", "plums"])
    cards = cards_by_answer(col)
    assert list(cards) == ["gave | up", "plums"]
    assert face(cards["gave | up"].answer()).select_one(".headword").get_text() == "give up"
    assert not face(cards["gave | up"].question()).select(".headword")
