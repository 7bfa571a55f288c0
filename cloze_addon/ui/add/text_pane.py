"""Typed or pasted text as the source."""

import re

from aqt import colors
from aqt.qt import (
    QHBoxLayout,
    QLabel,
    QMimeData,
    QPlainTextEdit,
    QSize,
    QSyntaxHighlighter,
    QVBoxLayout,
    qconnect,
)
from aqt.theme import theme_manager

from ...core.options import Options
from ...core.text.markup import storable, text_to_html
from ...sources.text.adding import gather_typed
from ...sources.text.preview.draft import Adding, Draft
from ...sources.text.preview.remarks import has_several_sentences
from ...sources.text.source import TextSource
from ..widgets import side_button
from .pane import Inputs, Pane

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|&#?\w+;")


class TextPane(Pane):
    asks_for = frozenset({"target", "prompt", "html"})

    def __init__(self, text: str = "", *, html: bool = False) -> None:
        super().__init__()
        self.box = TextBox(text, html=html)
        self.box.setPlaceholderText("Type or paste sentences, one on each line, or drop a file.")
        self._first_text = self.box.source()
        self._options = Options(html=html)
        self.heading = QLabel("Te&xt")
        self.heading.setBuddy(self.box)
        self.open_button = side_button("&Open File...", "A text, CSV or TSV file")
        top = QHBoxLayout()
        top.addWidget(self.heading, stretch=1)
        top.addWidget(self.open_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.box)
        self.setFocusProxy(self.box)
        qconnect(self.box.textChanged, self.changed.emit)

    def draft(self, inputs: Inputs) -> Draft:
        prompt = text_to_html(inputs.prompt)
        source = TextSource(self.box.source(), inputs.options, prompt=prompt, tags=inputs.tags)
        return Adding(lambda _col, _progress: gather_typed([source]), inputs.deck)

    def is_blank(self) -> bool:
        return not self.box.source().strip()

    def has_several_sentences(self) -> bool:
        return has_several_sentences(self.box.source(), self._options)

    def has_typing(self) -> bool:
        return not self.is_blank() and self.box.source() != self._first_text

    def still_holds(self, sentence: str) -> bool:
        # A sentence cut from HTML has had its tags closed and opened again.
        return sentence in self.box.source() or (self._options.html and "<" in sentence)

    def follow(self, options: Options) -> None:
        self._options = options
        self.box.set_html(options.html)
        self.heading.setText("Te&xt (HTML)" if options.html else "Te&xt")


class TextBox(QPlainTextEdit):
    def __init__(self, text: str, *, html: bool) -> None:
        super().__init__()
        # HTML's line breaks are shown as lines, unless it has line ends of its own.
        self._shows_breaks = not html or "\n" not in text
        self.setPlainText(text.replace("<br>", "\n") if html and self._shows_breaks else text)
        self.setTabChangesFocus(True)
        self._dimmer = _TagDimmer(self)
        self._is_html = False
        self._source: str | None = None
        qconnect(self.textChanged, self._forget_source)
        self.set_html(html)

    def set_html(self, is_html: bool) -> None:
        if is_html != self._is_html:
            self._is_html = is_html
            self._forget_source()
            self._dimmer.setDocument(self.document() if is_html else None)

    def source(self) -> str:
        if self._source is None:
            self._source = self._read()
        return self._source

    def _forget_source(self) -> None:
        self._source = None

    def _read(self) -> str:
        document = self.document()
        assert document is not None
        # toPlainText would turn no-break spaces into spaces.
        text = storable(document.toRawText().replace("\u2029", "\n").replace("\u2028", "\n"))
        return text.replace("\n", "<br>") if self._is_html and self._shows_breaks else text

    def sizeHint(self) -> QSize:
        """It takes the room that is left, and gives that up when the options unfold."""
        return QSize(super().sizeHint().width(), 5 * self.fontMetrics().lineSpacing())

    def canInsertFromMimeData(self, source: QMimeData | None) -> bool:
        """A dropped file is for the dialog to open."""
        is_file = source is not None and any(url.isLocalFile() for url in source.urls())
        return not is_file and super().canInsertFromMimeData(source)


class _TagDimmer(QSyntaxHighlighter):
    """Only colours the text, so that the words stand out between the tags."""

    def highlightBlock(self, text: str | None) -> None:
        # Qt counts a character beyond the basic plane as two.
        wide = re.sub("[\U00010000-\U0010ffff]", "..", text or "")
        for tag in _TAG.finditer(wide):
            self.setFormat(tag.start(), len(tag[0]), theme_manager.qcolor(colors.FG_SUBTLE))
