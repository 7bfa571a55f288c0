"""The options. The few that belong to the chosen preset stay in view, and the rest fold away."""

from collections.abc import Sequence
from typing import Any

from aqt.qt import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListView,
    QSpinBox,
    Qt,
    QToolButton,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)
from aqt.tts import all_tts_voices

from ...config import LARGEST_SIZE
from ...core.options import AUTO, Ask, Hint, Options, Split
from ...core.patterns.ladder import Ladder, Sliding
from ...core.patterns.table import PATTERNS, read_options
from ...language import Language, languages, named
from ..widgets import MODES, combo_box, form_layout, select, side_button

_HINTS = (("None", Hint.NONE), ("First letters", Hint.FIRST_LETTERS), ("Length", Hint.LENGTH))
_SPLITS = (
    ("Automatic", Split.AUTO),
    ("By line", Split.LINES),
    ("By sentence", Split.SENTENCES),
    ("Not at all", Split.NONE),
)
_ASKS = (
    ("The hidden words", Ask.WORD),
    ("The word's meaning", Ask.MEANING),
    ("What you hear", Ask.SOUND),
)
# Each of these is an option, and the attribute that holds its widget.
_LISTS = ("mode", "hint", "split", "language", "speaker", "ask")
_NUMBERS = ("min_size", "max_size", "max_cards", "context_lines", "max_words", "lines_per_card")
_SWITCHES = ("passage", "type_in", "stepwise", "html", "phrase_step", "stanza_step", "meanings")
SUITED = ("hint", "split")
_OF_RECITING = ("speaker", "lines_per_card", "phrase_step", "stanza_step")


