from pathlib import Path

import pytest

from cloze_addon.core.options import Options
from cloze_addon.sources.files.document import InputFile, ReadOptions
from cloze_addon.sources.files.formats import read_document

SENTENCES = ["Well, it is fine", "Oh, it is you"]


def read(text, name="a.csv", **columns):
    """The sentences, and the lines that were reported."""
    file = read_document(InputFile(name, text.encode(), Path(name)), ReadOptions(**columns))
    sources, skipped = file.sources(Options())
    lines = [line for source in sources for line in source.text.splitlines()]
    return lines, [notice.subject for notice in skipped]


def test_prose_with_a_comma_in_every_line_is_no_table():
    lines = ["Hello, Tom", "Oh, it is you.", "Well, it is fine."]
    assert read("\n".join(lines), "a.txt") == (lines, [])


@pytest.mark.parametrize(
    "layout",
    [
        "sentence\n{}\n{}",
        'My list\n\nSentence\n"{}"\n"{}"',
        'My list\nSentence\n"{}"\n"{}"',
        'sentence,Polski\n"{}",a\n"{}",b',
        '\ufeff\ufeffsentence,note\n"{}",a\n\ufeffsentence,note\n"{}",b',
        "1.\t{}\n2.\t{}",
        "id;English\ns1;{}\ns2;{}",
        "English;Satz\na;{}\nb;{}",
    ],
)
def test_the_sentences_are_found_whole(layout):
    assert read(layout.format(*SENTENCES)) == (SENTENCES, [])


def test_joined_text_files_leave_no_byte_order_mark():
    assert read("\ufeffa b\n\ufeffc d\n", "a.txt") == (["a b", "c d"], [])


@pytest.mark.parametrize("top", ["My list\n\n", "My list;\n;\n", "# Exported today\n"])
def test_a_title_above_a_table_without_a_header_is_reported(top):
    assert read(top + "{};a\n{};b".format(*SENTENCES)) == (SENTENCES, ["line 1"])


def test_a_first_row_that_only_lacks_its_prompt_is_kept():
    assert read("Go home\n{};a\n{};b".format(*SENTENCES)) == (["Go home", *SENTENCES], [])


def test_a_header_that_was_only_guessed_is_reported_unless_the_user_named_it():
    text = "Thanks,Danke\nGo away!,Geh weg!\nCome here.,Komm her.\n"
    assert read(text) == (["Go away!", "Come here."], ["line 1"])
    assert read(text, column="thanks") == (["Go away!", "Come here."], [])


def test_a_single_column_without_a_header_keeps_its_commas():
    lines = ["Well, that is true", "Yes, we can go"]
    assert read("\n".join(lines)) == (lines, [])
    assert read("\n".join(lines), column=1) == (lines, [])


@pytest.mark.parametrize(
    ("text", "columns", "sentences"),
    [
        ("Es regnet., It rains.\nIch gehe., I go.", {}, ["Es regnet.", "Ich gehe."]),
        ("你好, hello\n再见, bye", {}, ["你好", "再见"]),
        ("sentence, translation\nes regnet, it rains", {}, ["es regnet"]),
        ("es regnet, it rains\nich gehe, I go", {"prompt_column": 2}, ["es regnet", "ich gehe"]),
    ],
)
def test_a_table_typed_with_a_space_after_each_comma_has_columns(text, columns, sentences):
    assert read(text, **columns) == (sentences, [])
