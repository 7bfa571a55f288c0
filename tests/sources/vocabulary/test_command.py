"""The `exercises` command, and the files it reads."""

import json
import subprocess
import sys

import pytest

from cloze_addon.cli import main
from tests.exercises.samples import SENTENCES, WORDS
from tools import ROOT


def table(header, rows, separator="\t"):
    return "\n".join(separator.join(f'"{cell}"' for cell in row) for row in [header, *rows])


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.tsv").write_text(table(["hanzi", "pinyin", "english"], WORDS), "utf-8")
    (tmp_path / "s.tsv").write_text(table(["chinese", "english"], SENTENCES), "utf-8")

    def run(arguments, vocabulary="v.tsv"):
        status = main(["exercises", "--vocabulary", vocabulary, *arguments.split()])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_multiple_choice_prints_a_line_per_word(run):
    status, lines, errors = run("--kind multiple-choice --prompt-type english_to_chinese")
    assert (status, errors) == (0, "")
    assert [line["word"] for line in lines] == [word for word, *_ in WORDS]
    assert lines[0].keys() == {"word", "prompt", "answer", "options"}
    assert {"value": "朋友 (péngyou)", "type": "answer"} in lines[0]["options"]


def test_fill_blank_shows_the_translation_and_lists_skipped_words(run):
    _, lines, errors = run("--kind fill-blank --sentences s.tsv")
    assert (lines[0]["prompt"], lines[0]["answer"]) == ("他是我的_____。\nHe is my friend.", "朋友")
    assert "skipped 医生 (fill-blank): No usable sentence" in errors


def test_reorder_prints_tiles(run):
    first = run("--kind reorder --sentences s.tsv")[1][0]
    assert (first["answer"], set(first["tiles"])) == (
        "他是我的朋友。",
        {"他", "是", "我的", "朋友"},
    )


def test_the_seed_decides(run):
    once, again, other = (run(f"--kind multiple-choice --seed {seed}") for seed in (1, 1, 2))
    assert once == again != other


def test_a_spreadsheet_s_csv_gives_the_same(run, tmp_path):
    rows = [(meaning, word, reading) for word, reading, meaning in WORDS]
    text = "My words;;\n" + table(["Meaning", "Word", "Reading"], [*rows, rows[0]], ";")
    (tmp_path / "v.csv").write_text(text, "utf-16", newline="\r\n")
    assert run("--kind multiple-choice", "v.csv") == run("--kind multiple-choice")


def test_tags_name_clusters(run, tmp_path):
    rows = [(w, m, "a cluster:x" if w in ("朋友", "茶") else "") for w, _, m in WORDS]
    (tmp_path / "t.csv").write_text(table(["word", "meaning", "tags"], rows, ","), "utf-8")
    options = run("--kind multiple-choice", "t.csv")[1][0]["options"]
    assert [option["value"] for option in options if option["type"] == "distractor"] == ["tea"]


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("--kind reorder", "word\tnote\na\tb", "no meaning column"),
        ("--kind reorder", "word\tmeaning", "no row with both"),
        ("--kind multiple-choice", "word\tmeaning\nHund\tdog", "No word gives an exercise"),
        ("--kind fill-blank", "word\tmeaning\nHund\tdog", "needs sentences"),
        ("--kind reorder --prompt-type minimal_pair", "word\tmeaning\n好\tgood", "Only multiple"),
        ("--kind multiple-choice", "word\tmeaning\n茶\ttea\n米饭\trice", "茶 (chinese_to_english)"),
        ("--kind multiple-choice --prompt-type x", "word\tmeaning\nHund\tdog", "word_to_meaning"),
        ("--kind reorder --sentences gone.tsv", "word\tmeaning\nHund\tdog", "gone.tsv"),
    ],
)
def test_a_user_s_error_is_one_line(run, tmp_path, arguments, content, message):
    (tmp_path / "bad.tsv").write_text(content)
    status, lines, errors = run(arguments, "bad.tsv")
    assert (status, lines, len(errors.splitlines())) == (1, [], 1)
    assert message in errors


@pytest.mark.parametrize("content", ["", "sentence\ttranslation"])
def test_a_file_without_sentences_is_named(run, tmp_path, content):
    (tmp_path / "s.tsv").write_text(content)
    status, _, errors = run("--kind reorder --sentences s.tsv")
    assert (status, errors) == (1, "multi-word-cloze: s.tsv has no sentence.\n")


@pytest.mark.usefixtures("run")
def test_it_needs_no_anki(tmp_path):
    code = (
        "import sys; sys.modules.update(anki=None, aqt=None, orjson=None)\n"
        "from cloze_addon.cli import main; main(sys.argv[1:])"
    )
    arguments = ["exercises", "--vocabulary", tmp_path / "v.tsv", "--kind", "reorder"]
    output = subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=ROOT)
    assert json.loads(output.splitlines()[0])["word"] == "朋友"
