"""The right side of the dialog: the cards, page by page, and the user's picks among them."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from aqt.main import AnkiQt
from aqt.qt import (
    QHBoxLayout,
    QLabel,
    QResizeEvent,
    QSpinBox,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)
from aqt.utils import tooltip

from ...core.errors import ClozeError
from ...sources.known.settings import load_settings, plan_known_words
from ...sources.text.preview.listing import ListedUnit, Listing, Name
from ...sources.text.preview.page import describe_page
from ...sources.text.preview.picks import Picks
from ...sources.text.preview.remarks import Remark, remarks_on
from ..background import show_error
from ..config_store import load_config
from ..operations import run_quietly
from ..widgets import side_button
from ..window import show_in_browser
from .card_view import CardView

_BROKEN = "Some stored settings are broken. Mend them in Tools > Add-ons > Config."
_NARROW = 360
_EMPTY_HELP = "The cards appear here as you type."
_BLANKS_HELP = "Click or drag over words to make or remove a blank. Keys: arrows, Shift, Space."
_KNOWN_HELP = "Words that you may not know are underlined. Click one that you do know."
_WORDS_HELP = "Click + to join two words, or inside a word to split it. Keys: arrows, Space."


class Preview(QWidget):
    ticks_changed = pyqtSignal()
    # Blanks or words have changed, which calls for a new plan.
    edited = pyqtSignal()
    known_changed = pyqtSignal()

    def __init__(self, mw: AnkiQt, *, is_editing: bool, takes_picks: bool) -> None:
        super().__init__()
        self.picks = Picks()
        # The deck's limit of new cards.
        self.per_day = 0
        self._mw = mw
        self._is_editing = is_editing
        self._takes_picks = takes_picks
        self._remarks: Sequence[Remark] = ()
        self._last_shown: Name | None = None
        self.error = ""
        problems = [str(problem) for problem in load_config(mw).problems]
        self._about_settings = [Remark("caution", _BROKEN, problems)] if problems else []
        self.view = CardView(mw, self._on_message)
        self._heading = heading = QLabel("Previ&ew")
        heading.setBuddy(self.view)
        heading.setMinimumWidth(1)  # it gives way to the buttons
        self.words_button = side_button("&Join or Split", "Correct where words start and end")
        self.words_button.setCheckable(True)
        self.page = QSpinBox()
        self.page.setAccessibleName("Page")
        self.page.setKeyboardTracking(False)
        self.page.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.previous_button = side_button("‹", "Previous page (Alt+Page Up)")
        self.next_button = side_button("›", "Next page (Alt+Page Down)")
        top = QHBoxLayout()
        top.addWidget(heading)
        top.addStretch()
        self._pager: tuple[QWidget, ...] = self.previous_button, self.page, self.next_button
        for widget in (*self._pager, self.words_button):
            top.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.view, stretch=1)
        for button, keys, step in (
            (self.previous_button, "Alt+PgUp", self.page.stepDown),
            (self.next_button, "Alt+PgDown", self.page.stepUp),
        ):
            button.setShortcut(keys)
            button.setAccessibleName(button.toolTip())
            button.setStyleSheet("min-width: 1em; padding-left: 8px; padding-right: 8px")
            qconnect(button.clicked, step)
        qconnect(self.page.valueChanged, lambda: self._draw(to_top=True))
        qconnect(self.words_button.toggled, self._switch_tool)
        self.words_button.setVisible(takes_picks)
        self.show_listing(Listing())

    def show_listing(self, listing: Listing, error: str = "") -> None:
        self.picks.listing = listing
        self.error = error
        pages = len(listing.pages)
        self.page.blockSignals(True)
        self.page.setRange(1, max(1, pages))
        self.page.blockSignals(False)
        self.page.setSuffix(f" of {pages:,}")
        for widget in self._pager:
            widget.setVisible(pages > 1)
        self.words_button.setEnabled(bool(pages))
        self._draw()

    def refuse(self, error: str) -> None:
        self.show_listing(Listing(), error)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._heading.setVisible(self.width() >= _NARROW)

    def _switch_tool(self, cuts_words: bool) -> None:
        self.words_button.setText("Done &Joining" if cuts_words else "&Join or Split")
        self._draw()

    def _draw(self, *, to_top: bool = False) -> None:
        listing, cuts_words = self.picks.listing, self.words_button.isChecked()
        parts = listing.pages[self.page.value() - 1] if listing.pages else []
        remarks = [Remark("error", self.error)] if self.error else []
        remarks += remarks_on(self.picks, parts, per_day=self.per_day, is_editing=self._is_editing)
        sections = describe_page(parts, self.picks, cuts_words=cuts_words)
        if any(section["strip"] for section in sections) and self._takes_picks:
            advice = _WORDS_HELP if cuts_words else _KNOWN_HELP if listing.known else _BLANKS_HELP
        else:
            advice = "" if remarks or sections else _EMPTY_HELP
        self._remarks = [*self._about_settings, *remarks]
        self.view.show_page(
            {
                "notices": [_notice(index, remark) for index, remark in enumerate(self._remarks)],
                "sections": sections,
                "help": advice,
                "takesPicks": self._takes_picks,
                "toTop": to_top,
            }
        )

    def _on_message(self, message: dict[str, Any]) -> None:
        """It may be about a page that has just been replaced."""
        if "notice" in message:
            for remark in self._remarks[message["notice"] :][:1]:
                self._follow(remark, browses=message["do"] == "browse")
        elif message["do"] == "know":
            try:
                self._mark_known(message["headword"], message["known"])
            except ClozeError as error:
                show_error(self, error)
        elif units := self.picks.listing.by_id.get(message["unit"]):
            self._pick(units[0], message)

    def _follow(self, remark: Remark, *, browses: bool) -> None:
        if browses:
            show_in_browser(self._mw, remark.note_ids)
        elif found := self.picks.listing.next_of(remark.names, self._last_shown):
            page, self._last_shown = found
            self.page.setValue(page + 1)
            self.view.reveal(*self._last_shown)

    def _mark_known(self, headword: str, is_known: bool) -> None:
        if not (known := self.picks.listing.known):
            return
        col, language = self._mw.col, known.language
        settings = load_settings(col, language)
        if is_known and headword not in settings.words:
            text = f"“{headword}” is known from your cards or lists: see Known Words."
        else:
            words = settings.words - {headword} if is_known else settings.words | {headword}
            job = partial(plan_known_words, language=language, words=words)
            run_quietly(self, self._mw, job, self.known_changed.emit)
            text = f"“{headword}” is {'no longer' if is_known else 'now'} among your known words."
        tooltip(escape(text), parent=self.window())

    def _pick(self, unit: ListedUnit, message: dict[str, Any]) -> None:
        needs_listing = True
        if message["do"] == "tick":
            self.picks.tick(unit.id, message["keys"], message["ticked"])
            needs_listing = False
        elif message["do"] == "blank":
            span = message["start"], message["end"]
            needs_listing = self.picks.toggle_blank(unit, span, is_click=message["isClick"])
        else:
            self.picks.recut(unit, message["at"])
        self._draw()
        (self.edited if needs_listing else self.ticks_changed).emit()


def _notice(index: int, remark: Remark) -> dict[str, object]:
    actions = {"show": "Show" * bool(remark.names), "browse": "Browse" * bool(remark.note_ids)}
    return {
        "index": index,
        "kind": remark.kind,
        "text": remark.text,
        "items": remark.items,
        "actions": [action for action in actions.items() if action[1]],
    }
