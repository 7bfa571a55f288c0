"""The right side of the dialog: the cards, page by page, and the user's picks among them."""

from typing import Any

from aqt.main import AnkiQt
from aqt.qt import QHBoxLayout, QLabel, QSpinBox, QVBoxLayout, QWidget, pyqtSignal, qconnect

from ...sources.text.preview.listing import Listing
from ...sources.text.preview.page import describe_page
from ...sources.text.preview.picks import Picks
from ...sources.text.preview.remarks import Remark, remarks_on
from ..config_store import load_config
from ..widgets import side_button
from .card_view import CardView

_BROKEN = "Some stored settings are broken. Mend them in Tools > Multi-Word Cloze > Settings."
_EMPTY_HELP = "The cards appear here as you type."
_BLANKS_HELP = "Click or drag over words to make or remove a blank. Keys: arrows, Shift, Space."
_WORDS_HELP = "Click + to join two words, or inside a word to split it. Keys: arrows, Space."


class Preview(QWidget):
    ticks_changed = pyqtSignal()
    # Blanks or words have changed, which calls for a new plan.
    edited = pyqtSignal()
    action_chosen = pyqtSignal(str)

    def __init__(self, mw: AnkiQt, *, is_editing: bool) -> None:
        super().__init__()
        self.picks = Picks()
        self._is_editing = is_editing
        self.error = ""
        problems = [str(problem) for problem in load_config(mw).problems]
        self._about_settings = [Remark("caution", _BROKEN, problems)] if problems else []
        self.view = CardView(mw, self._on_message)
        heading = QLabel("Previ&ew")
        heading.setBuddy(self.view)
        self.words_button = side_button("&Join or Split Words")
        self.words_button.setCheckable(True)
        self.page = QSpinBox()
        self.page.setPrefix("Page ")
        self.page.setAccessibleName("Page")
        self.page.setKeyboardTracking(False)
        self.page.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.previous_button = side_button("‹", "Previous page (Alt+Page Up)")
        self.next_button = side_button("›", "Next page (Alt+Page Down)")
        top = QHBoxLayout()
        top.addWidget(heading, stretch=1)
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

    def _switch_tool(self, cuts_words: bool) -> None:
        self.words_button.setText("&Join or Split: Done" if cuts_words else "&Join or Split Words")
        self._draw()

    def _draw(self, *, to_top: bool = False) -> None:
        listing, cuts_words = self.picks.listing, self.words_button.isChecked()
        parts = listing.pages[self.page.value() - 1] if listing.pages else []
        remarks = [Remark("error", self.error)] if self.error else []
        remarks += remarks_on(listing, parts, is_editing=self._is_editing)
        sections = describe_page(parts, self.picks, cuts_words=cuts_words)
        if any(section["strip"] for section in sections):
            advice = _WORDS_HELP if cuts_words else _BLANKS_HELP
        else:
            advice = "" if remarks or sections else _EMPTY_HELP
        notices = [remark._asdict() for remark in (*self._about_settings, *remarks)]
        self.view.show_page(
            {"notices": notices, "sections": sections, "help": advice, "toTop": to_top}
        )

    def _on_message(self, message: dict[str, Any]) -> None:
        if message["do"] == "act":
            self.action_chosen.emit(message["action"])
            return
        units = self.picks.listing.by_id.get(message["unit"])
        if not units:  # a click on a page that has just been replaced
            return
        needs_plan = True
        if message["do"] == "tick":
            self.picks.tick(message["unit"], message["keys"], message["ticked"])
            needs_plan = False
        elif message["do"] == "blank":
            span = message["start"], message["end"]
            needs_plan = self.picks.toggle_blank(units[0], span, is_click=message["isClick"])
        else:
            self.picks.recut(units[0], message["at"])
        self._draw()
        (self.edited if needs_plan else self.ticks_changed).emit()
