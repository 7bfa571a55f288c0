import gc

import aqt
import pytest
from aqt import gui_hooks
from aqt.qt import QApplication, Qt
from PyQt6.QtTest import QTest

from tests.harness.add_dialog import AddDriver, cloze_texts

FOX = "The quick brown fox"
MANY = "\n".join(f"Line{n} number one has exactly eight short words{n}" for n in range(40))


def test_a_sentence_gives_the_full_ladder_with_a_live_total(gui, mw):
    add = AddDriver.from_tools(gui, FOX)
    assert (add.form.presets.box.currentText(), add.total) == ("Full ladder", "5 notes, 6 cards")
    assert not add.options.mode.isVisible()
    assert add.texts(".size-name") == ["1 word", "2 words"]
    assert add.notes()[-1] == {
        "ticked": True,
        "fronts": ["[...] brown fox", "The quick [...]"],
        "backs": [FOX, FOX],
        "prompts": [None, None],
    }
    assert mw.col.note_count() == 0


def test_settings_give_the_defaults(gui, mw):
    gui.store_config(clozeMode="all", minSize=2, maxSize=2, deck="New::Deck", tags=["a", "b"])
    AddDriver.from_tools(gui, "one two three four five").add_and_close()
    assert cloze_texts(mw.col) == [
        "{{c1::one two}} {{c1::three four}} five",
        "one {{c1::two three}} {{c1::four five}}",
    ]
    assert len(mw.col.find_notes("deck:New::Deck tag:a tag:b")) == 2


def test_ctrl_enter_straight_after_typing_adds_that_text(gui, mw):
    add = AddDriver.from_tools(gui, "old text")
    add.dialog.activateWindow()
    gui.wait_until(add.dialog.isActiveWindow)
    box = add.form.pane.box
    box.selectAll()
    QTest.keyClicks(box, "new words")
    QTest.keyClick(box, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    add.wait_until_closed()
    assert cloze_texts(mw.col) == ["{{c1::new}} words", "new {{c1::words}}"]


def test_enter_in_a_field_neither_adds_nor_closes(gui, mw):
    add = AddDriver.from_tools(gui, FOX)
    QTest.keyClick(add.form.tags, Qt.Key.Key_Return)
    gui.wait_for_ops()
    assert (gui.windows(), mw.col.note_count()) == ([add.dialog], 0)


def test_tab_passes_through_every_part_and_the_preview_once(gui):
    add = AddDriver.from_tools(gui, FOX)
    add.dialog.activateWindow()
    gui.wait_until(add.dialog.isActiveWindow)
    visited = []
    while QApplication.focusWidget() is not add.dialog.go_button and len(visited) < 20:
        visited.append(QApplication.focusWidget())
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        gui.wait(0.15)
    form = add.form
    assert visited == [
        *(form.pane.box, form.presets.box, form.options.min_size, form.options.max_size),
        *(form.options.max_cards, form.options.fold, form.deck, form.tags, add.view.focusProxy()),
    ]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("  ", {}, "no word to hide"),
        ("?!", {}, "no word to hide"),
        (FOX, {"minSize": 3}, "allows at most 2"),
        (FOX, {"deck": "Cram"}, "filtered deck"),
        ("word " * 201, {}, "more than 200 words"),
    ],
    ids=["blank", "no word", "sizes", "filtered deck", "too long"],
)
def test_an_error_names_its_cause_and_the_text_stays(gui, mw, text, settings, cause):
    mw.col.decks.new_filtered("Cram")
    gui.store_config(**settings)
    add = AddDriver.from_tools(gui, text)
    assert cause in add.notices() or not text.strip()
    add.add()
    assert cause in add.answer("OK")
    assert (add.form.pane.box.toPlainText(), mw.col.note_count()) == (text, 0)


def test_an_empty_size_range_is_explained_and_a_preset_mends_it(gui):
    add = AddDriver.from_tools(gui, FOX)
    add.options.max_size.setValue(1)
    add.options.min_size.setValue(2)
    assert "size range is empty" in add.settle().notices()
    assert add.preset("Full ladder").total == "5 notes, 6 cards"


def test_adding_the_same_text_again_says_so(gui, mw):
    AddDriver.from_tools(gui, FOX).add_and_close()
    add = AddDriver.from_tools(gui, FOX)
    assert add.total == "0 notes, 0 cards"
    assert "already in your collection" in add.notices()
    add.add()
    assert "already in your collection" in add.answer("OK")
    assert mw.col.note_count() == 5


def test_the_preview_follows_an_undo_in_the_main_window(gui, mw):
    AddDriver.from_tools(gui, FOX).add_and_close()
    add = AddDriver.from_tools(gui, FOX)
    mw.undo()
    gui.wait_for_ops()
    assert add.settle().total == "5 notes, 6 cards"


def test_notes_that_the_preview_did_not_show_are_not_added(gui, mw):
    AddDriver.from_tools(gui, FOX).add_and_close()
    add = AddDriver.from_tools(gui).preset("Full ladder").type(f"{FOX}\nHello there")
    mw.col.remove_notes(mw.col.find_notes(""))  # unannounced, as by another add-on
    add.add()
    assert "changed since the preview" in add.answer("OK")
    assert (mw.col.note_count(), add.settle().total) == (0, "7 notes, 8 cards")


def test_a_bad_line_is_listed_and_the_rest_go_in(gui, mw):
    add = AddDriver.from_tools(gui, "Hello there\n***\nGood night").preset("Full ladder")
    assert add.texts(".skipped li") == [
        "***: There is no word to hide: the text is blank or has no letter or digit."
    ]
    add.add_and_close()
    assert mw.col.note_count() == 4


