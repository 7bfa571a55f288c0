import aqt
import pytest
from aqt.qt import QAction, QDialogButtonBox, QKeySequence, QShortcut, Qt

Button = QDialogButtonBox.StandardButton

CHANGED = {
    "clozeMode": "all",
    "minSize": 2,
    "maxSize": 5,
    "startPreset": "Poems",
    "deck": "Languages::<Español>",
    "tags": ["one", "two::three"],
    "editorShortcut": "Ctrl+Alt+K",
    "browserShortcut": "",
    "convertHighlightsToCloze": False,
    "keepStudiedNotes": False,
    "burySameSentence": False,
    "presets": {"Poems": {"max_size": 3}},
    "rememberedChoices": {"add/Basic": {"deck": "Words"}},
    "choiceTotalOptions": 7,
    "choiceMinDistractors": 5,
    "choiceMaxDistractors": 6,
    "choiceShuffleOptions": False,
    "blankTotalOptions": 6,
    "blankMinDistractors": 4,
    "blankShuffleOptions": False,
    "reorderShuffleChunks": False,
}


def open_settings(gui):
    return gui.module("ui.settings.dialog").open_settings(gui.mw)


def stored(gui):
    return gui.mw.addonManager.getConfig(gui.addon)


def defaults(gui):
    return gui.mw.addonManager.addonConfigDefaults(gui.addon)


def press(dialog, button):
    dialog.buttons.button(button).click()


def test_the_form_shows_and_saves_every_key(gui):
    assert all(CHANGED[key] != value for key, value in defaults(gui).items())
    gui.store_config(**CHANGED)
    dialog = open_settings(gui)
    assert not dialog.problems.isVisible()
    gui.mw.addonManager.writeConfig(gui.addon, {})
    press(dialog, Button.Ok)
    assert stored(gui) == CHANGED


def test_restore_defaults_resets_everything_but_presets(gui):
    gui.store_config(**CHANGED)
    dialog = open_settings(gui)
    press(dialog, Button.RestoreDefaults)
    press(dialog, Button.Ok)
    assert stored(gui) == defaults(gui) | {
        key: CHANGED[key] for key in ("presets", "rememberedChoices")
    }


def test_choices_are_remembered_by_window_and_note_type(gui, mw):
    store = gui.module("ui.config_store")
    store.remember(mw, "add", "Basic", {"deck": "Words"})
    store.remember(mw, "exercises", "Basic", {"deck": "Drills"})

    assert store.recall(mw, "add", "Basic") == {"deck": "Words"}
    assert store.recall(mw, "add", "Cloze") == {}


def test_cancel_saves_nothing(gui):
    gui.store_config(**CHANGED)
    dialog = open_settings(gui)
    press(dialog, Button.RestoreDefaults)
    dialog.presets.setCurrentRow(0)
    dialog.delete_preset.click()
    press(dialog, Button.Cancel)
    assert stored(gui) == CHANGED


def test_a_preset_is_deleted(gui):
    gui.store_config(presets={"Poems": {"max_size": 3}, "Laws": {}})
    dialog = open_settings(gui)
    assert not dialog.delete_preset.isEnabled()
    dialog.presets.setCurrentRow(0)
    dialog.delete_preset.click()
    press(dialog, Button.Ok)
    assert stored(gui)["presets"] == {"Poems": {"max_size": 3}}


def test_broken_values_are_named_then_mended_and_unknown_keys_kept(gui):
    gui.store_config(clozeMode="<b>both</b>", minSize=-3, fromTheFuture=1)
    dialog = open_settings(gui)
    assert dialog.problems.isVisible()
    assert 'clozeMode cannot be "<b>both</b>"' in dialog.problems.text()
    assert "minSize cannot be -3" in dialog.problems.text()
    press(dialog, Button.Ok)
    assert stored(gui) == defaults(gui) | {"fromTheFuture": 1}


@pytest.mark.parametrize("garbage", [None, "text", [1]])
def test_settings_that_are_no_object_give_the_defaults(gui, garbage):
    gui.mw.addonManager.writeConfig(gui.addon, garbage)
    press(open_settings(gui), Button.Ok)
    assert stored(gui) == defaults(gui)


@pytest.mark.parametrize(
    ("modifiers", "cause"),
    [
        (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier, "the same"),
        (Qt.KeyboardModifier.NoModifier, "cannot be a shortcut"),
    ],
)
def test_a_shortcut_that_would_not_work_is_refused(gui, qtbot, modifiers, cause):
    dialog = open_settings(gui)
    qtbot.keyClick(dialog.general.browser_shortcut, Qt.Key.Key_M, modifiers)
    assert cause in dialog.objection.text()
    dialog.accept()
    assert dialog.isVisible()

    qtbot.keyClick(dialog.general.browser_shortcut, Qt.Key.Key_F8)
    press(dialog, Button.Ok)
    assert stored(gui)["browserShortcut"] == "F8"


def test_an_empty_size_range_is_refused(gui):
    dialog = open_settings(gui)
    dialog.general.min_size.setValue(4)
    dialog.general.max_size.setValue(2)
    assert "below the smallest" in dialog.objection.text()
    assert not dialog.buttons.button(Button.Ok).isEnabled()


def test_a_filtered_deck_is_refused(gui, mw):
    mw.col.decks.new_filtered("Cram")
    dialog = open_settings(gui)
    assert dialog.general.deck.findText("Cram") == -1
    dialog.general.deck.setCurrentText("cram")
    assert "filtered deck" in dialog.objection.text()


def test_exercise_numbers_never_contradict_each_other(gui):
    form = open_settings(gui).exercises
    seen = []
    form.changed.connect(lambda: seen.append(form.value().multiple_choice))
    form.choice_total.setValue(8)
    form.choice_min.setValue(7)
    assert seen[-1].max_distractors == 7
    form.choice_total.setValue(2)
    assert seen[-1].min_distractors == 1


def test_the_window_closes_with_the_profile(gui, mw):
    open_settings(gui)
    mw.unloadProfile(lambda: None)
    assert gui.windows() == []


def test_the_default_shortcuts_are_free_in_the_browser(gui, mw):
    gui.store_config(editorShortcut="", browserShortcut="")
    browser = aqt.dialogs.open("Browser", mw)
    taken = [key for action in browser.findChildren(QAction) for key in action.shortcuts()]
    taken += [shortcut.key() for shortcut in browser.findChildren(QShortcut)]
    assert QKeySequence("Ctrl+Alt+F") in taken
    assert QKeySequence(defaults(gui)["editorShortcut"]) not in taken
    assert QKeySequence(defaults(gui)["browserShortcut"]) not in taken