class OptionsForm(QWidget):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._shown = Options()
        self._pattern = self._shown.pattern
        self._voice = ""
        self._asks_for: frozenset[str] = frozenset()
        self._make_fields()
        self._lay_out()
        for names, signal in (
            (_LISTS, "currentIndexChanged"),
            (_NUMBERS, "valueChanged"),
            ((*_SWITCHES, "overlaps", "reads_aloud"), "toggled"),
            (("target", "title", "prompt"), "textChanged"),
        ):
            for name in names:
                qconnect(getattr(getattr(self, name), signal), self._on_edit)
        qconnect(self.fold.toggled, self._unfold)
        self._unfold(False)

    def value(self) -> Options:
        """Raises OptionError for an empty size range."""
        values: dict[str, Any] = {name: getattr(self, name).currentData() for name in _LISTS}
        values |= {name: getattr(self, name).value() or None for name in _NUMBERS}
        values |= {name: getattr(self, name).isChecked() for name in _SWITCHES}
        values |= {
            "context_lines": self.context_lines.value(),
            "title": self.title.text().strip(),
            "convert_highlights": self._shown.convert_highlights,
        }
        pattern = PATTERNS[self._pattern]
        values |= {"pattern": pattern.name, "voice": self._chosen_voice()}
        if pattern.uses("max_size"):
            values["pattern"] = Sliding.name if self.overlaps.isChecked() else Ladder.name
        if values["ask"] == Ask.MEANING and not pattern.uses("meanings"):
            del values["ask"]
        if pattern.uses("target"):
            values["target"] = self._targets()
        if not pattern.uses("max_words"):
            del values["max_words"]
        if not pattern.uses("lines_per_card"):
            values |= dict.fromkeys(_OF_RECITING)
        return read_options(values)

    def of_the_text(self) -> Options:
        """The options that outlast a change of preset, even while the others are not valid."""
        return Options(
            target=self._targets(),
            title=self.title.text(),
            html=self.html.isChecked(),
            convert_highlights=self._shown.convert_highlights,
            voice=self._chosen_voice(),
            **{
                name: getattr(self, name).currentData() for name in ("split", "language", "speaker")
            },
        )

    def has_prompt(self) -> bool:
        return "prompt" in self._asks_for and bool(self.prompt.text().strip())

    def set_value(self, options: Options) -> None:
        """Does not emit `changed`."""
        self.blockSignals(True)
        self._shown, self._pattern = options, options.pattern
        self._voice = options.voice or self._voice
        self.overlaps.setChecked(options.pattern == Sliding.name)
        self.reads_aloud.setChecked(bool(options.voice))
        for name in _LISTS:
            _select_or_add(getattr(self, name), getattr(options, name))
        for name in _NUMBERS:
            getattr(self, name).setValue(getattr(options, name) or 0)
        for name in _SWITCHES:
            getattr(self, name).setChecked(getattr(options, name))
        self.target.setText(_in_one_line(options.target))
        self.title.setText(options.title)
        self._on_edit()
        self.blockSignals(False)

    def show_suited(self, options: Options) -> None:
        """Only those that are `SUITED`, without disturbing a field that is being typed in."""
        self.blockSignals(True)
        self._pattern = options.pattern
        for name in SUITED:
            select(getattr(self, name), getattr(options, name))
        self.blockSignals(False)

    def show_findings(self, language: Language | None, speakers: Sequence[str]) -> None:
        """What the preview has found out about the text."""
        if self.language.currentData() == AUTO:
            found = f": {language.name if language.code else 'not recognised'}" if language else ""
            self.language.setItemText(0, f"Automatic{found}")
        if language and not self.reads_aloud.isChecked():
            self._voice = _voice_for(language)
        self.blockSignals(True)
        chosen = self.speaker.currentData()
        while self.speaker.count() > 1:
            self.speaker.removeItem(1)
        for name in (*speakers, chosen):
            _select_or_add(self.speaker, name)
        self.blockSignals(False)
        self._show_what_applies()

    def ask_for(self, names: frozenset[str]) -> None:
        """See `Pane.asks_for`."""
        self._asks_for = names
        self._show_what_applies()

    def add_tools(self, *buttons: QWidget) -> None:
        self._more.addRow(_row(*buttons))

    def _chosen_voice(self) -> str:
        return self._voice if self.reads_aloud.isChecked() else ""

    def _targets(self) -> str:
        if self.target.text() == _in_one_line(self._shown.target):
            return self._shown.target
        return "\n".join(filter(None, map(str.strip, self.target.text().split(";"))))

    def _make_fields(self) -> None:
        self.target = _line("The word to hide; or several")
        self.title = _line("Shown on every card")
        self.prompt = _line("Shown on the front, such as a translation")
        self.ask = combo_box(_ASKS)
        self.mode, self.hint, self.split = map(combo_box, (MODES, _HINTS, _SPLITS))
        by_name = sorted((language.name, language.code) for language in languages())
        self.language = combo_box([("Automatic", AUTO), *by_name])
        self.speaker = combo_box([("All parts", "")])
        self.speaker.setToolTip("The part to learn. The other parts are its cues.")
        self.min_size = _number("Smallest chunk size", 1, LARGEST_SIZE)
        self.max_size = _number("Largest chunk size", 0, LARGEST_SIZE, "half")
        self.max_cards = _number("Cards per sentence", 0, 9999, "No limit")
        self.max_cards.setSuffix(" per sentence")
        self.max_words = _number("How many of the most useful words get a card", 0, 99_999, "All")
        self.dictionaries_button = side_button("Dictionaries...", "Where meanings come from")
        self.known_button = side_button("&Known Words...", "Say which words you know")
        self.lines_per_card = _number("Lines that one card asks for", 1, 99)
        self.lines_per_card.setSuffix(" per card")
        self.context_lines = _number("Lines before", 0, 99)
        self.context_lines.setPrefix("Lines before: ")
        self.phrase_step = _switch("Phrases", "Start each line with its phrases.")
        self.stanza_step = _switch("Stanzas", "End with each stanza as a whole.")
        self.passage = _switch("Pass&age", "Keeps the lines together, and adds them in order.")
        self.type_in = _switch("Type &in the answer")
        self.stepwise = _switch("One step at a ti&me", "Each step waits for the one below it.")
        self.overlaps = _switch("Overlapping chunks", "A chunk may start at any word.")
        self.meanings = _switch("Look up meanings")
        self.reads_aloud = _switch("Read the back aloud", "With this computer's own voice.")
        self.html = _switch("The text is HTML")

    def _lay_out(self) -> None:
        self._words = _row(self.max_words, self.known_button)
        self._steps = _row(self.phrase_step, self.stanza_step)
        self._sizes = _row(self.min_size, QLabel("to"), self.max_size)
        self._essentials = form = form_layout()
        form.addRow("Target", self.target)
        form.addRow("Words", self._words)
        form.addRow("Chunk size", self._sizes)
        form.addRow("Cards", self.max_cards)
        form.addRow("Ask", self.ask)
        form.addRow("Title", self.title)
        form.addRow("Also ask", self._steps)
        form.addRow("Lines", self.lines_per_card)
        form.addRow("Speaker", self.speaker)
        self.fold = QToolButton()
        self.fold.setText("M&ore")
        self.fold.setCheckable(True)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.setStyleSheet("QToolButton:!focus { border: 1px solid transparent; }")
        self._folded = QWidget()
        self._more = form = form_layout(self._folded)
        form.addRow("P&rompt", self.prompt)
        form.addRow("&Language", self.language)
        form.addRow("&Hide", self.mode)
        form.addRow("Hint", self.hint)
        form.addRow("Split", self.split)
        self._in_passage = _row(self.passage, self.context_lines)
        self._looking_up = _row(self.meanings, self.dictionaries_button)
        form.addRow(self._in_passage)
        form.addRow(self._looking_up)
        for switch in (self.overlaps, self.type_in, self.stepwise, self.reads_aloud, self.html):
            form.addRow(switch)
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
        pattern, asked = PATTERNS[self._pattern], self._asks_for
        is_passage = pattern.uses("lines_per_card") or self.passage.isChecked()
        for widget, applies in (
            (
                self.target,
                pattern.uses("target") and not pattern.uses("max_words") and "target" in asked,
            ),
            (self._words, pattern.uses("max_words")),
            (self._sizes, pattern.uses("max_size")),
            (self.max_cards, pattern.uses("max_cards")),
            (self.ask, pattern.uses("meanings") or "sound" in asked),
            (self.title, is_passage or bool(self.title.text()) or self.title.hasFocus()),
            (self._steps, pattern.uses("lines_per_card")),
            (self.lines_per_card, pattern.uses("lines_per_card")),
            (self.speaker, pattern.uses("lines_per_card") and self.speaker.count() > 1),
        ):
            self._essentials.setRowVisible(widget, applies)
        for widget, applies in (
            (self.prompt, "prompt" in asked),
            (self.html, "html" in asked),
            (self._in_passage, not pattern.uses("max_words")),
            (self._looking_up, pattern.uses("meanings")),
            (self.overlaps, pattern.uses("max_size")),
            (self.stepwise, pattern.uses("max_size") or pattern.uses("lines_per_card")),
            (self.reads_aloud, bool(self._voice)),
        ):
            self._more.setRowVisible(widget, applies)
        self.passage.setEnabled(not pattern.uses("lines_per_card"))
        self.context_lines.setEnabled(is_passage)
        self.max_cards.setSpecialValueText(
            "All" if pattern.uses("max_size") else "Those worth asking"
        )
        if isinstance(choices := self.ask.view(), QListView):
            choices.setRowHidden(list(Ask).index(Ask.MEANING), not pattern.uses("meanings"))


def _voice_for(language: Language) -> str:
    """The locale of one of this computer's voices. Anki complains of any other at each play."""
    locales = (voice.lang for voice in all_tts_voices())
    return next((each for each in locales if language.code and named(each) == language), "")


def _in_one_line(targets: str) -> str:
    return targets.replace("\n", "; ")


def _select_or_add(box: QComboBox, value: str) -> None:
    """Notes can hold a language or a speaker that the list lacks."""
    if all(box.itemData(index) != value for index in range(box.count())):
        box.addItem(value, value)
    select(box, value)


def _line(placeholder: str) -> QLineEdit:
    line = QLineEdit()
    line.setPlaceholderText(placeholder)
    return line


def _switch(label: str, tip: str = "") -> QCheckBox:
    box = QCheckBox(label)
    box.setToolTip(tip)
    return box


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