def test_several_sentences_change_the_guess_unless_the_user_chose(gui):
    add = AddDriver.from_tools(gui, MANY)
    assert add.form.presets.box.currentText() == "Facts"
    assert add.type(FOX).form.presets.box.currentText() == "Full ladder"
    assert add.preset("Full ladder").type(MANY).form.presets.box.currentText() == "Full ladder"


def test_the_target_preset_asks_for_its_word(gui):
    add = AddDriver.from_tools(gui, FOX).preset("Target word")
    assert add.options.target.isVisible()
    add.options.target.setText("BROWN")
    assert add.settle().fronts() == ["The quick [...] fox"]


def test_every_option_reaches_the_notes(gui, mw):
    add = AddDriver.from_tools(gui, "one two three four")
    options = add.options
    options.overlaps.click()
    add.settle().choose(options.hint, "First letters")
    options.prompt.setText("1 < 2")
    options.type_in.click()
    options.stepwise.click()
    assert add.settle().texts(".prompt")[0] == "1 < 2"
    add.add_and_close()
    note = mw.col.get_note(min(mw.col.find_notes("")))
    assert note["Text"].startswith("{{c1::one::o")
    assert (note["Prompt"], note["Type In"]) == ("1 &lt; 2", "y")
    assert (mw.col.note_count(), len(mw.col.find_cards("is:suspended"))) == (7, 3)


def test_a_saved_preset_outlasts_a_change_of_the_settings(gui):
    add = AddDriver.from_tools(gui, FOX)
    add.options.min_size.setValue(2)
    assert add.form.presets.box.currentIndex() == -1
    add.form.presets.save("Pairs")
    add.dialog.done(0)
    gui.store_config(clozeMode="all")
    assert AddDriver.from_tools(gui, FOX).preset("Pairs").total == "1 note, 2 cards"


def test_a_broken_preset_is_named_and_changes_nothing(gui):
    gui.store_config(presets={"Odd": {"hint": "loud"}})
    add = AddDriver.from_tools(gui, FOX).preset("Odd")
    assert '"Odd" cannot be used' in add.answer("OK")
    assert add.total == "5 notes, 6 cards"


def test_a_flood_is_counted_in_days_and_light_is_offered(gui, mw):
    deck = mw.col.decks.get(1)
    mw.col.decks.save({**deck, "newLimit": 50})
    add = AddDriver.from_tools(gui, MANY).preset("Full ladder")
    assert add.total == "520 notes, 800 cards"
    add.add()
    warning = add.answer("Use Light")
    assert "800 cards" in warning
    assert "50 new cards a day, that is 16 days" in warning
    assert (add.settle().form.presets.box.currentText(), mw.col.note_count()) == ("Light", 0)
    add.preset("Full ladder").add()
    add.answer("Add All")
    add.wait_until_closed()
    assert mw.col.card_count() == 800


def test_cancelling_writes_nothing_and_keeps_the_dialog_usable(gui, mw, monkeypatch):
    add = AddDriver.from_tools(gui, FOX)
    with monkeypatch.context() as patch:
        patch.setattr(mw.progress, "want_cancel", lambda: True)
        add.add()
    assert mw.col.note_count() == 0
    add.settle().add_and_close()
    assert mw.col.note_count() == 5


def test_closing_asks_before_typed_text_is_lost(gui):
    add = AddDriver.from_tools(gui, FOX)
    add.dialog.close()
    add.answer("Keep Editing")
    assert add.dialog.isVisible()
    add.dialog.close()
    add.answer("Discard")
    add.wait_until_closed()
    assert aqt.dialogs.allClosed()


def test_it_closes_with_the_profile_while_a_preview_is_under_way(gui, mw):
    add = AddDriver.from_tools(gui)
    add.form.pane.box.setPlainText("\n".join(f"{n} {FOX} {FOX} {FOX}" for n in range(5000)))
    gui.wait(0.3)
    unloaded = []
    mw.unloadProfile(lambda: unloaded.append(True))
    add.answer("Discard")
    gui.wait_until(unloaded.copy)
    assert (mw.col, gui.windows()) == (None, [])


def test_its_size_is_remembered(gui):
    first = AddDriver.from_tools(gui).dialog
    first.resize(730, 510)
    first.close()
    size = AddDriver.from_tools(gui).dialog.size()
    assert (size.width(), size.height()) == (730, 510)


def test_a_broken_setting_is_named_and_its_default_used(gui):
    gui.store_config(clozeMode="random")
    add = AddDriver.from_tools(gui, "The quick brown fox")
    assert 'clozeMode cannot be "random"' in add.notices()
    assert add.total == "5 notes, 6 cards"


def test_garbage_collected_just_after_add_leaves_no_hook_behind(gui):
    hooks = gui_hooks.theme_did_change.count()
    dialog = gui.module("ui.add.launch").add_from_text(gui.mw, "Gulls follow")
    gui.wait_for_ops()
    dialog.accept()
    del dialog
    gc.collect()
    gui.wait_until(lambda: gui_hooks.theme_did_change.count() == hooks, timeout=5)


def test_a_long_preview_shows_its_progress_and_can_be_stopped(gui):
    add = AddDriver.from_tools(gui)
    add.form.pane.box.setPlainText("\n".join(f"{FOX} {n} {FOX} {FOX}" for n in range(10_000)))
    gui.wait_until(add.dialog.stop_button.isVisible)
    add.dialog.stop_button.click()
    assert "cancelled" in add.settle().notices()
    assert add.type(FOX).total == "5 notes, 6 cards"
