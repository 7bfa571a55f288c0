"""Making exercises from the Browser, in real Anki."""

import aqt
import pytest
from aqt.qt import QAction, Qt

from cloze_addon import api
from tests.exercises.decks import ALL_KINDS, add_exercises, add_sentences, add_words, exercise
from tests.exercises.samples import WORDS
from tests.sources.test_roles import DECKS
from tools.exercise_decks import add_notes

PEOPLE = [("护士", "hùshi", "nurse"), ("司机", "sījī", "driver")]


def select(gui, search):
    browser = aqt.dialogs.open("Browser", gui.mw, search=(search,))
    gui.wait_until(browser.table.len)
    gui.wait_for_ops()
    browser.table.select_all()
    assert browser.selected_notes()
    return browser


def open_dialog(gui, search="deck:Words"):
    actions = select(gui, search).findChildren(QAction)
    (action,) = (a for a in actions if a.text() == "Add Multi-Word Cloze E&xercises...")
    action.trigger()
    dialog = gui.window("ExerciseDialog")
    dialog.deck.set_deck("Exercises")
    return dialog


def total(gui, dialog):
    gui.wait_until(lambda: dialog.live.is_current)
    return dialog.total.text()


def option(dialog, text):
    return dialog.preview.options.findItems(text, Qt.MatchFlag.MatchExactly)[0]


def set_struck(gui, dialog, text, struck):
    state = Qt.CheckState.Unchecked if struck else Qt.CheckState.Checked
    option(dialog, text).setCheckState(state)
    gui.wait_until(lambda: option(dialog, text).font().strikeOut() == struck)


def add(gui, dialog):
    dialog.go_button.click()
    gui.wait_until(lambda: "ExerciseDialog" not in [type(w).__name__ for w in gui.windows()])
    gui.wait_for_ops()


@pytest.mark.parametrize("dark", [False, True])
def test_the_previewed_exercises_are_added_without_a_struck_option(gui, mw, dark):
    gui.set_dark(dark)
    add_words(mw.col, WORDS + PEOPLE)
    add_sentences(mw.col)
    dialog = open_dialog(gui)
    form = dialog.form
    guessed = [form.fields[role].currentText() for role in ("word", "reading", "meaning")]
    assert guessed == ["Hanzi", "Pinyin", "English"]
    dialog.preview.search.setText("朋友")
    total(gui, dialog)
    set_struck(gui, dialog, "student", True)

    form.sentence_deck.setCurrentText("Sentences")
    for box in form.sentence_kinds.values():
        box.setChecked(True)
    count = int(total(gui, dialog).split()[0])
    assert option(dialog, "student").font().strikeOut()
    for tab in (2, 1, 0):
        form.setCurrentIndex(tab)
        gui.screenshot(dialog, f"exercise-dialog-{tab}-{'dark' if dark else 'light'}")
    dialog.tags.setText("hsk")
    add(gui, dialog)

    assert len(mw.col.find_notes("deck:Exercises tag:hsk")) == count
    assert "student" not in exercise(mw.col, 'English for "朋友"')["Options"]
    assert exercise(mw.col, "他是我的_____")["Context"] == "He is my friend."
    assert mw.col.undo_status().undo == "Add Multi-Word Cloze Exercises"
    mw.undo()
    gui.wait_for_ops()
    assert not mw.col.find_notes("deck:Exercises")


def test_a_strike_that_leaves_too_few_options_can_be_taken_back(gui, mw):
    add_words(mw.col, WORDS[:4])
    dialog = open_dialog(gui)
    dialog.form.prompt_types[2].setChecked(False)
    assert total(gui, dialog) == "8 exercises from 4 notes"
    set_struck(gui, dialog, "doctor", True)
    assert dialog.total.text() == "7 exercises from 4 notes, 1 skipped"
    assert "2 of the 3 fair wrong options" in dialog.preview.detail.text()
    set_struck(gui, dialog, "doctor", False)
    assert dialog.total.text() == "8 exercises from 4 notes"


def test_adding_again_says_that_there_is_nothing_new(gui, mw):
    add_words(mw.col, WORDS[:4])
    dialog = open_dialog(gui)
    count = total(gui, dialog).split()[0]
    add(gui, dialog)
    dialog = open_dialog(gui)
    assert total(gui, dialog).startswith(f"0 exercises from 4 notes, {count} already added")
    assert not dialog.go_button.isEnabled()


def test_what_is_missing_is_said_in_place_of_the_total(gui, mw, tmp_path):
    add_words(mw.col)
    dialog = open_dialog(gui)
    form = dialog.form
    form.fields["example"].setCurrentIndex(0)
    form.sentence_kinds["fill-blank"].setChecked(True)
    gui.wait_until(lambda: "need sentences" in dialog.total.text())
    (tmp_path / "mine.json").write_text("{")
    form.pattern_file.set_path(tmp_path / "mine.json")
    assert "not JSON" in total(gui, dialog)
    form.pattern_file.click()
    form.pairs.setText("买 / 卖, 四")
    assert "“四” has no partner" in total(gui, dialog)
    form.fields["meaning"].setCurrentText("Hanzi")
    assert "another for its meaning" in total(gui, dialog)
    assert not dialog.go_button.isEnabled()


