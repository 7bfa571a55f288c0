import pytest
from aqt.qt import QInputDialog

from cloze_addon import api
from tests.harness.add_dialog import press_in_box, trigger
from tests.studying import add_note, add_with_source, edit, generated, texts

NAME, SOURCE, DECK, CARDS, _, STATUS = range(6)


def open_sets(gui):
    trigger(gui.mw.form.menuTools, "Multi-Word Cloze Sets")
    dialog = gui.window("SetsDialog")
    settle(gui, dialog)
    return dialog


def settle(gui, dialog):
    gui.wait_for_ops()
    gui.wait_until(lambda: dialog.listing.is_current and dialog.checking.is_current)


def column(dialog, number):
    rows = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    return [row.text(number) for row in rows if not row.isHidden()]


def confirm(gui, dialog):
    gui.window("PlanDialog").go_button.click()
    settle(gui, dialog)


def answer(gui, dialog, text=None):
    """Answer the question that is open, and return what it proposed."""
    box = gui.window(QInputDialog.__name__)
    proposed = box.textValue()
    box.setTextValue(proposed if text is None else text)
    box.accept()
    settle(gui, dialog)
    return proposed


def test_an_empty_collection_says_what_a_set_is(gui):
    dialog = open_sets(gui)
    assert "no sets yet" in dialog.message.text()
    assert not any(button.isEnabled() for button in (*dialog.buttons.values(), dialog.go_button))
    assert open_sets(gui) is dialog


def test_sets_are_listed_with_what_is_out_of_date_and_can_be_searched(gui, mw):
    api.add_text(mw.col, "&lt;b&gt; {gulls}", deck="Birds", pattern="marked", html=True)
    edit(mw.col, add_with_source(mw.col, "The {fery}", pattern="marked"), Front="The {ferry}")

    dialog = open_sets(gui)

    assert column(dialog, NAME) == ["<b> {gulls}", "Sources: Front"]
    assert column(dialog, DECK) == ["Birds", "Cloze"]
    assert column(dialog, STATUS) == ["Up to date", "1 to change"]
    dialog.search.setText("front CLOZE")
    assert column(dialog, NAME) == ["Sources: Front"]
    dialog.buttons["update"].click()
    confirm(gui, dialog)
    assert (column(dialog, STATUS), texts(mw.col)[1]) == (["Up to date"], "The {{c1::ferry}}")


def test_a_set_is_renamed_browsed_and_studied(gui, mw):
    api.add_text(mw.col, "Gulls follow ferries", deck="Birds")
    api.add_text(mw.col, "Tea is hot", deck="Birds")
    dialog = open_sets(gui)

    dialog.buttons["rename"].click()
    answer(gui, dialog, "Zoo")
    assert column(dialog, NAME) == ["Tea is hot", "Zoo"]
    dialog.buttons["browse"].click()
    browser = gui.window("Browser")
    gui.wait_until(browser.table.len)
    browser.table.select_all()
    assert browser.current_search() == "cloze-set:Zoo"
    assert set(browser.selected_notes()) == set(mw.col.find_notes("Gulls"))
    dialog.buttons["study"].click()
    gui.wait_until(lambda: mw.state == "overview")
    assert mw.col.decks.current()["name"] == "Birds"


def test_follow_proposes_the_deck_of_the_sources(gui, mw):
    add_with_source(mw.col, "The {ferry}", pattern="marked")
    add_note(mw.col, "The {gull}")
    dialog = open_sets(gui)

    dialog.buttons["follow"].click()

    assert answer(gui, dialog) == "deck:Sources"
    assert (column(dialog, SOURCE), column(dialog, STATUS)) == (
        ["Follows new notes"],
        ["1 to add"],
    )


@pytest.mark.parametrize(("answer", "left"), [("Keep Those", 1), ("Delete All", 0)])
def test_remove_asks_one_question_and_the_set_is_gone(gui, mw, answer, left):
    api.add_text(mw.col, "The {ferry}\nA {gull}", deck="D", pattern="marked")
    mw.col.sched.set_due_date(mw.col.find_cards("ferry"), "3")
    dialog = open_sets(gui)

    dialog.buttons["remove"].click()

    assert "Also delete the 1 that you have studied?" in press_in_box(gui, answer)
    gui.wait_until(lambda: not column(dialog, NAME))
    assert len(generated(mw.col)) == left


def test_update_all_reads_the_markdown_files_too(gui, mw, tmp_path):
    file = tmp_path / "Vault/cells.md"
    file.parent.mkdir()
    file.write_text("## Cell #anki-cloze\nThe {wall} is thin\n")
    api.sync_markdown(mw.col, file.parent)
    file.write_text(file.read_text().replace("thin", "thick"))
    dialog = open_sets(gui)
    assert (column(dialog, NAME), column(dialog, STATUS)) == (["Vault"], ["1 to change"])

    dialog.go_button.click()
    confirm(gui, dialog)

    assert "thick" in texts(mw.col)[0]
