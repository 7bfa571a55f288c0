import aqt
import pytest
from aqt.operations.note import update_note

from tests.harness.add_dialog import AddDriver, add_basic_notes, add_notes_of, cloze_texts

WORDS = [
    ("der Hund", "Der Hund bellt laut.", "The dog barks loudly."),
    ("kaufen", "Sie kauft frisches Brot.", "She buys fresh bread."),
    ("das Auto", "Mein Wagen ist kaputt.", "My car is broken."),
]


def add_words(col, **more):
    rows = [
        {
            "Word": word,
            "Sentence": text,
            "Translation": meaning,
            "Audio": f"[sound:{n}.mp3]",
            **more,
        }
        for n, (word, text, meaning) in enumerate(WORDS)
    ]
    return add_notes_of(col, "Words", rows, deck="German", tags=["a1", "leech"])


def toggle_back(add, name):
    (action,) = (a for a in add.form.pane.back.choices.actions() if a.text() == name)
    action.trigger()
    return add.settle()


def test_choosing_the_prompts_field_as_the_sentence_swaps_the_two(gui, mw):
    add_basic_notes(mw.col, [("Ich bin da", "I am here")])
    add = AddDriver.from_notes(gui, "note:Basic")
    add.choose(add.form.pane.text, "Back")
    assert (add.texts(".strip"), add.texts(".prompt")[0]) == (["I am here"], "Ich bin da")


def test_a_target_field_is_hidden_and_a_note_without_it_is_skipped(gui, mw):
    rows = [("Hund", "Der Hund bellt"), ("Katze", "Die Katze ruht"), ("Maus", "Es ist still")]
    add_basic_notes(mw.col, rows)
    add = AddDriver.from_notes(gui, "note:Basic").preset("Target word")
    assert add.form.pane.target.isVisible()
    assert 'The target "Maus" is not in the sentence' in add.notices()
    add.add_and_close()
    assert sorted(cloze_texts(mw.col)) == ["Der {{c1::Hund}} bellt", "Die {{c1::Katze}} ruht"]


def test_adding_from_a_source_that_has_changed_shows_the_plan_first(gui, mw):
    (source,) = add_basic_notes(mw.col, [("Ich bin hier", "I am here")])
    AddDriver.from_notes(gui, "note:Basic").add_and_close()
    source["Front"] = "Ich bin dort"
    update_note(parent=mw, note=source).run_in_background()
    gui.wait_for_ops()
    add = AddDriver.from_notes(gui, "note:Basic")
    assert "source that has changed" in add.notices()
    assert add.apply().update
    assert not [text for text in cloze_texts(mw.col) if "hier" in text]


def test_edit_source_reopens_text_options_prompt_and_tags(gui, mw):
    add = AddDriver.from_tools(gui, "The quick brown fox jumps").preset("Light")
    add.options.prompt.setText("a < b")
    add.form.tags.setText("mine")
    total = add.settle().total
    add.add_and_close()
    edit = AddDriver.editing(gui, "fox")
    form = edit.form
    assert (form.pane.box.toPlainText(), form.tags.text()) == ("The quick brown fox jumps", "mine")
    assert (form.presets.box.currentText(), form.options.prompt.text()) == ("Light", "a < b")
    assert (edit.total, edit.notices()) == (total, "")
    undo = mw.col.undo_status().last_step
    edit.add_and_close()
    assert mw.col.undo_status().last_step == undo


def test_an_edit_applies_ticks_and_blanks_made_by_hand(gui, mw):
    AddDriver.from_tools(gui, "The quick brown fox").add_and_close()
    edit = AddDriver.editing(gui, "fox").click(".note", 0).click(".word", 1, drag_to=2)
    plan = edit.apply()
    assert (len(plan.remove), len(plan.create), plan.update) == (1, 1, [])
    assert cloze_texts(mw.col)[0] == "The {{c1::quick}} brown fox"
    assert cloze_texts(mw.col)[-1] == "The {{c1::quick brown}} fox"


def test_an_edit_of_the_mode_shows_and_writes_the_same_cards(gui, mw):
    AddDriver.from_tools(gui, "one two three four five").add_and_close()
    edit = AddDriver.editing(gui, "five")
    assert edit.choose(edit.options.mode, "All").total == "8 notes, 8 cards"
    edit.apply()
    assert (mw.col.note_count(), mw.col.card_count()) == (8, 8)


def test_an_edit_says_that_it_writes_the_source_note(gui, mw):
    (source,) = add_basic_notes(mw.col, [("Ich <b>bin</b>&nbsp;hier<br>zu Haus", "I am home")])
    AddDriver.from_notes(gui, "note:Basic").add_and_close()
    edit = AddDriver.editing(gui, "State:_*")
    assert edit.notices() == ""
    edit.type(edit.form.pane.box.toPlainText().replace("Haus", "Hause"))
    assert "also writes this text to the field of your source note" in edit.notices()
    edit.apply()
    source.load()
    assert source["Front"] == "Ich <b>bin</b>&nbsp;hier<br>zu Hause"


def test_a_note_of_the_users_own_has_no_source_to_edit(gui, mw):
    (note,) = add_basic_notes(mw.col, [("a", "b")])
    gui.module("ui.add.launch").edit_source(mw, mw, note.id)
    assert "did not make this note" in gui.window("MessageBox").text()


@pytest.mark.parametrize("preset", ["Target word", "Light", "Full ladder"])
def test_a_blank_made_by_hand_survives_an_edit_of_its_sentence(gui, mw, preset):
    add = AddDriver.from_tools(gui, "one two three four five sxi").preset(preset)
    add.settle().choose(add.options.hint, "None")
    add.click(".word", 1, drag_to=4).add_and_close()
    edit = AddDriver.editing(gui, "sxi").type("one two three four five six")
    edit.apply()
    assert "one {{c1::two three four five}} six" in cloze_texts(mw.col)


