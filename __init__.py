"""Anki imports this file at start. Anywhere else it does nothing, and does not load Qt."""

import sys

_mw = getattr(sys.modules.get("aqt"), "mw", None)

if _mw is not None:
    from . import cloze_addon
    from .cloze_addon.ui.install import install

    # Anki chooses our folder's name, so other add-ons could not otherwise import `api`.
    sys.modules.setdefault("cloze_addon", cloze_addon)
    install(_mw, __name__)
