"""A file as the source: its first rows, and the choices of how to read it."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from anki import lang
from aqt.main import AnkiQt
from aqt.qt import (
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    qconnect,
)

from ...core.errors import ClozeError, OptionError
from ...core.options import Options
from ...core.patterns.table import pattern_of
from ...core.plurals import counted
from ...language import named
from ...presets import NEW_WORDS, TARGET_WORD
from ...sources.files.document import Document, InputFile, ReadOptions
from ...sources.files.formats import SUFFIXES, read_document
from ...sources.files.sentences import SentenceFile
from ...sources.files.subtitles import (
    SUBTITLES,
    Subtitles,
    most_familiar_first,
    with_translations_beside,
)
from ...sources.files.table import SEPARATORS
from ...sources.roles import sentence_warning
from ...sources.text.adding import gather_typed
from ...sources.text.preview.draft import Adding, Draft
from ..background import read_in_background
from ..widgets import combo_box, form_layout, plain_label, select, side_button, warning_label
from .file_opening import read_file
from .pane import Inputs, Pane


def _file_types(label: str, suffixes: Sequence[str]) -> str:
    return f"{label} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


FILE_TYPES = _file_types("Texts, tables, subtitles and books", SUFFIXES)

_ROWS_SHOWN = 30
_COLUMNS_SHOWN = 20
_CELL_LENGTH = 200

Step = Callable[[], object]


def open_pane(
    current: Pane, mw: AnkiQt, paths: Sequence[Path], show: Callable[["FilePane"], object]
) -> None:
    """Read a file, or subtitles with their translation, and have a pane shown for it.

    A translation of the film that is open gives that film its prompts instead.
    """
    parent, path, own = current.window() or current, paths[0], named(lang.current_lang)

    # Each of these runs off the UI thread, and gives the step to take on it.
    def read_one(file: InputFile) -> Step:
        film = read_document(file)
        if len(paths) > 1:
            if len(paths) > 2 or not isinstance(film, Subtitles):
                raise ClozeError("Open one file at a time, or subtitles with their translation.")
            return lambda: read_file(parent, mw, paths[1], partial(read_pair, film), operator.call)
        if isinstance(film, SentenceFile):
            return lambda: show(TablePane(mw, film))
        assert isinstance(film, Subtitles)
        if isinstance(current, SubtitlePane) and (both := current.film.if_fitting(film)):
            return partial(current.offer, both)
        translated = with_translations_beside(film, path, own)
        return lambda: show(SubtitlePane(mw, film, translated))

    def read_pair(first: Subtitles, file: InputFile) -> Step:
        second = Subtitles.parse(file.text, name=file.name)
        translation, film = most_familiar_first([second, first], own)
        both = film.translated_by(translation)
        return lambda: show(SubtitlePane(mw, film, [both]))

    read_file(parent, mw, path, read_one, operator.call)


class FilePane(Pane):
    def __init__(self, mw: AnkiQt) -> None:
        super().__init__()
        self._mw = mw
        self._row_count = 0
        self.summary, self.warning = plain_label(), warning_label()
        self.close_button = side_button("Close &File", "Go back to typed text")
        self.rows = QTableWidget()
        self.rows.setAccessibleName("The first rows of the file")
        self.rows.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.rows.setTabKeyNavigation(False)
        self.rows.setWordWrap(False)
        self.rows.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.rows.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        self._form = form_layout()
        top = QHBoxLayout()
        top.addWidget(self.summary, stretch=1)
        top.addWidget(self.close_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.rows, stretch=1)
        layout.addLayout(self._form)
        layout.addWidget(self.warning)

    @property
    def document(self) -> Document:
        """The file, read as the controls now say."""
        raise NotImplementedError

    def draft(self, inputs: Inputs) -> Draft:
        document = self.document
        read = partial(document.sources, inputs.options, tags=inputs.tags)
        return Adding(lambda _col, _progress: gather_typed(*read(), document.title), inputs.deck)

    def has_several_sentences(self) -> bool:
        return self._row_count > 1

    def _warn(self, warning: str) -> None:
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))

    def _show_rows(
        self, headings: Sequence[str], rows: Sequence[tuple[object, Sequence[str]]]
    ) -> None:
        """Each row comes with its place in the file. Without headings there is one column."""
        self._row_count, shown = len(rows), rows[:_ROWS_SHOWN]
        self.rows.setRowCount(len(shown))
        self.rows.setColumnCount(min(len(headings), _COLUMNS_SHOWN) or 1)
        self.rows.setHorizontalHeaderLabels(headings)
        self.rows.setVerticalHeaderLabels(str(place) for place, _ in shown)
        if header := self.rows.horizontalHeader():
            header.setMinimumSectionSize(90)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setVisible(bool(headings))
        for index, (_, cells) in enumerate(shown):
            for column, cell in enumerate(cells[: self.rows.columnCount()]):
                self.rows.setItem(index, column, QTableWidgetItem(cell[:_CELL_LENGTH]))


class TablePane(FilePane):
    """Plain text is a table of one column."""

    def __init__(self, mw: AnkiQt, file: SentenceFile) -> None:
        super().__init__(mw)
        self._takes_target = False
        names = [(name.title(), separator) for name, separator in SEPARATORS.items()]
        self.separator = combo_box([("None", ""), *names])
        self.separator.setToolTip("What stands between the columns. With None, lines stay whole.")
        self.header = QCheckBox("Header")
        self.header.setToolTip("The first row names the columns")
        self.column, self.prompt, self.target = combo_box(), combo_box(), combo_box()
        cutting = QHBoxLayout()
        cutting.addWidget(self.separator, stretch=1)
        cutting.addWidget(self.header)
        self._form.addRow("Separator", cutting)
        self._form.addRow("Se&ntence", self.column)
        self._form.addRow("P&rompt", self.prompt)
        self._form.addRow("Tar&get", self.target)
        self._show(file)
        qconnect(
            self.separator.currentIndexChanged, lambda _: self._cut(self._file.choices.has_header)
        )
        qconnect(self.header.toggled, self._cut)
        for box in (self.column, self.prompt, self.target):
            qconnect(box.currentIndexChanged, lambda _index: self._announce())
        self.setFocusProxy(self.column if file.table.width > 1 else self.close_button)

    @property
    def document(self) -> SentenceFile:
        choices = replace(
            self._file.choices,
            column=self.column.currentData() if self._file.table.width > 1 else None,
            prompt_column=self.prompt.currentData(),
            target_column=self.target.currentData() if self._takes_target else None,
        )
        return replace(self._file, choices=choices)

    def draft(self, inputs: Inputs) -> Draft:
        column, prompt = self.column.currentData(), self.prompt.currentData()
        target = self.target.currentData() if self._takes_target else None
        if column == prompt:
            raise OptionError("The prompt would show the answer: choose another column for it.")
        table = self._file.table
        if table.width > 1:
            names = ["", *table.headings]
            text, cue, word = (names[number or 0] for number in (column, prompt, target))
            self._warn(sentence_warning(table.sample, text=text, prompt=cue, target=word))
        return super().draft(inputs)

    def first_preset(self) -> str:
        return TARGET_WORD if self.target.currentData() else super().first_preset()

    def has_prompt(self) -> bool:
        return self.prompt.currentData() is not None

    def running_text(self) -> str:
        return self._file.text if self._file.is_running_text else ""

    def follow(self, options: Options) -> None:
        self._takes_target = pattern_of(options).uses("target")
        self._form.setRowVisible(self.target, self._takes_target and self._file.table.width > 1)

    def _cut(self, has_header: bool | None) -> None:
        choices = ReadOptions(self.separator.currentData(), has_header)
        cut = partial(SentenceFile.parse, self._file.text, choices, name=self._file.name)
        read_in_background(self, self._mw, lambda _col, _progress: cut(), self._show)

    def _show(self, file: SentenceFile) -> None:
        self._file, table = file, file.table
        rows = counted(len(table.rows), "row" if table.width > 1 else "line")
        self.summary.setText(f"{file.name}: {rows}")
        self._show_rows(table.headings if table.width > 1 or table.header else (), table.rows)
        self._warn("")
        controls = self.separator, self.header, self.column, self.prompt, self.target
        for control in controls:
            control.blockSignals(True)
        select(self.separator, table.separator)
        self.header.setChecked(bool(table.header))
        guesses = file.likely_column, *file.likely_prompt_and_target
        for box, guess in zip((self.column, self.prompt, self.target), guesses, strict=True):
            box.clear()
            if box is not self.column:
                box.addItem("None", None)
            for number, heading in enumerate(table.headings, 1):
                box.addItem(heading, number)
            select(box, guess)
            self._form.setRowVisible(box, table.width > 1 and box is not self.target)
        for control in controls:
            control.blockSignals(False)
        self._announce()

    def _announce(self) -> None:
        self.asks_for = frozenset({"html"} if self.target.currentData() else {"html", "target"})
        self.changed.emit()


class SubtitlePane(FilePane):
    """`translated` is the film with each translation on offer, the likeliest first."""

    asks_for = frozenset({"target"})

    def __init__(self, mw: AnkiQt, film: Subtitles, translated: Sequence[Subtitles]) -> None:
        super().__init__(mw)
        self.film = film
        self._versions = [film, *translated]
        self.summary.setText(f"{film.name}: {counted(len(film.sentences), 'sentence')}")
        self.prompt = combo_box((each.translation or "None", None) for each in self._versions)
        self.prompt.setToolTip("Subtitles of the same film, in your own language")
        self.prompt.setCurrentIndex(1 if translated else 0)
        self.other_button = side_button("Other...", "Choose the file with the translation")
        row = QHBoxLayout()
        row.addWidget(self.prompt, stretch=1)
        row.addWidget(self.other_button)
        self._form.addRow("Prompt", row)
        self._show()
        qconnect(self.prompt.currentIndexChanged, lambda _index: self._show())
        qconnect(self.other_button.clicked, lambda _checked: self._choose_translation())
        self.setFocusProxy(self.prompt)

    @property
    def document(self) -> Subtitles:
        return self._versions[self.prompt.currentIndex()]

    def first_preset(self) -> str:
        return NEW_WORDS

    def has_prompt(self) -> bool:
        return bool(self.document.translation)

    def offer(self, translated: Subtitles) -> None:
        self._versions.append(translated)
        self.prompt.addItem(translated.translation)
        self.prompt.setCurrentIndex(self.prompt.count() - 1)

    def _choose_translation(self) -> None:
        types = _file_types("Subtitles", SUBTITLES.suffixes)
        if chosen := QFileDialog.getOpenFileName(self, "Open Translation", "", types)[0]:
            path, film = Path(chosen), self.film

            def translate(file: InputFile) -> Subtitles:
                return film.translated_by(Subtitles.parse(file.text, name=file.name))

            read_file(self, self._mw, path, translate, self.offer)

    def _show(self) -> None:
        film = self.document
        headings = ("Sentence", "Prompt") if film.translation else ()
        self._show_rows(headings, [(time, cells) for time, *cells in film.rows])
        self._warn(film.warning)
        self.changed.emit()
