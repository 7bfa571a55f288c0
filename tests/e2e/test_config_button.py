import aqt
from aqt.qt import Qt


def test_the_config_button_opens_our_form_which_saves_from_the_keyboard(gui, mw, qtbot):
    addons = aqt.dialogs.open("AddonsDialog", mw.addonManager)
    addons.form.addonList.setCurrentRow(0)
    assert "Multi-Word Cloze" in addons.form.addonList.currentItem().text()
    addons.form.config.click()

    dialog = gui.window("SettingsDialog")
    qtbot.keyClick(dialog.general.mode, Qt.Key.Key_Down)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)

    assert mw.addonManager.getConfig(gui.addon)["clozeMode"] == "all"
    assert gui.windows() == [addons]
