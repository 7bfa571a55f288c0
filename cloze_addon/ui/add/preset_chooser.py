"""Chooses and saves presets, and keeps the choice in step with the options."""

from dataclasses import replace

from aqt.main import AnkiQt
from aqt.qt import QHBoxLayout, QLabel, QWidget, pyqtSignal, qconnect
from aqt.utils import askUser, getOnlyText, tooltip

from ...core.errors import ClozeError, OptionError
from ...presets import BUILT_IN, SUMMARIES, all_presets, as_preset, with_preset
from ..background import show_error
from ..config_store import load_config, save_config
from ..widgets import combo_box, form_layout, plain_label, select, side_button
from .options_form import OptionsForm


class PresetChooser(QWidget):
    changed = pyqtSignal()

    def __init__(self, mw: AnkiQt, options: OptionsForm) -> None:
        super().__init__()
        self._mw = mw
        self._options = options
        self._config = load_config(mw)
        # Until the user chooses, the preset follows the amount of text.
        self.is_automatic = True
        self.box = combo_box()
        self.box.setPlaceholderText("Custom")
        self.save_button = side_button("Sa&ve...", "Save these options as a preset")
        self._summary = plain_label()
        label = QLabel("&Preset")
        label.setBuddy(self.box)
        row = QHBoxLayout()
        row.addWidget(self.box, stretch=1)
        row.addWidget(self.save_button)
        form = form_layout(self)
        form.addRow(label, row)
        form.addRow(self._summary)
        self._list_presets()
        qconnect(self.box.activated, lambda: self.choose(self.box.currentData()))
        qconnect(self.save_button.clicked, self._ask_for_name)
        qconnect(options.changed, self.follow_options)

    def choose(self, name: str) -> None:
        self.is_automatic = False
        try:
            self._apply(name)
        except ClozeError as error:
            self.follow_options()
            show_error(self, OptionError(f'The preset "{name}" cannot be used. {error}'))
        self.changed.emit()

    def suit(self, name: str) -> None:
        if self.is_automatic and name != self.box.currentData():
            self._apply(name)

    def follow_options(self) -> None:
        """Show the preset that the options amount to, if any."""
        current = self.box.currentData()
        names = [current] * bool(current) + list(all_presets(self._config))
        name = next(filter(self._describes_options, names), None)
        self.is_automatic &= name == current
        self._show(name)

    def save(self, name: str) -> None:
        if name in BUILT_IN:
            raise OptionError(f'"{name}" is a built-in preset. Choose another name.')
        config = load_config(self._mw)
        preset = as_preset(self._options.value())
        question = "A preset has this name already. Replace it?"
        if name in config.presets and not askUser(question, parent=self, defaultno=True):
            return
        self._config = replace(config, presets={**config.presets, name: preset})
        save_config(self._mw, self._config)
        self.is_automatic = False
        self._list_presets()
        self._show(name)
        tooltip("Preset saved.", parent=self.window())

    def _ask_for_name(self) -> None:
        if name := getOnlyText("Name of the preset:", parent=self).strip():
            try:
                self.save(name)
            except ClozeError as error:
                show_error(self, error)

    def _list_presets(self) -> None:
        self.box.clear()
        for name in all_presets(self._config):
            self.box.addItem(name, name)

    def _apply(self, name: str) -> None:
        preset = all_presets(self._config)[name]
        self._options.set_value(with_preset(self._options.of_the_text(), preset, self._config))
        self._show(name)

    def _describes_options(self, name: str) -> bool:
        try:
            options = self._options.value()
            return options == with_preset(options, all_presets(self._config)[name], self._config)
        except ClozeError:
            return False

    def _show(self, name: str | None) -> None:
        if name:
            select(self.box, name)
        else:
            self.box.setCurrentIndex(-1)
        self._summary.setText(SUMMARIES.get(name or "", "Your own options."))
