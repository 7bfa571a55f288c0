"""The left side of the dialog: the source, the preset, the options, the deck and the tags."""

from collections.abc import Sequence
from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import QFileDialog, QFrame, QScrollArea, Qt, QVBoxLayout, QWidget, pyqtSignal, qconnect
from aqt.utils import tr

from ...sources.text.preview.draft import Draft
from ..widgets import DeckButton, TagsBox, align_labels, form_layout
from .file_pane import FILE_TYPES, FilePane, open_pane
from .options_form import OptionsForm
from .pane import Inputs, Pane
from .preset_chooser import PresetChooser
from .text_pane import TextPane


class Form(QScrollArea):
    # Not for the tags, which make no difference to the preview.
    changed = pyqtSignal()

    def __init__(self, mw: AnkiQt, pane: Pane, inputs: Inputs) -> None:
        super().__init__()
        self._mw = mw
        self.pane = self._first_pane = pane
        self.takes_files = isinstance(pane, TextPane) and not pane.is_editing
        self.options = OptionsForm()
        self.options.prompt.setText(inputs.prompt)
        self.options.set_value(inputs.options)
        self.options.ask_for(pane.asks_for)
        self.presets = PresetChooser(mw, self.options)
        self.presets.follow_options()
        self.presets.is_automatic = not pane.is_editing
        self.deck = DeckButton(mw, inputs.deck)
        self.tags = TagsBox(mw, self, inputs.tags)
        self._lay_out()
        for part in (pane, self.options, self.presets, self.deck):
            qconnect(part.changed, self.changed.emit)
        if isinstance(pane, TextPane):
            qconnect(pane.open_button.clicked, self._choose_file)

    def draft(self) -> Draft | None:
        """None while there is no text. Raises ClozeError for options that cannot be used."""
        self.presets.suit(self.pane.first_preset())
        options = self.options.value()
        self.pane.follow(options)
        if self.pane.is_blank():
            return None
        prompt, tags = self.options.prompt.text().strip(), self.tags.value()
        return self.pane.draft(Inputs(options, prompt, self.deck.deck, tags))

    def has_typing(self) -> bool:
        return self._first_pane.has_typing()

    def open_files(self, paths: Sequence[Path]) -> None:
        """Typed text stays behind the file, and returns when that is closed."""

        def show(pane: FilePane) -> None:
            qconnect(pane.changed, self.changed.emit)
            qconnect(pane.close_button.clicked, lambda: self._show_pane(self._first_pane))
            self._show_pane(pane)

        open_pane(self.pane, self._mw, paths, show)

    def _choose_file(self) -> None:
        paths, _ = QFileDialog.getOpenFileNames(self, "Open File", "", FILE_TYPES)
        if paths:
            self.open_files(list(map(Path, paths)))

    def _show_pane(self, pane: Pane) -> None:
        self._column.replaceWidget(self.pane, pane)
        self.pane.hide()
        if self.pane is not self._first_pane:
            self.pane.deleteLater()
        self.pane = pane
        pane.show()
        pane.setFocus()
        self._order_tabs()
        align_labels(self)
        self.options.ask_for(pane.asks_for)
        self.changed.emit()

    def _lay_out(self) -> None:
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 6, 0)
        grows = isinstance(self.pane, TextPane)
        self._column.addWidget(self.pane, stretch=grows)
        self._column.addWidget(self.presets)
        self._column.addWidget(self.options)
        self._column.addStretch(not grows)
        destination = form_layout()
        destination.addRow(tr.decks_deck(), self.deck)
        destination.addRow(tr.editing_tags(), self.tags)
        self._column.addLayout(destination)
        destination.setRowVisible(self.deck, not self.pane.is_editing)
        self.setWidget(content)
        align_labels(self)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(24 * self.fontMetrics().horizontalAdvance("M"))

    def _order_tabs(self) -> None:
        """A pane that comes later would otherwise be last."""
        previous: QWidget = self._first_pane
        if self.pane is not previous:
            for widget in self.pane.findChildren(QWidget):
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.parent() is self.pane:
                    QWidget.setTabOrder(previous, widget)
                    previous = widget
