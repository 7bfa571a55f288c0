"""The Settings window, behind the add-on's Config button."""

from dataclasses import replace

from aqt import colors
from aqt.main import AnkiQt
from aqt.qt import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QListWidget,
    QPushButton,
    Qt,
    QTabWidget,
    QVBoxLayout,
    QWidget,
    qconnect,
)
from aqt.theme import theme_manager
from aqt.utils import disable_help_button, restoreGeom, saveGeom, tr

from ...config import Config
from ..config_store import load_config, save_config
from .exercises import ExerciseSettings
from .general import GeneralSettings

_GEOMETRY_KEY = "multiWordClozeSettings"
_PROBLEMS_SHOWN = 5
_Button = QDialogButtonBox.StandardButton


def open_settings(mw: AnkiQt) -> "SettingsDialog":
    dialog = SettingsDialog(mw, mw.app.activeWindow() or mw)
    dialog.show()
    return dialog


class SettingsDialog(QDialog):
    """Nothing is stored until OK."""

    silentlyClose = True  # noqa: N815 (Anki reads this when the profile closes)

    def __init__(self, mw: AnkiQt, parent: QWidget) -> None:
        super().__init__(parent)
        self._mw = mw
        self._config = load_config(mw)
        self.setWindowTitle("Multi-Word Cloze Settings")
        self.setModal(True)
        disable_help_button(self)

        self.problems = _warning_label(_describe_problems(self._config))
        self.general = GeneralSettings(mw.col)
        self.general.set_value(self._config)
        self.exercises = ExerciseSettings(self._config.exercises)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.general, tr.preferences_general())
        self.tabs.addTab(self._presets_tab(), "Presets")
        self.tabs.addTab(self._exercises_tab(), "Exercises")
        self.objection = _warning_label("")
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel | _Button.RestoreDefaults)

        layout = QVBoxLayout(self)
        for widget in (self.problems, self.tabs, self.objection, self.buttons):
            layout.addWidget(widget)
        self.problems.setVisible(bool(self._config.problems))

        qconnect(self.buttons.accepted, self.accept)
        qconnect(self.buttons.rejected, self.reject)
        qconnect(self._button(_Button.RestoreDefaults).clicked, self._restore_defaults)
        qconnect(self.general.changed, self._show_objection)
        self._button(_Button.Ok).setShortcut("Ctrl+Return")
        self.adjustSize()
        restoreGeom(self, _GEOMETRY_KEY)
        self._show_objection()

    def accept(self) -> None:
        if self.general.objection():
            return
        rows = map(self.presets.item, range(self.presets.count()))
        presets = {row.text(): self._config.presets[row.text()] for row in rows if row}
        config = self.general.applied_to(self._config)
        save_config(self._mw, replace(config, presets=presets, exercises=self.exercises.value()))
        super().accept()

    def done(self, result: int) -> None:
        saveGeom(self, _GEOMETRY_KEY)
        super().done(result)
        self.deleteLater()

    def _presets_tab(self) -> QWidget:
        hint = QLabel("A preset is a named set of options. Save one when you add notes.")
        hint.setWordWrap(True)
        self.presets = QListWidget()
        self.presets.setAccessibleName("Presets")
        self.presets.addItems(sorted(self._config.presets, key=str.casefold))
        self.delete_preset = QPushButton(tr.actions_delete())
        self.delete_preset.setAutoDefault(False)
        self.delete_preset.setEnabled(False)
        qconnect(self.delete_preset.clicked, self._delete_preset)
        qconnect(self.presets.itemSelectionChanged, self._enable_delete)
        tab = QWidget()
        layout = QVBoxLayout(tab)
        layout.addWidget(hint)
        layout.addWidget(self.presets)
        layout.addWidget(self.delete_preset, alignment=Qt.AlignmentFlag.AlignRight)
        return tab

    def _exercises_tab(self) -> QWidget:
        tab = QWidget()
        layout = QVBoxLayout(tab)
        layout.addWidget(self.exercises)
        layout.addStretch()
        return tab

    def _enable_delete(self) -> None:
        self.delete_preset.setEnabled(bool(self.presets.selectedItems()))

    def _delete_preset(self) -> None:
        self.presets.takeItem(self.presets.currentRow())
        self._enable_delete()

    def _restore_defaults(self) -> None:
        """Presets are the user's own work, so they stay."""
        self.general.set_value(Config())
        self.exercises.set_value(Config().exercises)

    def _show_objection(self) -> None:
        objection = self.general.objection()
        self.objection.setText(objection)
        self.objection.setVisible(bool(objection))
        self._button(_Button.Ok).setEnabled(not objection)
        # Qt would squeeze the form to make room for wrapped text.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _button(self, which: QDialogButtonBox.StandardButton) -> QPushButton:
        button = self.buttons.button(which)
        assert button is not None
        return button


def _describe_problems(config: Config) -> str:
    lines = [f"• {problem}" for problem in config.problems[:_PROBLEMS_SHOWN]]
    if more := config.problems[_PROBLEMS_SHOWN:]:
        lines.append(f"• Likewise {', '.join(problem.key for problem in more)}.")
    heading = "Some stored settings are broken. OK replaces them."
    return "\n".join([heading, *lines])


def _warning_label(text: str) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setStyleSheet(f"color: {theme_manager.var(colors.ACCENT_DANGER)}")
    return label
