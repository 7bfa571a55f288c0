"""What the menu entries for existing notes do."""

from collections.abc import Callable, Sequence
from functools import partial

from anki.notes import NoteId
from aqt.browser.browser import Browser
from aqt.main import AnkiQt
from aqt.operations import CollectionOp
from aqt.qt import QWidget
from aqt.utils import tooltip, tr

from ..core.options import Mode
from ..sources.refreshing import plan_sync
from ..sources.text.switching import plan_switch
from ..store.pacing import Paced, release_all
from .operations import run_job
from .plan.wording import counted


def sync_all(mw: AnkiQt) -> None:
    run_job(mw, mw, plan_sync)


def sync_selected(browser: Browser) -> None:
    _with_selection(
        browser, lambda ids: run_job(browser, browser.mw, partial(plan_sync, note_ids=ids))
    )


def switch_to_all(browser: Browser) -> None:
    _switch(browser, Mode.ALL)


def switch_to_sequential(browser: Browser) -> None:
    _switch(browser, Mode.SEQUENTIAL)


def add_exercises(browser: Browser) -> None:
    from .exercises.dialog import open_exercises

    _with_selection(browser, partial(open_exercises, browser, browser.mw))


def edit_selected(browser: Browser) -> None:
    from .add.launch import edit_source

    def edit(note_ids: Sequence[NoteId]) -> None:
        current = browser.table.get_current_note()
        note_id = current.id if current and current.id in note_ids else note_ids[0]
        edit_source(browser, browser.mw, note_id)

    _with_selection(browser, edit)


def release_waiting(parent: QWidget) -> None:
    def tell(paced: Paced) -> None:
        released = f"{counted(paced.released, 'card')} released."
        tooltip(released if paced.released else "No card is waiting.", parent=parent)

    CollectionOp(parent, release_all).success(tell).run_in_background()


def _switch(browser: Browser, mode: Mode) -> None:
    _with_selection(
        browser,
        lambda ids: run_job(browser, browser.mw, partial(plan_switch, note_ids=ids, mode=mode)),
    )


def _with_selection(browser: Browser, act: Callable[[Sequence[NoteId]], None]) -> None:
    """What is being typed in the Browser's editor is saved first."""
    if not (note_ids := browser.selected_notes()):
        tooltip(tr.browsing_no_selection(), parent=browser)
    elif browser.editor:
        browser.editor.call_after_note_saved(lambda: act(note_ids))
