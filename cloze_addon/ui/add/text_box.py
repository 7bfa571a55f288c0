"""The box for typed text, or for field HTML."""

import re

from aqt import colors
from aqt.qt import QMimeData, QPlainTextEdit, QSize, QSyntaxHighlighter, qconnect
from aqt.theme import theme_manager

from ...core.text.markup import storable

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|&#?\w+;")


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
