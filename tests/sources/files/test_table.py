import csv
import io

import pytest

from cloze_addon.sources.files.rows import split_rows
from cloze_addon.sources.files.table import NoSuchColumnError, parse_table, read_table

HEADER = ("Sentence", "Translation")
ROWS = [
    ("Ja, gern; bis später.", "Yes, gladly; see you."),
    ('"Komm", sagte sie.', '"Come," she said.'),
    ("Zwei\nZeilen", "Two lines"),
]


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def cells(table):
    return [row.cells for row in table.rows]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "above", [[], [["My list"], []], [["My list", ""], ["", ""]], [["Week 1"], ["Week 2"]]]
)
def test_a_table_reads_the_same_however_it_was_saved(separator, line_end, quoting, above):
    rows = [*above, HEADER, ROWS[0], ["", ""], *ROWS[1:], []]
    text = saved(rows, delimiter=separator, lineterminator=line_end, quoting=quoting)
    table = parse_table(text, name="a.csv")
    assert (table.header, cells(table), table.skipped) == (HEADER, ROWS, ())


def test_a_spreadsheets_unicode_text_is_a_table(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes(saved([HEADER, *ROWS], delimiter="\t").encode("utf-16"))
    assert cells(read_table(path)) == ROWS


def test_a_code_fence_around_the_table_is_ignored():
    assert cells(parse_table(f"```csv\n{saved([HEADER, *ROWS])}```\n", name="a.csv")) == ROWS


def test_a_stray_tab_does_not_shift_a_rows_columns():
    table = parse_table("front\tback\na\tb\nc\td\te\nf\tg\n", name="a.tsv")
    assert (cells(table), table.skipped[0].line) == ([("a", "b"), ("f", "g")], 3)


def test_rows_know_their_line():
    table = parse_table('sentence,note\r\r"a\rb",c\rd,e', name="a.csv")
    assert [row.line for row in table.rows] == [3, 5]


@pytest.mark.parametrize(
    "lines",
    [
        ["Well, yes.", "No, thanks."],
        ['"Quoted"', "text"],
        ["\tOnce upon a midnight", "\tweak and weary"],
        ["#1 is the best", "Sentence"],
    ],
)
def test_plain_text_is_a_row_for_each_line(lines):
    assert cells(parse_table("\n\n".join(lines), name="a.txt")) == [(x.strip(),) for x in lines]


def test_a_single_column_keeps_its_commas():
    table = parse_table('sentence\nWell, yes.\n"No, thanks."\nFine.\nSo, go.\n', name="a.csv")
    assert cells(table) == [("Well, yes.",), ("No, thanks.",), ("Fine.",), ("So, go.",)]


@pytest.mark.parametrize(
    "rows",
    [
        [('"我也要。"', "Me too."), ("他说。", '"Trust me," he said.')],
        [('"Go."', "Geh."), ("Stay.", "Bleib."), ("Run.", "Lauf.")],
        [('"It begins.', "Es beginnt."), ('It ends."', "Es endet.")],
    ],
)
def test_quotes_in_unquoted_tsv_are_text(rows):
    assert cells(parse_table("\n".join(map("\t".join, rows)), name="a.tsv")) == rows


def test_ankis_export_header_is_obeyed():
    text = (
        "#separator:Pipe\n#html:true\n#guid column:1\n#deck column:2\n#columns:g|d|Vorn|Hinten\n"
        'x1|Default|"<a href=""x"">a</a>, b"|c\n'
    )
    table = parse_table(text, name="export.txt")
    assert (table.header, table.is_html) == (("Vorn", "Hinten"), True)
    assert [(row.line, row.cells) for row in table.rows] == [(6, ('<a href="x">a</a>, b', "c"))]


@pytest.mark.parametrize(
    "text",
    [
        "answer,Lösung\ndog,Hund\ncat,Katze",
        "Good morning,Guten Morgen\nIt rains.,Es regnet.\nI go.,Ich gehe.",
        "你好,hello\n再见,bye\n谢谢,thanks",
        "No prompt here.\nIt rains.,Es regnet.\nI go.,Ich gehe.",
    ],
)
def test_a_first_row_of_data_is_not_taken_for_a_header(text):
    table = parse_table(text, name="a.csv")
    assert (table.header, len(table.rows)) == ((), 3)


def test_unknown_names_are_a_header_when_unlike_their_columns_or_asked_for():
    assert parse_table("foo,bar\n你好,hi\n再见,bye", name="a.csv").header == ("foo", "bar")
    text = "foo,bar\ndog,Hund"
    assert parse_table(text, name="a.csv", columns=["BAR"]).header == ("foo", "bar")
    assert parse_table(text, name="a.csv", has_header=True).header == ("foo", "bar")
    assert parse_table("front,back\na,b", name="a.csv", has_header=False).header == ()


def test_columns_are_chosen_by_name_or_number():
    table = parse_table("id,front,back\n1,a,b", name="a.csv")
    assert cells(table.select("Back", "2", optional=[1, None])) == [("b", "a", "1", "")]
    with pytest.raises(NoSuchColumnError, match="id, front, back, or a number from 1 to 3"):
        table.select(4)


def test_bad_rows_are_listed_and_the_rest_go_in():
    text = 'front,back\nWell, yes,Ja\n,leer\n"open,offen\ngood,gut\nlast,letzte\n'
    table = parse_table(text, name="a.csv").select("front", optional=["back"])
    assert cells(table) == [('"open', "offen"), ("good", "gut"), ("last", "letzte")]
    assert [row.line for row in table.skipped] == [2, 3]
    assert "3 cells where the table has 2" in table.skipped[0].reason
    assert str(table.skipped[1]) == "line 3: column front is empty"


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_an_empty_file_has_no_rows(name):
    assert parse_table("\n \n", name=name).select(1).rows == ()


def test_a_flood_of_broken_quotes_reads_each_line_a_few_times_only():
    class Lines(list):
        reads = 0

        def __getitem__(self, index):
            self.reads += 1
            return super().__getitem__(index)

    lines = Lines(['a","\n'] * 500)
    assert len(split_rows(lines, ",")) == 500
    assert lines.reads < 5 * 500


@pytest.mark.parametrize(
    "text", ["cat\ntext\ndog\n", "example,das Muster\nto go,gehen\nthe dog,Hund\n"]
)
def test_a_word_that_could_name_a_column_stays_in_a_list_of_words(text):
    assert len(parse_table(text, name="a.csv").rows) == 3
