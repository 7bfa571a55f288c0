import threading

import aqt.utils
import pytest
from aqt.qt import QDialog, Qt

from tests.studying import add_note, add_with_source, edit, snapshot, texts


@pytest.fixture
def source(mw):
    """A source note that has changed since its note was made."""
    note_id = add_with_source(mw.col, "The {fery} leaves", pattern="marked")
    edit(mw.col, note_id, Front="The {ferry} leaves")
    return note_id


@pytest.fixture
def plan_sync(gui):
    return gui.module("sync.refreshing").plan_sync


def run(gui, job, **arguments):
    gui.module("ui.operations").run_job(gui.mw, gui.mw, job, **arguments)
    gui.wait_for_ops()


def confirm(gui):
    gui.window("PlanDialog").accept()
    gui.wait_for_ops()


def never(plan):
    return False


def test_nothing_to_do_needs_no_window(gui, mw, plan_sync):
    add_with_source(mw.col, "Gulls follow")
    undo = mw.col.undo_status()

    run(gui, plan_sync)

    assert gui.windows() == [aqt.utils._tooltipLabel]
    assert "Everything is up to date." in aqt.utils._tooltipLabel.text()
    assert mw.col.undo_status() == undo


def test_the_step_after_the_write_runs_in_the_background_before_the_callback(
    gui, source, plan_sync
):
    calls = []

    def after_write(col, outcome):
        calls.append((texts(col), threading.current_thread() is threading.main_thread()))

    run(gui, plan_sync, ask_if=never, after_write=after_write, on_done=calls.append)

    assert calls[0] == (["The {{c1::ferry}} leaves"], False)
    assert calls[1].report.updated == 1


def test_an_error_after_the_write_is_shown_and_anki_still_hears_of_the_write(
    gui, mw, source, plan_sync
):
    def after_write(col, outcome):
        raise gui.module("core.errors").ClozeError("The file is read-only.")

    run(gui, plan_sync, ask_if=never, after_write=after_write)

    assert gui.window("MessageBox").text() == "The file is read-only."
    assert "Sync" in mw.form.actionUndo.text()


def test_a_users_error_is_a_plain_message(gui):
    abandoned = []

    def job(col, policy, progress):
        raise gui.module("core.errors").ClozeError("No field <b>Front</b>.")

    run(gui, job, on_abandoned=lambda: abandoned.append(True))

    box = gui.window("MessageBox")
    assert (box.text(), box.textFormat()) == ("No field <b>Front</b>.", Qt.TextFormat.PlainText)
    assert abandoned == [True]


def test_an_unrelated_change_does_not_ask_again(gui, mw, source, plan_sync):
    run(gui, plan_sync)
    add_note(mw.col, "Unrelated")

    confirm(gui)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves"]


def test_a_plan_that_has_become_another_is_shown_again(gui, mw, source, plan_sync):
    run(gui, plan_sync)
    edit(mw.col, source, Front="The {ferry} leaves at six")

    confirm(gui)
    assert texts(mw.col) == ["The {{c1::fery}} leaves"]
    confirm(gui)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves at six"]


def test_a_stale_plan_that_needs_no_confirmation_is_made_again(gui, mw, source, plan_sync):
    policy = gui.module("ui.operations").default_policy(mw)
    stale = plan_sync(mw.col, policy, lambda done, total: None)
    edit(mw.col, source, Front="The {ferry} leaves at six")

    run(gui, plan_sync, plan=stale, ask_if=never)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves at six"]


@pytest.mark.parametrize("while_writing", [False, True])
def test_closing_the_progress_window_cancels(gui, mw, source, plan_sync, while_writing):
    before, abandoned = snapshot(mw.col), []
    if while_writing:
        run(gui, plan_sync, on_abandoned=lambda: abandoned.append(True))
    gate = threading.Event()
    mw.taskman.run_in_background(gate.wait)
    if while_writing:
        gui.window("PlanDialog").accept()
    else:
        run_job = gui.module("ui.operations").run_job
        run_job(mw, mw, plan_sync, on_abandoned=lambda: abandoned.append(True))

    mw.progress._win.close()
    gate.set()
    gui.wait_for_ops()

    assert (abandoned, snapshot(mw.col)) == ([True], before)
    assert "Cancelled" in aqt.utils._tooltipLabel.text()


def test_a_window_that_closes_while_its_job_is_planned_is_not_called_back(
    gui, mw, source, plan_sync
):
    parent, gate = QDialog(mw), threading.Event()
    mw.taskman.run_in_background(gate.wait)
    gui.module("ui.operations").run_job(parent, mw, plan_sync)

    parent.deleteLater()
    gui.wait(0.01)
    gate.set()
    gui.wait_for_ops()

    assert (gui.windows(), texts(mw.col)) == ([], ["The {{c1::fery}} leaves"])
