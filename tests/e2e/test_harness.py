"""The harness itself: a test that uses Anki starts clean and cannot pass over an error."""

import sys
from pathlib import Path

import aqt
import pytest
from aqt.operations import CollectionOp
from aqt.utils import askUser, showInfo

from tests.harness.session import reset


def test_the_built_package_is_what_runs(gui, mw):
    source = Path(gui.module("ui.install").__file__)
    assert source.is_relative_to(mw.addonManager.addonsFolder())
    assert (source.parents[1] / "_vendor/jieba/dict.txt").exists()


@pytest.mark.parametrize("attempt", [1, 2])
def test_each_test_starts_clean(gui, mw, attempt):
    assert (mw.col.note_count(), gui.windows()) == (0, [])
    assert mw.addonManager.getConfig(gui.addon)["minSize"] == 1
    assert not aqt.theme.theme_manager.night_mode

    note = mw.col.new_note(mw.col.models.by_name("Basic"))
    note["Front"] = "left behind"
    CollectionOp(mw, lambda col: col.add_note(note, 1)).run_in_background()
    gui.wait_for_ops()
    assert mw.col.note_count() == 1
    gui.store_config(minSize=3)
    gui.set_dark(True)
    aqt.dialogs.open("Browser", mw)
    editor = aqt.dialogs.open("AddCards", mw).editor
    editor.note.fields[0] = "unsaved"
    editor.loadNote()
    gui.wait_for_js(editor.web, "!!document.querySelector('.rich-text-editable')")


@pytest.mark.skipif(not hasattr(aqt.addcards, "NewAddCards"), reason="this Anki has one editor")
def test_the_new_editor_is_closed_even_while_it_loads(gui, mw):
    aqt.dialogs.open("NewAddCards", mw).load_new_note()
    reset(gui)
    assert (gui.windows(), aqt.dialogs.allClosed()) == ([], True)


def test_web_views_run_scripts_and_are_photographed(gui, mw):
    assert "Default" in gui.wait_for_js(mw.web, "document.body.innerText")
    light = gui.screenshot(mw, "main-light").read_bytes()
    gui.set_dark(True)
    assert gui.screenshot(mw, "main-dark").read_bytes() != light


def test_an_expected_question_is_answered(gui):
    gui.on_modal(lambda box: box.button(box.StandardButton.Yes).click())
    assert askUser("Go on?")


def test_an_unexpected_dialog_fails_instead_of_hanging(gui, monkeypatch):
    monkeypatch.setattr("tests.harness.watchdog.PATIENCE_SECONDS", 0.1)
    with pytest.raises(pytest.fail.Exception, match="Surprise"), gui.watchdog.failing_on_errors():
        showInfo("Surprise")


def test_a_page_that_was_left_while_loading_holds_nothing_up(gui, mw):
    assert gui.js(mw.web, "alert(new TypeError('Failed to fetch')); 'goes on'") == "goes on"
    assert not gui.windows()


def test_writing_to_standard_error_fails(gui):
    with pytest.raises(pytest.fail.Exception, match="Oops"), gui.watchdog.failing_on_errors():
        sys.stderr.write("Oops")


def test_a_failed_operation_fails(gui, mw):
    CollectionOp(mw, lambda col: 1 / 0).run_in_background()
    with pytest.raises(pytest.fail.Exception, match="by zero"), gui.watchdog.failing_on_errors():
        gui.wait_for_ops()
