import codecs

import pytest

from cloze_addon.core.errors import OptionError
from cloze_addon.sources.files.decoding import (
    MAX_FILE_BYTES,
    UnknownEncodingError,
    UnreadableFileError,
    decode,
    encoding_previews,
    read_bytes,
)


@pytest.mark.parametrize(
    "text", ["\ufeffGrüße\r\nnoch eine\n", "\ufeff一个人\n一起去\n", "plain é"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_recognised_and_saved_back_alike(text, encoding):
    data, text = text.encode(encoding), text.removeprefix("\ufeff")
    decoded = decode(data, name="a.txt")
    assert decoded.text == text
    assert decoded.encode(text) == data


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Où est le café ?", "cp1252"),
        ("Die Tür ist grün.", "cp1252"),
        ("我不是这个学校的学生。", "gb18030"),
        ("我不是這個學校的學生。", "cp950"),
        ("駅に自動販売機がある。", "cp932"),
        ("Это очень интересная книга.", "cp1251"),
        ("나는 학교에 간다", "cp949"),
    ],
)
def test_other_encodings_are_asked_about_with_a_preview(text, encoding):
    data = f"first line\n{text}\n".encode(encoding)
    with pytest.raises(UnknownEncodingError, match=r"line 2, is not UTF-8.*--encoding"):
        decode(data, name="a.txt")
    assert encoding_previews(data)[encoding] == text
    assert decode(data, name="a.txt", encoding=encoding).text == f"first line\n{text}\n"


def test_a_byte_order_mark_overrules_the_named_encoding():
    assert decode(codecs.BOM_UTF8 + "é".encode(), name="a", encoding="cp1252").text == "é"


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_a_name_that_is_no_text_encoding_is_refused(encoding):
    with pytest.raises(OptionError, match=encoding):
        decode(b"text", name="a", encoding=encoding)


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04sheet", b"\x89PNG\r\n\x1a\n\0\0\0\0\0", b"one two three four\0 five six"]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnreadableFileError, match="not a text file"):
        decode(data, name="a.xlsx")


def test_a_file_over_the_limit_is_refused(tmp_path):
    path = tmp_path / "big.txt"
    path.write_bytes(b"a" * (MAX_FILE_BYTES + 5))
    with pytest.raises(UnreadableFileError, match="larger than 20 MB: split"):
        decode(read_bytes(path), name=path.name)


def test_a_missing_file_and_a_folder_name_the_cause(tmp_path):
    with pytest.raises(UnreadableFileError, match="no such file"):
        read_bytes(tmp_path / "gone.txt")
    with pytest.raises(UnreadableFileError, match="a folder"):
        read_bytes(tmp_path)


def test_unmarked_utf_16_that_is_not_recognised_names_the_cause_and_can_be_named():
    data = "привет мир".encode("utf-16-le")
    with pytest.raises(UnreadableFileError, match="UTF-16 without a byte order mark"):
        decode(data, name="a.txt")
    assert decode(data, name="a.txt", encoding="utf-16-le").text == "привет мир"
