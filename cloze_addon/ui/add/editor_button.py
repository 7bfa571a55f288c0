"""The button in Anki's editors. It opens the dialog on the selection, or the current field."""

from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anki.notes import NoteId
from aqt.editor import Editor
from aqt.qt import QKeySequence

from ..config_store import load_config
from ..entry import start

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
            None, _NAME, _on_click, escape(tip), _ICON, id=_NAME, keys=keys or None, disables=False
        )
    )


def _on_click(editor: "AnyEditor") -> None:
    start(lambda _window: _open(editor), editor.widget)


def _open(editor: "AnyEditor") -> None:
    script = (_WEB / "selection.js").read_text(encoding="utf-8")

    def on_selection(found: Mapping[str, Any]) -> None:
        if isinstance(editor, Editor):
            note = editor.note
            _show(editor, found, note.id if note else None, note.fields if note else [])
        else:
            editor.get_note_info(lambda note: _show(editor, found, note.id, note.fields))

    editor.web.evalWithCallback(script, on_selection)


def _show(
    editor: "AnyEditor", found: Mapping[str, Any], note_id: NoteId | None, fields: Sequence[str]
) -> None:
    """Cards from the whole field of a saved note follow it. Anything else is copied."""
    from ...sources.note_fields import NOT_COPIED
    from ...store.reading import read_notes
    from .launch import add_from_notes, add_from_text

    mw, indexes = editor.mw, (editor.currentField, editor.last_field_index, 0)
    index = next((i for i in indexes if i is not None and i < len(fields)), 0)
    html = found["html"] or "".join(fields[index : index + 1])
    if note_id and html and not found["isPart"] and not read_notes(mw.col, [note_id]).generated:
        name = mw.col.get_note(note_id).keys()[index]
        follow = partial(add_from_notes, editor.parentWindow, mw, [note_id], field=name)
        editor.call_after_note_saved(follow, keepFocus=True)
        return
    # The editor leaves these behind typed spaces and lines.
    html = html.strip().removesuffix("<br>").removesuffix("&nbsp;").removeprefix("&nbsp;").strip()
    tags = [tag for tag in found["tags"] if tag.casefold() not in NOT_COPIED]
    add_from_text(
        mw,
        html,
        html=any(sign in html for sign in "<&\n"),
        tags=tags,
        deck=_deck_of(editor, found["deck"]),
    )


def _deck_of(editor: "AnyEditor", in_page: str) -> str:
    """The deck that is chosen in the Add window, if the editor is in one."""
    decks = editor.mw.col.decks
    if chooser := getattr(editor.parentWindow, "deck_chooser", None):
        return decks.name(chooser.selected_deck_id)
    return in_page if decks.id_for_name(in_page) else ""
