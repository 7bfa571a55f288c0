"""Turns a file's bytes into text. Only Unicode is recognised; anything else is asked about."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from .errors import (
    EncodingCandidate,
    NoSuchEncodingError,
    UnknownEncodingError,
    UnreadableFileError,
)

MAX_FILE_MEGABYTES = 20
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Office documents, old and new, and PDF.
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
_NOT_TEXT = "is not a text file: save it as CSV or plain text, in UTF-8"
# ISO-2022-JP passes for ASCII, but for this escape.
_JIS_ESCAPE = b"\x1b$B"

# With each encoding, letters frequent in its languages: the right reading is full of them.
_LEGACY_ENCODINGS = (
    ("cp1252", "Western European (Windows-1252)", "éèàçêäöüßñáíóúãå’“”–€"),
    ("gb18030", "Simplified Chinese (GBK)", "的一是不了我你他在有人这个们好来说学中，。？"),
    ("cp932", "Japanese (Shift-JIS)", "のにはをたがでてとしれいるかなすまンー日、。"),
    ("cp950", "Traditional Chinese (Big5)", "的一是不了我你他在有人這個們好來說學中，。？"),
    ("cp949", "Korean (EUC-KR)", "이다는의에을를가하고지한요니"),
    ("cp1251", "Cyrillic (Windows-1251)", "оеаинтс"),
    ("cp1250", "Central European (Windows-1250)", "áéíóěščřžýłąęśżćőű"),
    ("cp874", "Thai (Windows-874)", "านรอกเง่้"),
    ("cp1256", "Arabic (Windows-1256)", "اليمون"),
    ("cp1255", "Hebrew (Windows-1255)", "יוהלמא"),
    ("cp1253", "Greek (Windows-1253)", "αοιετν"),
    ("cp1254", "Turkish (Windows-1254)", "ışğüçöİ"),
    ("mac_roman", "Western European (Mac)", "éèàçêäöüßñ"),
    ("euc_jp", "Japanese (EUC-JP)", "のにはをたがでてとしれいるかなすまンー日、。"),
    ("iso2022_jp", "Japanese (ISO-2022-JP)", "のにはをたがでてとしれいるかなすまンー日、。"),
)
_SAMPLE_LENGTH = 20_000
_PREVIEW_LINES = 5
_PREVIEW_WIDTH = 200
_HIGH_BYTES = re.compile(rb"[\x01-\x08\x0e]{2,}")
_MARK_AT_LINE_START = re.compile(r"(?<![^\r\n])\ufeff+")
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class DecodedText:
    text: str
    """Without the byte order mark, and with its line ends as they were."""
    encoding: str
    byte_order_mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Other text, saved the way this was."""
        return self.byte_order_mark + text.encode(self.encoding)


def without_inner_marks(text: str) -> str:
    """Files that were joined have a byte order mark at the start of a later line."""
    return _MARK_AT_LINE_START.sub("", text)


def read_bytes(path: Path) -> bytes:
    """The file's content, but no more of it than `decode` needs to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise UnreadableFileError(
            str(path), f"cannot be read ({cause}): check the path and its permissions"
        ) from error


def decode(data: bytes, *, name: str, encoding: str | None = None) -> DecodedText:
    """Decode a file called `name`. A byte order mark overrules `encoding`."""
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFileError(
            name, f"is larger than {MAX_FILE_MEGABYTES} MB: split it into smaller files"
        )
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise UnreadableFileError(name, _NOT_TEXT)
    mark, marked = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", None))
    content = data[len(mark) :]
    chosen = marked or encoding or _unmarked_unicode(content)
    try:
        text = content.decode(chosen)
    except UnicodeDecodeError as error:
        if marked:
            raise UnreadableFileError(
                name, f"is marked as {marked.upper()} but is damaged: save it again as UTF-8"
            ) from error
        if b"\0" in content:
            raise UnreadableFileError(name, _NOT_TEXT) from error
        raise _unknown_encoding(name, content, error.start, encoding) from error
    except (LookupError, ValueError) as error:
        raise NoSuchEncodingError(chosen) from error
    if "\0" in text:
        raise UnreadableFileError(name, _NOT_TEXT)
    if not (marked or encoding) and content.isascii() and _JIS_ESCAPE in content:
        raise _unknown_encoding(name, content, content.index(_JIS_ESCAPE), None)
    return DecodedText(text, chosen, mark)


def _unmarked_unicode(content: bytes) -> str:
    """UTF-8 never holds a zero byte, while UTF-16 has one in every ASCII character."""
    if b"\0" not in content:
        # One word of Cyrillic, Arabic or Thai has a control code for every other byte.
        halves = (("utf-16-le", content[1::2]), ("utf-16-be", content[::2]))
        return next((name for name, half in halves if _HIGH_BYTES.fullmatch(half)), "utf-8")

    def ascii_count(encoding: str) -> int:
        sample = content[:_SAMPLE_LENGTH].decode(encoding, "ignore")
        # Separators weigh more, since 一 (U+4E00) read backwards is an ASCII letter too.
        return len(sample.encode("ascii", "ignore")) + 9 * sum(map(sample.count, "\r\n\t "))

    best = max("utf-16-le", "utf-16-be", key=ascii_count)
    # A stray zero in an 8-bit file must not turn it into UTF-16, which reads almost anything.
    has_bare_separators = any(
        content.count(separator.encode()) > 2 * content.count(separator.encode(best)) + 1
        and content.count(separator.encode()) > content.count(b"\0")
        for separator in " \n"
    )
    return "utf-8" if has_bare_separators else best


def _unknown_encoding(
    name: str, content: bytes, offset: int, tried: str | None
) -> UnknownEncodingError:
    ranked = []
    for encoding, label, frequent_letters in _LEGACY_ENCODINGS:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        lines = [line for line in _LINE_END.split(text) if not line.isascii()]
        if not lines:
            continue
        preview = "\n".join(line[:_PREVIEW_WIDTH] for line in lines[:_PREVIEW_LINES])
        score = _likelihood("\n".join(lines)[:_SAMPLE_LENGTH], frequent_letters)
        ranked.append((score, EncodingCandidate(encoding, label, preview)))
    ranked.sort(key=lambda entry: -entry[0])
    line_number = len((content[:offset] + b".").splitlines())
    return UnknownEncodingError(name, line_number, [entry[1] for entry in ranked], tried)


def _likelihood(sample: str, frequent_letters: str) -> float:
    """The share of frequent letters, among runs shaped like the script's words."""
    is_latin = ord(frequent_letters[0]) < 0x250
    runs = re.findall(r"[^\x00-\x7f]+", sample)
    # Accents come in ones and twos; other scripts come in whole words.
    fitting = "".join(run for run in runs if (len(run) <= 3 if is_latin else len(run) > 1))
    # A few letters cover less of a script that has thousands.
    weight = 3 if ord(frequent_letters[0]) > 0x3000 else 1
    return weight * sum(map(fitting.count, frequent_letters)) / max(sum(map(len, runs)), 1)
