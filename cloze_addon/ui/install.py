"""Hooks the add-on into Anki. This runs at every start, so dialogs are imported on first use."""

from typing import TYPE_CHECKING

from aqt import gui_hooks
from aqt.main import AnkiQt

from . import menus
from .reviewing import install_reviewing

if TYPE_CHECKING:
    from .add.editor_button import AnyEditor


def install(mw: AnkiQt, addon: str) -> None:
    """`addon` is the add-on's folder name, under which Anki keeps its settings."""
    mw.addonManager.setConfigAction(addon, lambda: menus.open_settings(mw))
    menus.add_to_tools(mw)
    gui_hooks.browser_menus_did_init.append(menus.add_to_browser)
    gui_hooks.browser_will_show_context_menu.append(menus.add_to_context_menu)
    gui_hooks.editor_did_init_buttons.append(_add_editor_button)
    install_reviewing(mw)


def _add_editor_button(buttons: list[str], editor: "AnyEditor") -> None:
    from .add.editor_button import add_button

    add_button(buttons, editor)
