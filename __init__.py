"""Anki imports this file at start. Anywhere else it does nothing, and does not load Qt."""

import sys

_mw = getattr(sys.modules.get("aqt"), "mw", None)

if _mw is not None:
    from .cloze_addon.ui.install import install

    install(_mw, __name__)
