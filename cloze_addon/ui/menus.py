"""Our entries in Anki's menus. To add one, add a line to a table."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from aqt import gui_hooks
from aqt.browser.browser import Browser
from aqt.main import AnkiQt
from aqt.qt import QAction, QKeySequence, QMainWindow, QMenu, qconnect

from .config_store import load_config

NAME = "Multi-Word Cloze"
_OURS = "multiWordClozeEntry"


class Entry(NamedTuple):
    label: str
    # A module of this package, imported on first use, and its function that takes the window.
    module: str
    function: str


# Entries that carry our name stand in the menu itself, and the rest in a submenu. None is a line.
TOOLS: Sequence[Entry | None] = (
    Entry(f"Add {NAME} Notes...", "add.launch", "add_from_text"),
    Entry(f"Sync Markdown with {NAME}...", "markdown_dialog", "open_markdown_sync"),
    Entry("&Sync Generated Notes...", "actions", "sync_all"),
    None,
    Entry("&Release All Waiting Cards", "actions", "release_waiting"),
    Entry("Se&ttings...", "settings.dialog", "open_settings"),
)
BROWSER: Sequence[Entry | None] = (
    Entry(f"Add {NAME} Notes...", "add.launch", "add_from_browser"),
    Entry(f"Add {NAME} E&xercises...", "actions", "add_exercises"),
    Entry("&Edit Source...", "actions", "edit_selected"),
    Entry("&Sync Selected Notes...", "actions", "sync_selected"),
    None,
    Entry("Switch Cloze Mode to &All (c1, c1)...", "actions", "switch_to_all"),
    Entry("Switch Cloze Mode to Se&quential (c1, c2)...", "actions", "switch_to_sequential"),
    None,
    Entry("&Release All Waiting Cards", "actions", "release_waiting"),
)


def install_menus(mw: AnkiQt) -> None:
    _add_entries(mw.form.menuTools, mw, TOOLS)
    gui_hooks.browser_menus_did_init.append(_add_to_browser)
    gui_hooks.browser_will_show_context_menu.append(_add_to_context_menu)


def _add_to_browser(browser: Browser) -> None:
    main = _add_entries(browser.form.menu_Notes, browser, BROWSER)
    main.setShortcut(QKeySequence(load_config(browser.mw).browser_shortcut))


def _add_to_context_menu(browser: Browser, menu: QMenu) -> None:
    """Anki copies the Notes menu in, but one level down while the Browser lists cards."""
    ours = [a for a in browser.form.menu_Notes.actions() if a.objectName() == _OURS]
    if not set(ours) & set(menu.actions()):
        menu.addSeparator()
        menu.addActions(ours)


def _add_entries(menu: QMenu, window: QMainWindow, table: Sequence[Entry | None]) -> QAction:
    actions = [_action(window, entry) for entry in table]
    named = [action for action in actions if NAME in action.text()]
    submenu = QMenu(NAME, menu)
    submenu.addActions(action for action in actions if action not in named)
    menu.addSeparator()
    menu.addActions(named)
    for action in filter(None, (*named, menu.addMenu(submenu))):
        action.setObjectName(_OURS)
    return named[0]


def _action(window: QMainWindow, entry: Entry | None) -> QAction:
    action = QAction(window)
    # macOS would move an entry called Settings into the application's menu.
    action.setMenuRole(QAction.MenuRole.NoRole)
    if entry is None:
        action.setSeparator(True)
    else:
        action.setText(entry.label)
        qconnect(action.triggered, lambda: _run(entry, window))
    return action


def _run(entry: Entry, window: QMainWindow) -> None:
    getattr(import_module(f".{entry.module}", __package__), entry.function)(window)
