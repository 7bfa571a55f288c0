"""The first tab of Settings: what new notes start with, how they are kept, and the shortcuts."""

from dataclasses import replace

from anki.collection import Collection
from aqt.qt import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QKeySequence,
    QKeySequenceEdit,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)
from aqt.tagedit import TagEdit
from aqt.utils import tr

from ...config import LARGEST_SIZE, Config, standard_shortcut
from ...core.options import Mode

_MODES = {
    Mode.SEQUENTIAL: "One chunk at a time (c1, c2, …)",
    Mode.ALL: "All chunks at once (c1, c1, …)",
}


class GeneralSettings(QWidget):
    changed = pyqtSignal()

    def __init__(self, col: Collection) -> None:
        super().__init__()
        self._filtered_decks = {deck["name"].casefold() for deck in col.decks.all() if deck["dyn"]}
        layout = QVBoxLayout(self)
        layout.addWidget(self._new_notes_group(col))
        layout.addWidget(self._behaviour_group())
        layout.addWidget(self._shortcuts_group())
        layout.addStretch()
        for signal in (
            self.min_size.valueChanged,
            self.max_size.valueChanged,
            self.deck.currentTextChanged,
            self.editor_shortcut.keySequenceChanged,
            self.browser_shortcut.keySequenceChanged,
        ):
            qconnect(signal, lambda _value: self.changed.emit())

    def set_value(self, config: Config) -> None:
        self.mode.setCurrentIndex(list(_MODES).index(config.cloze_mode))
        self.min_size.setValue(config.min_size)
        self.max_size.setValue(config.max_size)
        self.deck.setCurrentText(config.deck)
        self.tags.setText(" ".join(config.tags))
        self.bury.setChecked(config.bury_same_sentence)
        self.keep_studied.setChecked(config.keep_studied_notes)
        self.highlights.setChecked(config.convert_highlights_to_cloze)
        self.editor_shortcut.setKeySequence(QKeySequence(config.editor_shortcut))
        self.browser_shortcut.setKeySequence(QKeySequence(config.browser_shortcut))

    def applied_to(self, config: Config) -> Config:
        """`config` with this tab's values."""
        return replace(
            config,
            cloze_mode=list(_MODES)[self.mode.currentIndex()],
            min_size=self.min_size.value(),
            max_size=self.max_size.value(),
            deck=self.deck.currentText().strip(),
            tags=tuple(self.tags.text().split()),
            bury_same_sentence=self.bury.isChecked(),
            keep_studied_notes=self.keep_studied.isChecked(),
            convert_highlights_to_cloze=self.highlights.isChecked(),
            editor_shortcut=self.editor_shortcut.keySequence().toString(),
            browser_shortcut=self.browser_shortcut.keySequence().toString(),
        )

    def objection(self) -> str:
        """Why the values cannot be saved, or "" if they can."""
        config = self.applied_to(Config())
        if 0 < config.max_size < config.min_size:
            return "The largest chunk size is below the smallest. Change one of them."
        if config.deck.casefold() in self._filtered_decks:
            return "Notes cannot be added to a filtered deck. Choose another deck."
        if None in map(standard_shortcut, (config.editor_shortcut, config.browser_shortcut)):
            keys = QKeySequence("Ctrl+Alt+M").toString(QKeySequence.SequenceFormat.NativeText)
            return f"That key cannot be a shortcut. Press a combination such as {keys}."
        if config.editor_shortcut and config.editor_shortcut == config.browser_shortcut:
            return "The two shortcuts are the same, so neither would work. Change one of them."
        return ""

    def _new_notes_group(self, col: Collection) -> QGroupBox:
        self.mode = QComboBox()
        self.mode.addItems(_MODES.values())
        self.min_size = QSpinBox()
        self.min_size.setRange(1, LARGEST_SIZE)
        self.min_size.setAccessibleName("Smallest chunk size")
        self.max_size = QSpinBox()
        self.max_size.setRange(0, LARGEST_SIZE)
        self.max_size.setSpecialValueText("half the sentence")
        self.max_size.setAccessibleName("Largest chunk size")
        sizes = QHBoxLayout()
        sizes.addWidget(self.min_size)
        sizes.addWidget(QLabel("to"))
        sizes.addWidget(self.max_size, stretch=1)
        self.deck = QComboBox()
        self.deck.setEditable(True)
        self.deck.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Otherwise the longest deck name sets the window's width.
        self.deck.setMinimumContentsLength(20)
        self.deck.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.deck.addItems(d.name for d in col.decks.all_names_and_ids(include_filtered=False))
        if deck_text := self.deck.lineEdit():
            deck_text.setPlaceholderText("The current deck")
        self.tags = TagEdit(self)
        self.tags.setCol(col)

        group = QGroupBox("New notes")
        form = QFormLayout(group)
        form.addRow("Hide", self.mode)
        form.addRow("Words in a chunk", sizes)
        form.addRow(tr.decks_deck(), self.deck)
        form.addRow(tr.editing_tags(), self.tags)
        return group

    def _behaviour_group(self) -> QGroupBox:
        self.bury = QCheckBox("After a review, bury the other cards of that sentence")
        self.bury.setToolTip("They show the answer, so they wait until tomorrow.")
        self.keep_studied = QCheckBox("Keep studied notes, with their review log, when cards merge")
        self.keep_studied.setToolTip("Otherwise they are rebuilt, and their log is lost.")
        self.highlights = QCheckBox("Turn ==highlights== in Markdown into blanks")
        group = QGroupBox("Reviewing and syncing")
        layout = QVBoxLayout(group)
        for box in (self.bury, self.keep_studied, self.highlights):
            layout.addWidget(box)
        return group

    def _shortcuts_group(self) -> QGroupBox:
        self.editor_shortcut = QKeySequenceEdit()
        self.browser_shortcut = QKeySequenceEdit()
        group = QGroupBox("Shortcuts")
        form = QFormLayout(group)
        for label, edit in (
            ("Editor button", self.editor_shortcut),
            ("Browser action", self.browser_shortcut),
        ):
            edit.setMaximumSequenceLength(1)
            edit.setClearButtonEnabled(True)
            edit.setToolTip("Applies to windows opened from now on.")
            form.addRow(label, edit)
        return group
