import aqt
import pytest
from aqt.qt import QApplication, QPoint, QTimer

from cloze_addon import api
from tests.harness.add_dialog import AddDriver, trigger
from tests.studying import add_note, add_with_source, edit, texts
from tests.test_layout import run_python
from tests.ui.test_sets_dialog import open_sets

NAME = "Multi-Word Cloze"


def ours(menu):
    return [action for action in menu.actions() if NAME in action.text()]


def choose(menu, words):
    (action,) = [a for a in ours(menu)[-1].menu().actions() if words in a.text().replace("&", "")]
    action.trigger()


def browse(gui, search):
    browser = aqt.dialogs.open("Browser", gui.mw)
    browser.search_for(search)
    browser.table.select_all()
    return browser


def listed(gui, browser):
    """The notes of the Browser's next search."""
    search = browser.current_search()
    gui.wait_until(lambda: browser.current_search() != search)
    browser.table.select_all()
    return set(browser.selected_notes())


def confirm(gui):
    gui.window("PlanDialog").accept()
    gui.wait_for_ops()


def test_tools_has_the_ways_in_and_the_sets(mw):
    assert [(action.text(), action.menu()) for action in ours(mw.form.menuTools)] == [
        (f"Add {NAME} Notes...", None),
        (f"Update {NAME} from Markdown...", None),
        (f"{NAME} Sets...", None),
    ]


def test_ankis_start_loads_little_of_the_add_on():
    code = "import sys, cloze_addon.ui.install; print(sum('cloze_addon' in m for m in sys.modules))"
    assert int(run_python(code).stdout) < 15


def test_the_browsers_main_action_has_the_configured_shortcut(gui):
    gui.store_config(browserShortcut="Ctrl+Alt+9")

    main, *_ = ours(browse(gui, "deck:*").form.menu_Notes)

    assert main.shortcut().toString() == "Ctrl+Alt+9"


@pytest.mark.parametrize("lists_notes", [False, True])
def test_the_context_menu_has_our_entries_once(gui, mw, lists_notes):
    browser = browse(gui, "deck:*")
    browser._switch.setChecked(lists_notes)
    gui.wait_until(lambda: browser.table.is_notes_mode() is lists_notes)
    found = []

    def look():
        menu = QApplication.activePopupWidget()
        found.extend(ours(menu))
        menu.close()

    QTimer.singleShot(0, look)
    browser.table._on_context_menu(QPoint())

    assert found == ours(browser.form.menu_Notes)


def test_the_mode_is_switched_there_and_back(gui, mw):
    add_note(mw.col, "{{c2::tea}} and {{c5::salt}}", type_name="Cloze")
    browser = browse(gui, "tea")

    for words, text in (
        ("to All", "{{c1::tea}} and {{c1::salt}}"),
        ("to Sequential", "{{c1::tea}} and {{c2::salt}}"),
    ):
        browser.search()
        browser.table.select_all()
        choose(browser.form.menu_Notes, words)
        confirm(gui)
        assert [mw.col.get_note(n)["Text"] for n in mw.col.find_notes("")] == [text]


def test_update_on_a_selection_leaves_the_rest_to_update_all(gui, mw):
    for word in ("Ferries", "Gulls"):
        source = add_with_source(mw.col, f"{word} {{leave}}", pattern="marked")
        edit(mw.col, source, Front=f"{word} {{leave}} early")

    choose(browse(gui, "Gulls deck:Sources").form.menu_Notes, "Update")
    confirm(gui)
    assert texts(mw.col) == ["Ferries {{c1::leave}}", "Gulls {{c1::leave}} early"]

    open_sets(gui).go_button.click()
    confirm(gui)
    assert texts(mw.col)[0] == "Ferries {{c1::leave}} early"


def test_an_action_on_no_selection_says_so(gui):
    choose(browse(gui, "deck:*").form.menu_Notes, "to All")

    assert "No cards or notes selected" in aqt.utils._tooltipLabel.text()


def test_edit_source_opens_from_the_browser(gui, mw):
    api.add_text(mw.col, "Ferries leave early", deck="Default")
    browser = browse(gui, "Ferries")

    choose(browser.form.menu_Notes, "Edit Source")

    (window,) = gui.wait_until(lambda: [w for w in gui.windows() if w is not browser])
    assert NAME in window.windowTitle()


def test_edit_source_on_several_sentences_changes_them_all(gui, mw):
    api.add_text(
        mw.col, "Ferries {leave}\nGulls {follow}\nCrews {sleep}", deck="D", pattern="marked"
    )

    choose(browse(gui, "Ferries or Gulls").form.menu_Notes, "Edit Source")
    driver = AddDriver(gui)
    driver.choose(driver.options.hint, "First").apply()

    assert [text.count("::") for text in texts(mw.col)] == [2, 2, 1]


def test_the_browser_leads_from_a_source_to_its_cards_and_back(gui, mw):
    source = add_with_source(mw.col, "Ferries leave early")
    add_with_source(mw.col, "Gulls follow")
    browser = browse(gui, f"nid:{source}")

    choose(browser.form.menu_Notes, "Show Cards")
    assert listed(gui, browser) == set(mw.col.find_notes("deck:Cloze Ferries"))
    choose(browser.form.menu_Notes, "Show Source")
    assert listed(gui, browser) == {source}


def test_the_browser_finds_a_phrase_with_a_blank_inside(gui, mw):
    api.add_text(mw.col, "She {gave up} smoking", deck="Default", pattern="marked")
    assert browse(gui, '"gave up smoking"').table.len() == 1


def test_one_action_releases_all_waiting_cards(gui, mw):
    api.add_text(mw.col, "Ferries leave the harbour", deck="Default", stepwise=True)
    waiting = len(mw.col.find_cards("is:suspended"))

    trigger(open_sets(gui).more, "Release")
    gui.wait_for_ops()

    assert not mw.col.find_cards("is:suspended")
    assert f"{waiting} cards released." in aqt.utils._tooltipLabel.text()