def test_words_joined_in_an_edit_are_written_and_come_back(gui, mw):
    gui.store_config(maxSize=1)
    AddDriver.from_tools(gui, "New York sleeps").preset("Full ladder").add_and_close()
    edit = AddDriver.editing(gui, "York")
    edit.dialog.preview.words_button.click()
    edit.settle().click(".join", 0).apply()
    assert sorted(cloze_texts(mw.col)) == ["New York {{c1::sleeps}}", "{{c1::New York}} sleeps"]
    assert AddDriver.editing(gui, "York").texts(".word") == ["New York", "sleeps"]


def test_a_deck_of_words_starts_on_target_word_and_a_skipped_note_is_rescued(gui, mw):
    notes = add_words(mw.col)
    add = AddDriver.from_notes(gui, "note:Words")
    assert (add.form.presets.box.currentText(), add.total) == ("Target word", "2 notes, 2 cards")
    assert add.click(".notice .show").texts(".revealed .strip") == ["Mein Wagen ist kaputt."]
    add.click(".notice .browse")
    browser = aqt.dialogs.open("Browser", mw)
    gui.wait_until(lambda: browser.table.len() == 1)
    assert browser._lastSearchTxt == f"nid:{notes[2].id}"
    assert add.click(".revealed .word", 1).notices() == ""
    add.add_and_close()
    assert "Mein {{c1::Wagen}} ist kaputt." in cloze_texts(mw.col)


def test_several_fields_go_to_the_back(gui, mw):
    add_words(mw.col, Glossary="<p>One more sense of the word.</p>" * 400)
    add = AddDriver.from_notes(gui, "note:Words")
    assert add.form.pane.back.value() == ("Audio",)
    assert "One more sense" in toggle_back(add, "Glossary").texts(".extra")[0]
    assert add.total == "2 notes, 2 cards"
    add.form.pane.copy_tags.click()
    add.settle().add_and_close()
    note = mw.col.get_note(mw.col.find_notes("State:_* bellt")[0])
    assert "One more sense" in note["Back Extra"]
    assert "[sound:0.mp3]" in note["Back Extra"] + note["Audio"]
    assert ("a1" in note.tags, "leech" in note.tags) == (True, False)


def test_fields_preset_and_deck_are_remembered_for_each_note_type(gui, mw):
    add_words(mw.col)
    add = AddDriver.from_notes(gui, "note:Words").preset("Light")
    add.choose(add.form.pane.prompt, "None").form.deck.set_deck("Cloze")
    toggle_back(add, "Translation").add_and_close()
    form = AddDriver.from_notes(gui, "note:Words").form
    assert (form.pane.prompt.currentText(), form.pane.back.value()) == (
        "None",
        ("Audio", "Translation"),
    )
    assert (form.presets.box.currentText(), form.deck.deck) == ("Light", "Cloze")
    form.window().close()
    add_basic_notes(mw.col, [("Ich bin da", "I am here")])
    form = AddDriver.from_notes(gui, "note:Basic").form
    assert (form.presets.box.currentText(), form.deck.deck) == ("Full ladder", "Default")


@pytest.mark.parametrize(
    "stored",
    [
        {"text": "Gone", "prompt": "", "extra": [], "target": "", "copy_tags": False},
        {"text": 3, "extra": None, "deck": [], "preset": "Deleted", "language": 1},
        {"preset": {"hint": "loud"}, "deck": "Deleted"},
    ],
)
def test_what_was_remembered_and_no_longer_fits_is_guessed_again(gui, mw, stored):
    add_words(mw.col)
    gui.store_config(rememberedChoices={"add/Words": stored})
    add = AddDriver.from_notes(gui, "note:Words")
    assert (add.total, add.form.deck.deck) == ("2 notes, 2 cards", "Default")


def test_a_choice_of_fields_that_hides_everything_is_pointed_out(gui, mw):
    add_words(mw.col)
    add = AddDriver.from_notes(gui, "note:Words")
    pane = add.form.pane
    assert not pane.warning.isVisible()
    add.choose(pane.text, "Word")
    assert pane.warning.isVisible()
    assert "would hide all of it" in pane.warning.text()


def test_a_whole_deck_is_followed_and_a_part_of_it_is_not(gui, mw):
    add_words(mw.col)
    part = AddDriver.from_notes(gui, f"nid:{mw.col.find_notes('bellt')[0]}")
    assert not part.form.pane.follows.isChecked()
    part.dialog.close()
    AddDriver.from_notes(gui, "deck:German").add_and_close()
    (card_set,) = gui.module("api").card_sets(mw.col)
    assert card_set.follows == "deck:German note:Words"


def test_change_alters_one_option_of_many_sentences_and_keeps_the_rest(gui, mw):
    add_words(mw.col)
    AddDriver.from_notes(gui, "note:Words").add_and_close()
    cards = mw.col.find_cards("State:_*")
    gui.module("ui.add.launch").change_notes(mw, mw, mw.col.find_notes("State:_*"), "German")
    change = AddDriver(gui)
    assert (change.total, change.form.presets.box.currentText()) == (
        "2 notes, 2 cards",
        "Target word",
    )
    plan = change.choose(change.options.hint, "First letters").apply()
    assert (len(plan.update), len(plan.create), len(plan.remove)) == (2, 0, 0)
    assert cloze_texts(mw.col)[1] == "Sie {{c1::kauft::k…}} frisches Brot."
    assert mw.col.find_cards("State:_*") == cards