def test_another_language_gets_its_own_prompts_and_the_stored_settings(gui, mw):
    gui.store_config(choiceTotalOptions=2)
    add_sentences(mw.col, [("der Hund", "dog"), ("die Katze", "cat")])
    dialog = open_dialog(gui, "deck:Sentences")
    assert total(gui, dialog) == "4 exercises from 2 notes"
    assert dialog.preview.detail.text() == 'What does "der Hund" mean?\nAnswer: dog'
    assert not dialog.form.prompt_types[2].isEnabled()


def test_anki_s_editor_saving_an_exercise_is_no_hand_edit(gui, mw):
    ids = add_words(mw.col, [("朋友", "péngyou", "friend &amp; [[type:x]]"), *WORDS[1:]])
    add_exercises(mw.col, ids.values())
    note = exercise(mw.col, 'English for "朋友"')
    editor = select(gui, f"nid:{note.id}").editor
    fields = "[...document.querySelectorAll('.rich-text-editable')]"
    as_edited = f"{fields}[2]?.shadowRoot?.querySelector('anki-editable')?.innerHTML"
    note["Options"] = gui.wait_for_js(editor.web, as_edited)
    assert "student" in note["Options"]
    source = mw.col.get_note(ids["学生"])
    source["English"] = "pupil"
    mw.col.update_notes([note, source])
    assert api.sync(mw.col).conflicts == ()
    assert "pupil" in mw.col.get_note(note.id)["Options"]


def test_a_large_selection_is_previewed_and_nothing_is_written(gui, mw):
    add_words(mw.col, [(f"w{n}", "", f"m{n}") for n in range(501)])
    assert total(gui, open_dialog(gui)) == "1,002 exercises from 501 notes"
    assert mw.col.note_count() == 501


def test_a_meaning_that_shows_the_word_is_pointed_out(gui, mw):
    add_words(mw.col, [(*word, f"{word[0]} again") for word in WORDS])
    dialog = open_dialog(gui)
    total(gui, dialog)
    assert not dialog.warning.isVisible()
    dialog.form.fields["meaning"].setCurrentText("Topic")
    total(gui, dialog)
    assert dialog.warning.isVisible()
    assert "“Topic” has the word itself" in dialog.warning.text()


def test_fields_and_deck_are_remembered_for_the_note_type(gui, mw):
    add_words(mw.col, [(*word, word[2].upper()) for word in WORDS])
    add_sentences(mw.col)
    dialog = open_dialog(gui)
    dialog.form.fields["meaning"].setCurrentText("Topic")
    dialog.form.sentence_deck.setCurrentText("Sentences")
    dialog.form.fields["translation"].setCurrentIndex(0)
    total(gui, dialog)
    choices = dialog.form.choices()
    add(gui, dialog)
    gui.module("ui.exercises.dialog").open_exercises(mw, mw, mw.col.find_notes("deck:Words"))
    dialog = gui.window("ExerciseDialog")
    assert (dialog.form.choices(), dialog.deck.deck) == (choices, "Exercises")
    assert (choices["meaning"], choices["translation"]) == ("Topic", "")


def test_exercises_are_reopened_and_changed_in_place(gui, mw):
    add_sentences(mw.col)
    add_exercises(mw.col, add_words(mw.col, WORDS + PEOPLE).values(), kinds=ALL_KINDS)
    note, note_ids = exercise(mw.col, 'English for "朋友"'), mw.col.find_notes("deck:Exercises")
    gui.module("ui.exercises.dialog").change_exercises(mw, mw, note_ids)
    dialog = gui.window("ExerciseDialog")
    dialog.preview.search.setText('English for "朋友"')
    assert total(gui, dialog) == f"{len(note_ids)} exercises from 17 notes"
    assert dialog.form.sentence_deck.currentText() == "Sentences"
    set_struck(gui, dialog, "student", True)
    dialog.form.sentence_kinds["fill-blank"].setChecked(False)
    blanks = len(mw.col.find_notes(r"Prompt:*\_\_*"))
    assert total(gui, dialog).endswith(f"{blanks} to remove")
    gui.screenshot(dialog, "exercise-change")
    dialog.go_button.click()
    gui.window("PlanDialog").go_button.click()
    gui.wait_until(lambda: len(mw.col.find_notes("deck:Exercises")) == len(note_ids) - blanks)
    assert "student" not in mw.col.get_note(note.id)["Options"]


@pytest.mark.parametrize(
    ("deck", "names"),
    [
        ("Lapis", "Expression,MainDefinition,Sentence,SentenceEnglish,ExpressionAudio,Picture"),
        ("Kaishi", "Word,Word Meaning,Sentence,Sentence Meaning,Word Audio,Picture"),
        ("German", "word,meaning,sentence,translation,,"),
    ],
)
def test_the_fields_of_well_known_decks_are_guessed(gui, mw, deck, names):
    add_notes(mw.col, [DECKS[deck]])
    dialog = open_dialog(gui)
    total(gui, dialog)
    roles = ("word", "meaning", "example", "example_translation", "audio", "picture")
    assert ",".join(dialog.form.choices()[role] for role in roles) == names
    assert not dialog.warning.isVisible()
