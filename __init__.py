"""Anki imports this file at start. Anywhere else it does nothing, and does not load Qt."""

import sys

_mw = getattr(sys.modules.get("aqt"), "mw", None)

if _mw is not None and sys.version_info < (3, 11):
    from aqt.utils import showWarning

    _message = (
        "Multi-Word Cloze needs Python 3.11 or later, and this Anki runs on Python "
        f"{sys.version_info[0]}.{sys.version_info[1]}. Install Anki from its own website, "
        "which brings the right Python. Your cards can be studied as usual."
    )
    _mw.progress.single_shot(0, lambda: showWarning(_message), False)
elif _mw is not None:
    from . import cloze_addon
    from .cloze_addon.ui.install import install

    # Anki chooses our folder's name, so other add-ons could not otherwise import `api`.
    sys.modules.setdefault("cloze_addon", cloze_addon)
    install(_mw, __name__)
