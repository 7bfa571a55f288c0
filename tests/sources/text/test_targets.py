"""Target words from a deck's own fields."""

from cloze_addon import api
from tests.studying import add_note, cards_by_answer, face, snapshot

DECK = {
    "Hören Sie auf die Ansagen.": "die Ansage, -n",
    "Ich stehe früh auf und gehe auf die Straße.": "aufstehen",
    "Wir wollen heute schwimmen.": "schwimmen",
    "Dieser Lastkraftwagen ist sehr groß.": "der Lkw, -s",
}


def test_the_back_shows_the_headword_and_a_missing_word_is_reported(col):
    notes = [add_note(col, *fields) for fields in DECK.items()]
    report = api.add_from_notes(col, notes, field="Front", target_field="Back", deck="A")
    assert [notice.note_id for notice in report.skipped] == notes[-1:]
    cards = cards_by_answer(col)
    backs = {answer: face(card.note()["Back Extra"]).get_text() for answer, card in cards.items()}
    assert backs == {"Ansagen": "die Ansage, -n", "stehe | auf": "aufstehen", "schwimmen": ""}
    assert "aufstehen" not in cards["stehe | auf"].question()

    before = snapshot(col)
    api.add_from_notes(col, notes, field="Front", target_field="Back", deck="A")
    api.sync(col)
    assert snapshot(col) == before
