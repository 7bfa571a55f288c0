"""The ways into the dialog."""

from collections.abc import Sequence
from dataclasses import replace

from anki.collection import Collection
from anki.utils import ids2str
from aqt.browser.browser import Browser
from aqt.main import AnkiQt
from aqt.qt import QWidget
from aqt.utils import tooltip

from ...core.wanted import SourceNote
from ...presets import default_options
from ...sources.kinds import open_source
from ...sources.text.editing import Editable
from ...store.collection import database
from ...store.reading import read_sources
from ..background import read_in_background
from ..config_store import load_config
from .dialog import AddDialog
from .edit_pane import EditPane
from .notes_pane import NotesPane
from .pane import Inputs
from .text_pane import TextPane

_NOTES_SAMPLED = 10


def add_from_text(mw: AnkiQt, text: str = "", *, html: bool = False) -> AddDialog:
    return AddDialog(mw, TextPane(text, html=html), _first_inputs(mw, html=html))


def add_from_browser(browser: Browser) -> None:
    mw = browser.mw

    def show(note_ids: Sequence[int], sample: Sequence[SourceNote]) -> None:
        if sample:
            AddDialog(mw, NotesPane(note_ids, sample), _first_inputs(mw, html=True))
        else:
            tooltip("Select the notes that hold your sentences.", parent=browser)

    def read() -> None:
        note_ids = browser.selected_notes()
        read_in_background(
            browser, mw, lambda col, _: _sample(col, note_ids), lambda got: show(note_ids, got)
        )

    assert browser.editor is not None
    browser.editor.call_after_note_saved(read)


def edit_source(parent: QWidget, mw: AnkiQt, note_id: int) -> None:
    def show(editable: Editable) -> None:
        source = editable.source
        pane = EditPane(note_id, source)
        AddDialog(mw, pane, Inputs(source.options, pane.prompt, editable.deck, source.tags))

    read_in_background(parent, mw, lambda col, _: open_source(col, note_id), show)


def _first_inputs(mw: AnkiQt, *, html: bool) -> Inputs:
    config = load_config(mw)
    return Inputs(replace(default_options(config), html=html), "", config.deck, config.tags)


def _sample(col: Collection, note_ids: Sequence[int]) -> list[SourceNote]:
    """The first few notes, and one of each note type."""
    query = f"select min(id) from notes where id in {ids2str(note_ids)} group by mid"
    return read_sources(col, [*note_ids[:_NOTES_SAMPLED], *database(col).list(query)])
