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
def plan_update(gui):
    return gui.module("sources.updating").plan_update


def run(gui, job, **arguments):
    gui.module("ui.operations").run_job(gui.mw, gui.mw, job, **arguments)
    gui.wait_for_ops()


def confirm(gui):
    gui.window("PlanDialog").accept()
    gui.wait_for_ops()


def never(plan):
    return False


def test_nothing_to_do_needs_no_window(gui, mw, plan_update):
    add_with_source(mw.col, "Gulls follow")
    undo = mw.col.undo_status()

    run(gui, plan_update)

    assert gui.windows() == [aqt.utils._tooltipLabel]
    assert "Everything is up to date." in aqt.utils._tooltipLabel.text()
    assert mw.col.undo_status() == undo


def test_the_callback_runs_after_the_write_and_anki_hears_of_it(gui, mw, source, plan_update):
    outcomes = []

    run(gui, plan_update, ask_if=never, on_done=outcomes.append)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves"]
    assert [outcome.report.updated for outcome in outcomes] == [1]
    assert "Update" in mw.form.actionUndo.text()


def test_a_users_error_is_a_plain_message(gui):
    abandoned = []

    def job(col, policy, progress):
        raise gui.module("core.errors").ClozeError("No field <b>Front</b>.")

    run(gui, job, on_abandoned=lambda: abandoned.append(True))

    box = gui.window("MessageBox")
    assert (box.text(), box.textFormat()) == ("No field <b>Front</b>.", Qt.TextFormat.PlainText)
    assert abandoned == [True]


def test_an_unrelated_change_does_not_ask_again(gui, mw, source, plan_update):
    run(gui, plan_update)
    add_note(mw.col, "Unrelated")

    confirm(gui)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves"]


def test_a_plan_that_has_become_another_is_shown_again(gui, mw, source, plan_update):
    run(gui, plan_update)
    edit(mw.col, source, Front="The {ferry} leaves at six")

    confirm(gui)
    assert texts(mw.col) == ["The {{c1::fery}} leaves"]
    confirm(gui)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves at six"]


def test_a_stale_plan_that_needs_no_confirmation_is_made_again(gui, mw, source, plan_update):
    def edit_after_planning(plan):
        if plan.update[0].fields["Text"].endswith("leaves"):
            edit(mw.col, source, Front="The {ferry} leaves at six")
        return False

    run(gui, plan_update, ask_if=edit_after_planning)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves at six"]


@pytest.mark.parametrize("while_writing", [False, True])
def test_closing_the_progress_window_cancels(gui, mw, source, plan_update, while_writing):
    before, abandoned = snapshot(mw.col), []
    if while_writing:
        run(gui, plan_update, on_abandoned=lambda: abandoned.append(True))
    gate = threading.Event()
    mw.taskman.run_in_background(gate.wait)
    if while_writing:
        gui.window("PlanDialog").accept()
    else:
        run_job = gui.module("ui.operations").run_job
        run_job(mw, mw, plan_update, on_abandoned=lambda: abandoned.append(True))

    mw.progress._win.close()
    gate.set()
    gui.wait_for_ops()

    assert (abandoned, snapshot(mw.col)) == ([True], before)
    assert "Cancelled" in aqt.utils._tooltipLabel.text()


def test_a_window_that_closes_while_its_job_is_planned_is_not_called_back(
    gui, mw, source, plan_update
):
    parent, gate = QDialog(mw), threading.Event()
    mw.taskman.run_in_background(gate.wait)
    gui.module("ui.operations").run_job(parent, mw, plan_update)

    parent.deleteLater()
    gui.wait(0.01)
    gate.set()
    gui.wait_for_ops()

    assert (gui.windows(), texts(mw.col)) == ([], ["The {{c1::fery}} leaves"])
