from dataclasses import replace

import pytest
from aqt import gui_hooks
from aqt.qt import Qt
from PyQt6.QtTest import QTest

from tests.studying import add_note, add_with_source, edit, generated, snapshot, study_all, texts

MINE = "The {{c1::fery::a boat}} leaves"
MINE_SHOWN = "The [fery (a boat)] leaves"


def sync(gui):
    gui.module("ui.operations").run_job(gui.mw, gui.mw, gui.module("sources.updating").plan_update)
    return gui.window("PlanDialog")


def switch_to_all(gui, note_ids):
    plan_switch, mode = (
        gui.module("sources.text.switching").plan_switch,
        gui.module("core.options").Mode,
    )
    gui.module("ui.operations").run_job(
        gui.mw, gui.mw, lambda *given: plan_switch(*given, note_ids=note_ids, mode=mode.ALL)
    )
    return gui.window("PlanDialog")


def titles(dialog):
    return [dialog.sections.item(row).text() for row in range(dialog.sections.count())]


def cells(dialog):
    table, model = dialog.table, dialog.table.model()
    columns = [c for c in range(model.columnCount()) if not table.isColumnHidden(c)]
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def apply(gui, dialog):
    dialog.go_button.click()
    gui.wait_for_ops()


def add_conflict(col, subject="The"):
    source = add_with_source(col, f"{subject} {{fery}} leaves", pattern="marked")
    edit(col, generated(col)[-1].id, Text=MINE.replace("The", subject))
    edit(col, source, Front=f"{subject} {{ferry}} leaves")


def test_the_plan_is_shown_first_and_applied_as_one_undo(gui, mw):
    source = add_with_source(mw.col, "The {fery} leaves", pattern="marked")
    add_with_source(mw.col, "Gulls {follow}", pattern="marked")
    study_all(mw.col)
    edit(mw.col, source, Front="The {ferry} leaves")
    before = snapshot(mw.col)

    dialog = sync(gui)

    assert dialog.summary.text().startswith("1 note will be changed. 1 answer")
    assert titles(dialog) == ["New answers (1)", "Changed (1)"]
    assert not dialog.keep_studied.isVisible()
    dialog.sections.setCurrentRow(1)
    assert cells(dialog) == [["The [ferry] leaves", "Text", "Yes"]]
    assert snapshot(mw.col) == before

    apply(gui, dialog)

    assert texts(mw.col)[0] == "The {{c1::ferry}} leaves"
    assert "Update Multi-Word Cloze Notes" in mw.form.actionUndo.text()


def test_escape_writes_nothing(gui, mw):
    add_conflict(mw.col)
    before = snapshot(mw.col)

    QTest.keyClick(sync(gui).table, Qt.Key.Key_Escape)
    gui.wait_for_ops()

    assert (gui.windows(), snapshot(mw.col)) == ([], before)


def test_a_conflict_shows_both_texts_and_is_kept_by_default(gui, mw):
    add_conflict(mw.col)

    dialog = sync(gui)

    assert dialog.comparison.before.toPlainText() == MINE_SHOWN
    assert dialog.comparison.after.toPlainText() == "The [ferry] leaves"
    assert dialog.for_row["keep"].isChecked()
    QTest.keyClick(dialog.table, Qt.Key.Key_Return)
    gui.wait_for_ops()
    assert texts(mw.col) == [MINE]
    assert not gui.module("api").sync(mw.col, dry_run=True).conflicts


def test_each_conflict_has_its_own_answer(gui, mw):
    add_conflict(mw.col)
    add_conflict(mw.col, "Our")
    dialog = sync(gui)

    QTest.keyClick(dialog.table, Qt.Key.Key_Down)
    dialog.for_row["overwrite"].click()
    QTest.keyClick(dialog.table, Qt.Key.Key_Up)

    assert dialog.for_row["keep"].isChecked()
    assert [row[-1] for row in cells(dialog)] == ["Keep", "Overwrite"]
    apply(gui, dialog)
    assert texts(mw.col) == [MINE, "Our {{c1::ferry}} leaves"]


def test_all_conflicts_are_answered_at_once(gui, mw):
    add_conflict(mw.col)
    add_conflict(mw.col, "Our")
    dialog = sync(gui)
    dialog.for_all["overwrite"].click()
    dialog.for_all["keep"].click()
    assert dialog.answers().overwrite == set()

    dialog.for_all["overwrite"].click()
    apply(gui, dialog)

    assert texts(mw.col) == ["The {{c1::ferry}} leaves", "Our {{c1::ferry}} leaves"]


def test_an_edit_made_after_overwrite_was_chosen_is_asked_about_anew(gui, mw):
    add_conflict(mw.col)
    dialog = sync(gui)
    dialog.for_row["overwrite"].click()
    edit(mw.col, generated(mw.col)[0].id, Text=f"{MINE} at six")

    apply(gui, dialog)

    again = gui.window("PlanDialog")
    assert "nothing was written" in again.summary.text()
    assert again.for_row["keep"].isChecked()
    assert texts(mw.col) == [f"{MINE} at six"]


