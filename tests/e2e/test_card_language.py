"""What the template makes of a note's language, direction and readings, in Anki's reviewer."""

import pytest

from tests.e2e.reviewer import Reviewing

TEXT = "document.querySelector('.text')"


def review(gui, text, **options):
    gui.module("api").add_text(gui.mw.col, text, deck="Default", pattern="marked", **options)


def as_the_release_wrote_it(col):
    note = col.get_note(col.find_notes("")[0])
    note["Context"] = ""
    col.update_note(note)


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("text", "direction", "language"),
    [
        ("{ذهب::went} الولد إلى المدرسة.", "rtl", "ar"),
        ("Tom {הולך} לבית הספר כל יום", "rtl", "he"),
        ("{שלום} is the word that they use for peace", "ltr", "en"),
        ("私は{直ちに}骨を折った。", "ltr", "ja"),
    ],
)
def test_both_faces_have_the_direction_and_language(gui, text, direction, language, is_old):
    review(gui, text)
    if is_old:
        as_the_release_wrote_it(gui.mw.col)
    expected = [direction, "" if is_old and language != "ja" else language]
    reviewing = Reviewing(gui).start()
    look = f"[getComputedStyle({TEXT}).direction, {TEXT}.lang]"
    assert reviewing.js(look) == expected
    reviewing.turn()
    assert reviewing.js(look) == expected


def test_a_word_with_a_reading_is_typed_and_shows_its_reading(gui):
    review(gui, "毎日 {図書館[としょかん]}へ 行[い]く", type_in=True)
    reviewing = Reviewing(gui).start()
    reviewing.type("図書館")
    reviewing.turn()
    assert reviewing.texts(".typeGood") == ["図書館"]
    assert not reviewing.texts(".typeBad, .typeMissed")
    reading = "getComputedStyle(document.querySelector('.cloze rt'), '::before').content"
    assert reviewing.js(reading) == '"としょかん"'


def test_a_long_card_scrolls_to_its_blank(gui):
    review(gui, "A line of it.<br>" * 200 + "And its {end}.", html=True)
    reviewing = Reviewing(gui).start()
    bottom = "document.querySelector('.cloze').getBoundingClientRect().bottom"
    assert gui.wait_until(lambda: 0 < reviewing.js(bottom) <= reviewing.js("innerHeight"))
