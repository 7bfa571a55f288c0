"""Tools > Sync Markdown in real Anki."""

import re

import pytest
from aqt.qt import QDialogButtonBox, QImage, QLineEdit

PAGE = """---
deck: Biology
---
# Cells

## Respiration #anki-cloze
The **{mitochondrion}** makes ==ATP== from $C_6H_{12}O_6$:
- in the {matrix}
  - see `krebs() {}`

![[cell.png|80]]

## What is osmosis? #anki-basic
Water crossing a membrane.

## Notes for later #anki-cloze
Nothing is marked here.
"""


@pytest.fixture
def page(tmp_path):
    picture = QImage(160, 80, QImage.Format.Format_RGB32)
    picture.fill(0x55AA77)
    picture.save(str(tmp_path / "cell.png"))
    (tmp_path / "cells.md").write_text(PAGE)
    return tmp_path / "cells.md"


def open_dialog(gui):
    (entry,) = (a for a in gui.mw.form.menuTools.actions() if "Markdown" in a.text())
    assert "Multi-Word Cloze" in entry.text()
    entry.trigger()
    return gui.window("MarkdownDialog")


def plan_for(gui, path):
    dialog = open_dialog(gui)
    dialog.path.setText(f'"{path}"')
    dialog.go_button.click()
    return gui.window("PlanDialog")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_folder_is_planned_synced_studied_and_remembered(gui, mw, page, theme):
    gui.set_dark(theme == "dark")
    plan = plan_for(gui, page.parent)
    assert "2 notes will be added" in plan.summary.text()
    assert (page.read_text(), mw.col.note_count()) == (PAGE, 0)
    gui.screenshot(plan, f"markdown-plan-{theme}")
    plan.go_button.click()
    gui.wait_for_ops()
    markers = re.findall(r"<!--ID: (\d+)-->", page.read_text())
    assert sorted(map(int, markers)) == sorted(mw.col.find_notes("deck:Biology"))
    assert mw.col.undo_status().undo == "Sync Markdown"

    mw.col.decks.select(mw.col.decks.id_for_name("Biology"))
    mw.moveToState("review")
    gui.wait_for_js(mw.web, "document.querySelector('#qa img')?.naturalWidth === 160")
    gui.wait_for_js(mw.web, "!!document.querySelector('#qa mjx-container')")
    front = gui.js(mw.web, "document.querySelector('#qa').innerText")
    assert "Respiration" in front
    assert "mitochondrion" not in front
    gui.screenshot(mw, f"markdown-card-{theme}")

    dialog = open_dialog(gui)
    assert dialog.path.text() == str(page.parent)
    assert str(page.parent) not in str(mw.col.all_config())
    dialog.path.setText("~/Notes")
    gui.screenshot(dialog, f"markdown-{theme}")


def test_cancelling_the_plan_writes_nothing(gui, mw, page):
    plan_for(gui, page).close_button.click()
    assert gui.window("MarkdownDialog").go_button.isEnabled()
    assert (page.read_text(), mw.col.note_count()) == (PAGE, 0)


def test_the_deck_in_the_settings_is_the_default(gui, mw, page):
    gui.store_config(deck="Inbox")
    page.write_text("# A #anki-cloze\n{b} c\n")
    plan_for(gui, page).go_button.click()
    gui.wait_for_ops()
    assert len(mw.col.find_notes("deck:Inbox")) == 1


def test_a_file_saved_while_the_plan_is_open_is_left_alone_and_reported(gui, page):
    plan = plan_for(gui, page)
    page.write_text(f"{PAGE}More.\n")
    messages = []
    gui.on_modal(lambda box: (messages.append(box.text()), box.accept()))
    plan.go_button.click()
    assert "cells.md:6: The file changed" in gui.wait_until(messages.copy)[0]
    assert page.read_text() == f"{PAGE}More.\n"


def test_a_wrong_path_is_explained_and_can_be_corrected(gui, page):
    dialog = open_dialog(gui)
    assert not dialog.go_button.isEnabled()
    dialog.path.setText(str(page.parent / "gone"))
    messages = []
    gui.on_modal(lambda box: (messages.append(box.text()), box.accept()))
    dialog.go_button.click()
    assert "not a Markdown file or a folder" in gui.wait_until(messages.copy)[0]
    gui.wait_until(dialog.go_button.isEnabled)

    def choose(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(page))
        buttons = chooser.findChild(QDialogButtonBox)
        buttons.button(QDialogButtonBox.StandardButton.Open).click()

    gui.on_modal(choose)
    dialog.file_button.click()
    assert dialog.path.text() == str(page)