@pytest.mark.parametrize("keep", [True, False])
def test_the_tick_box_decides_between_shrinking_and_rebuilding(gui, mw, keep):
    add_with_source(mw.col, "{tea} and {salt}", pattern="marked")
    study_all(mw.col)
    (note,) = generated(mw.col)
    gui.store_config(keepStudiedNotes=not keep)
    dialog = switch_to_all(gui, [note.id])
    assert dialog.keep_studied.isVisible()
    assert dialog.keep_studied.isChecked() is not keep

    dialog.keep_studied.click()
    assert not dialog.go_button.isEnabled()
    gui.wait_for_ops()

    assert titles(dialog) == (
        ["Warnings (1)", "Changed (1)"] if keep else ["Warnings (2)", "Rebuilt (1)"]
    )
    apply(gui, dialog)
    (after,) = generated(mw.col)
    assert (after.id == note.id, len(after.cards())) == (keep, 1)


def test_the_tick_box_is_offered_for_a_studied_note_of_the_users_only(gui, mw):
    note_id = add_note(mw.col, "{{c1::tea}} and {{c2::salt}}", type_name="Cloze")
    dialog = switch_to_all(gui, [note_id])
    assert not dialog.keep_studied.isVisible()
    dialog.reject()

    mw.col.sched.set_due_date(mw.col.card_ids_of_note(note_id), "1")

    assert switch_to_all(gui, [note_id]).keep_studied.isVisible()


def test_a_card_that_cannot_be_answered_is_warned_of_first(gui, mw):
    note_id = add_note(mw.col, "{{c1::tea}} {{c2::salt}}", type_name="Cloze")

    dialog = switch_to_all(gui, [note_id])

    assert titles(dialog)[0] == "Warnings (1)"
    assert "hides the whole sentence" in dialog.reason.text()


def test_orphans_are_shown_in_the_browser(gui, mw):
    add_with_source(mw.col, "Gulls follow")
    mw.col.remove_notes([add_with_source(mw.col, "Ferries leave")])
    dialog = sync(gui)
    assert titles(dialog) == ["Orphaned (2)"]

    dialog.browse_button.click()

    browser = gui.window("Browser")
    gui.wait_until(lambda: browser.current_search().startswith("nid:"))
    browser.table.select_all()
    assert set(browser.selected_notes()) == set(mw.col.find_notes("Ferries"))
    assert dialog.isVisible()
    assert not dialog.isModal()


def test_a_plan_that_only_skips_can_only_be_closed(gui, mw):
    dialog = switch_to_all(gui, [add_note(mw.col, "Front", "Back")])

    assert cells(dialog) == [["Front", "It is not a cloze note."]]
    assert (dialog.go_button.isVisible(), dialog.close_button.text()) == (False, "Close")


def test_the_users_text_stays_text(gui, mw):
    add_conflict(mw.col, "&lt;h1&gt;A &amp;amp; b")

    dialog = sync(gui)

    shown = MINE_SHOWN.replace("The", "<h1>A &amp; b")
    assert cells(dialog)[0][0] == dialog.comparison.before.toPlainText() == shown


def test_an_edit_of_formatting_alone_is_visible(gui, mw):
    source = add_with_source(mw.col, "The {ferry} leaves", pattern="marked")
    edit(mw.col, generated(mw.col)[0].id, Text="<i>The</i> {{c1::ferry}} leaves")
    edit(mw.col, source, Front="The {ferry} <u>leaves</u>")

    assert "<i>The</i>" in sync(gui).comparison.before.toPlainText()


def test_only_the_rows_on_screen_are_worded(gui, mw):
    add_conflict(mw.col)
    dialog = sync(gui)
    (section,) = dialog.overview.sections
    worded = []
    long = replace(
        section,
        items=section.items * 100_000,
        note_ids=section.note_ids * 100_000,
        describe=lambda item: worded.append(item) or section.describe(item),
    )

    dialog.show_overview(replace(dialog.overview, sections=[long]))
    dialog.for_all["overwrite"].click()
    QTest.keyClick(dialog.table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(dialog.table, Qt.Key.Key_Z)
    dialog.grab()

    assert dialog.table.currentIndex().row() == 99_999
    assert 0 < len(worded) < 100


def test_its_size_is_remembered(gui, mw):
    add_conflict(mw.col)
    dialog = sync(gui)
    assert dialog.height() == 540
    dialog.resize(700, 480)
    dialog.reject()

    size = sync(gui).size()

    assert (size.width(), size.height()) == (700, 480)


def test_it_closes_with_the_profile_and_leaves_no_hook(gui, mw):
    add_conflict(mw.col)
    hooks = gui_hooks.profile_will_close.count()
    sync(gui)
    closed = []

    mw.unloadProfile(lambda: closed.append(True))
    gui.wait_until(closed.copy)
    gui.wait_until(lambda: gui_hooks.profile_will_close.count() == hooks)

    assert gui.windows() == []
    mw.loadProfile()
    assert texts(mw.col) == [MINE]


def test_a_nested_list_does_not_run_into_the_item_above_it(gui):
    readable = gui.module("ui.plan.table").readable
    assert readable("<ul><li>cell<ul><li>wall</li></ul></li></ul>") == "cell\nwall"
