"""Hooks the add-on into Anki. This runs at every start, so dialogs are imported on first use."""

from aqt.main import AnkiQt

from .menus import install_menus
from .reviewing import install_reviewing


def install(mw: AnkiQt, addon: str) -> None:
    """`addon` is the add-on's folder name, under which Anki keeps its settings."""
    mw.addonManager.setConfigAction(addon, lambda: _open_settings(mw))
    install_menus(mw)
    install_reviewing(mw)


def _open_settings(mw: AnkiQt) -> None:
    from .settings import open_settings

    open_settings(mw)
