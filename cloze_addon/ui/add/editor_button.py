"""The button in Anki's editors. It opens the dialog on the selection, or the current field."""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from aqt.editor import Editor
from aqt.qt import QKeySequence

from ..config_store import load_config

if TYPE_CHECKING:
    from aqt.editor import NewEditor  # since Anki 26.08, and no subclass of Editor

    AnyEditor = Editor | NewEditor

_WEB = Path(__file__).parent / "web"
_NAME = "multiWordCloze"
_ICON = (
    '<svg viewBox="0 0 24 24" width="18" height="18" fill="currentColor" aria-hidden="true">'
    '<path d="M3 4h6v4H3zM3 10h12v4H3zM3 16h18v4H3z"/>'
    '<path d="M11 5.3h10v1.4H11zM17 11.3h4v1.4h-4z"/></svg>'
)


def add_button(buttons: list[str], editor: "AnyEditor") -> None:
    keys = load_config(editor.mw).editor_shortcut
    spelled = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    tip = "Multi-Word Cloze: add cards from the selection" + (f" ({spelled})" if keys else "")
    buttons.append(
        editor.addButton(
            None, _NAME, _open, escape(tip), _ICON, id=_NAME, keys=keys or None, disables=False
        )
    )


def _open(editor: "AnyEditor") -> None:
    def on_selection(html: str | None) -> None:
        if html:
            _show(editor, html)
        elif isinstance(editor, Editor):
            _show(editor, _current_field(editor, editor.note.fields if editor.note else []))
        else:
            editor.get_note_info(lambda note: _show(editor, _current_field(editor, note.fields)))

    editor.web.evalWithCallback((_WEB / "selection.js").read_text(encoding="utf-8"), on_selection)


def _current_field(editor: "AnyEditor", fields: list[str]) -> str:
    indexes = editor.currentField, editor.last_field_index, 0
    return next((fields[i] for i in indexes if i is not None and i < len(fields)), "")


def _show(editor: "AnyEditor", html: str) -> None:
    from .launch import add_from_text

    # The editor leaves these behind typed spaces and lines.
    html = html.strip().removesuffix("<br>").removesuffix("&nbsp;").removeprefix("&nbsp;").strip()
    add_from_text(editor.mw, html, html=any(sign in html for sign in "<&\n"))
