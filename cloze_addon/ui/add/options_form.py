"""The options. Those that a preset cannot do without stay in view, and the rest fold away."""

from aqt.qt import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    Qt,
    QToolButton,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)

from ...config import LARGEST_SIZE
from ...core.cloze.patterns import PATTERNS
from ...core.options import Hint, Mode, Options, Split
from ..widgets import combo_box, form_layout, select

_PATTERNS = [(pattern.label, name) for name, pattern in PATTERNS.items()]
_MODES = (
    ("One chunk at a time (c1, c2, …)", Mode.SEQUENTIAL),
    ("All chunks at once (c1, c1, …)", Mode.ALL),
)
_HINTS = (("None", Hint.NONE), ("First letters", Hint.FIRST_LETTERS), ("Length", Hint.LENGTH))
_SPLITS = (
    ("Automatic (plain text by line)", Split.AUTO),
    ("By line", Split.LINES),
    ("By sentence", Split.SENTENCES),
    ("Not at all", Split.NONE),
)


class OptionsForm(QWidget):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._shown = Options()
        self._asks_for: frozenset[str] = frozenset()
        self._make_fields()
        self._lay_out()
        for box in (self.pattern, self.mode, self.hint, self.split):
            qconnect(box.currentIndexChanged, self._on_edit)
        for number in (self.min_size, self.max_size, self.max_cards, self.context_lines):
            qconnect(number.valueChanged, self._on_edit)
        for line in (self.target, self.title, self.prompt):
            qconnect(line.textChanged, self._on_edit)
        for switch in (self.passage, self.type_in, self.stepwise, self.html):
            qconnect(switch.toggled, self._on_edit)
        qconnect(self.fold.toggled, self._unfold)
        self._unfold(False)

    def value(self) -> Options:
        """Raises OptionError for an empty size range."""
        pattern = PATTERNS[self.pattern.currentData()]
        return Options(
            mode=self.mode.currentData(),
            pattern=pattern.name,
            target=self.target.text().strip() if pattern.takes_target else "",
            hint=self.hint.currentData(),
            split=self.split.currentData(),
            html=self.html.isChecked(),
            convert_highlights=self._shown.convert_highlights,
            type_in=self.type_in.isChecked(),
            min_size=self.min_size.value(),
            max_size=self.max_size.value() or None,
            max_cards=self.max_cards.value() or None,
            stepwise=self.stepwise.isChecked(),
            passage=self.passage.isChecked(),
            title=self.title.text().strip(),
            context_lines=self.context_lines.value(),
        )

    def of_the_text(self) -> Options:
        """The options that outlast a change of preset, even while the others are not valid."""
        return Options(
            target=self.target.text(),
            title=self.title.text(),
            split=self.split.currentData(),
            html=self.html.isChecked(),
            convert_highlights=self._shown.convert_highlights,
        )

    def set_value(self, options: Options) -> None:
        """Does not emit `changed`."""
        self.blockSignals(True)
        self._shown = options
        for name in ("pattern", "mode", "hint", "split"):
            select(getattr(self, name), getattr(options, name))
        for name in ("min_size", "max_size", "max_cards", "context_lines"):
            getattr(self, name).setValue(getattr(options, name) or 0)
        for name in ("passage", "type_in", "stepwise", "html"):
            getattr(self, name).setChecked(getattr(options, name))
        self.target.setText(options.target)
        self.title.setText(options.title)
        self._on_edit()
        self.blockSignals(False)

    def ask_for(self, names: frozenset[str]) -> None:
        """See `Pane.asks_for`."""
        self._asks_for = names
        self._show_what_applies()

    def _make_fields(self) -> None:
        self.target = _line("The word to hide")
        self.title = _line("Shown on every card")
        self.prompt = _line("Shown on the front, such as a translation")
        self.pattern, self.mode = combo_box(_PATTERNS), combo_box(_MODES)
        self.hint, self.split = combo_box(_HINTS), combo_box(_SPLITS)
        self.min_size = _number("Smallest chunk size", 1, LARGEST_SIZE)
        self.max_size = _number("Largest chunk size", 0, LARGEST_SIZE, "half the sentence")
        self.max_cards = _number("Cards per sentence", 0, 9999, "No limit")
        self.max_cards.setSuffix(" per sentence")
        self.context_lines = _number("Lines before", 0, 99)
        self.context_lines.setPrefix("Lines before: ")
        self.passage = QCheckBox("Pass&age")
        self.passage.setToolTip("Keeps the lines together as one text, and adds them in order.")
        self.type_in = QCheckBox("Type &in the answer")
        self.stepwise = QCheckBox("One step at a ti&me")
        self.stepwise.setToolTip("Larger chunks wait until you have learned the size below.")
        self.html = QCheckBox("The text is HTML")

    def _lay_out(self) -> None:
        self._essentials = form_layout()
        self._essentials.addRow("Target", self.target)
        self._essentials.addRow("Title", self.title)
        self.fold = QToolButton()
        self.fold.setText("Option&s")
        self.fold.setCheckable(True)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.setStyleSheet("QToolButton:!focus { border: 1px solid transparent; }")
        self._folded = QWidget()
        self._sizes = _row(self.min_size, QLabel("to"), self.max_size)
        self._more = form = form_layout(self._folded)
        form.addRow("P&rompt", self.prompt)
        form.addRow("Pattern", self.pattern)
        form.addRow("&Hide", self.mode)
        form.addRow("Chunk size", self._sizes)
        form.addRow("Cards", self.max_cards)
        form.addRow("Hint", self.hint)
        form.addRow("Split", self.split)
        form.addRow(self.passage, self.context_lines)
        form.addRow(_row(self.type_in, self.stepwise))
        form.addRow(self.html)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(self._essentials)
        layout.addWidget(self.fold)
        layout.addWidget(self._folded)

    def _unfold(self, is_open: bool) -> None:
        self.fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self._folded.setVisible(is_open)

    def _on_edit(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _show_what_applies(self) -> None:
        pattern, asked = PATTERNS[self.pattern.currentData()], self._asks_for
        self._essentials.setRowVisible(self.target, pattern.takes_target and "target" in asked)
        has_title = self.passage.isChecked() or bool(self.title.text()) or self.title.hasFocus()
        self._essentials.setRowVisible(self.title, has_title)
        self._more.setRowVisible(self.prompt, "prompt" in asked)
        self._more.setRowVisible(self.html, "html" in asked)
        self.context_lines.setEnabled(self.passage.isChecked())
        for widget in (self._sizes, self.max_cards, self.stepwise):
            widget.setEnabled(pattern.has_sizes)


def _line(placeholder: str) -> QLineEdit:
    line = QLineEdit()
    line.setPlaceholderText(placeholder)
    return line


def _number(name: str, least: int, most: int, at_least: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setSpecialValueText(at_least)
    box.setAccessibleName(name)
    box.setToolTip(name)
    return box


def _row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, stretch=widget is widgets[-1])
    return row
