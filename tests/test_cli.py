import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from anki.collection import Collection, ImportCsvRequest

from cloze_addon import api
from cloze_addon.core.text.notation import plain_text
from tests.sources.files.srt import srt
from tests.studying import add_with_source, edit, face, texts
from tools import ROOT, offline

ROWS = "id,sentence,meaning\n1,Bonne nuit,Good night\n2,,Empty\n3,Très tôt,Very <early>\n"


def run(*arguments, stdin=b"", stdout=subprocess.PIPE):
    done = subprocess.run(
        [sys.executable, "-m", "cloze_addon", *map(str, arguments)],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        check=False,
    )
    return (
        done.returncode,
        (done.stdout or b"").decode().splitlines(),
        done.stderr.decode().splitlines(),
    )


def test_generate_prints_a_line_per_note():
    expected = api.generate("a b c d", mode="sequential", min_size=2)
    flags = "--mode", "sequential", "--min-size", 2
    assert run("generate", "a b c d", *flags) == (0, expected, [])
    assert run("generate", *flags, stdin="\ufeffa b c d\r\n".encode()) == (0, expected, [])


def test_a_table_gives_its_sentences_and_lists_bad_rows(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(ROWS, encoding="utf-16")
    code, lines, errors = run("generate", "--file", path, "--prompt-column", "meaning")
    assert (code, len(lines), lines[-1]) == (0, 4, "Très {{c1::tôt}}\tVery &lt;early&gt;")
    assert ["line 3" in error for error in errors] == [True]


def test_another_encoding_is_asked_for(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("Très tôt", encoding="cp1252")
    code, _, (error,) = run("generate", "--file", path)
    assert code == 1
    assert "--encoding" in error
    assert run("generate", "--file", path, "--encoding", "cp1252")[1] == api.generate("Très tôt")


def test_the_output_is_ready_for_ankis_importer(col, tmp_path):
    sentences = ['"Yes," he said', "#1 is\tfine; a < b"]
    _, lines, _ = run("generate", "\n".join(sentences), "--max-size", 1, "--import-header")
    path = tmp_path / "notes.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    metadata = col.get_csv_metadata(str(path), None)
    metadata.global_notetype.id = col.models.id_for_name("Cloze")
    col.import_csv(ImportCsvRequest(path=str(path), metadata=metadata))
    cards = [col.get_card(card_id) for card_id in col.find_cards("")]
    assert len(cards) == 8
    assert {face(c.render_output().answer_text).get_text().strip() for c in cards} == set(sentences)


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", " "],
        ["generate", "a b", "--min-size", "5"],
        ["generate", "a b", "--mode", "some"],
        ["generate", "a b", "--pattern", "marked"],
        ["generate", "--file", "missing.txt"],
        ["sync", "--collection", "missing.anki2"],
        ["sync", "--collection", "pyproject.toml"],
        [],
    ],
)
def test_a_users_error_is_one_line(arguments):
    code, lines, errors = run(*arguments)
    assert (code != 0, lines, len(errors)) == (True, [], 1)


def test_sync_needs_the_collection_closed_and_then_applies(col):
    edit(col, add_with_source(col, "a fery"), Front="a ferry")
    assert "Close Anki" in run("sync", "--collection", col.path)[2][0]
    col.close()
    assert run("sync", "--collection", col.path, "--dry-run")[1] == ["Dry run: 2 updated"]
    assert run("sync", "--collection", col.path) == (0, ["2 updated"], [])
    col.reopen()
    assert texts(col) == ["{{c1::a}} ferry", "a {{c1::ferry}}"]


def test_a_wrong_guess_of_separator_or_header_can_be_corrected(tmp_path):
    def sentences(text, *flags):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        flags = "--file", tmp_path / "a.csv", "--max-size", 1, *flags
        _, lines, errors = run("generate", *flags)
        return list(dict.fromkeys(map(plain_text, lines))), errors

    pairs = "Mein Satz,Meine Übersetzung\nes regnet,it rains"
    assert sentences(pairs, "--header") == (["es regnet"], [])
    assert sentences("text,back\na b,c", "--no-header") == (["text", "a b"], [])
    assert sentences("a,b c\nd,e f", "--separator", "none") == (["a,b c", "d,e f"], [])
    spaced = "es regnet, it rains\nich gehe, I go"
    assert sentences(spaced, "--separator", ",") == (["es regnet", "ich gehe"], [])
    lines, (advice,) = sentences(spaced)
    assert (lines, "--separator comma" in advice) == (spaced.splitlines(), True)


def test_subtitles_give_sentences_with_the_prompts_of_a_second_file(tmp_path):
    (tmp_path / "de.srt").write_text(srt("<i>Komm</i>", "her."), encoding="utf-16")
    (tmp_path / "fr.srt").write_text(srt((0, 4, "Viens là.")), encoding="cp1252")
    prompts = "--prompt-file", tmp_path / "fr.srt", "--prompt-encoding", "cp1252"
    lines = ["{{c1::Komm}} her.\tViens là.", "Komm {{c1::her}}.\tViens là."]
    assert run("generate", "--file", tmp_path / "de.srt", *prompts) == (0, lines, [])
    assert run("generate", stdin=srt("Komm", "her.").encode())[1] == api.generate("Komm her.")


def test_a_column_can_name_each_rows_target():
    table = b"word,sentence\ncat,The cat sat\ndog,A dog ran"
    lines = ["The {{c1::cat}} sat", "A {{c1::dog}} ran"]
    assert run("generate", "--target-column", "word", stdin=table) == (0, lines, [])


@pytest.mark.parametrize(
    ("line", "count", "cause"),
    [("a b", 500_001, "500,000 lines"), ("a b c d e f g h i j", 100_000, "500,000 notes")],
)
def test_a_huge_file_is_refused(tmp_path, line, count, cause):
    (tmp_path / "a.txt").write_text(f"{line}\n" * count)
    code, lines, (error,) = run("generate", "--file", tmp_path / "a.txt")
    assert (code, lines, cause in error) == (1, [], True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line():
    with Path("/dev/full").open("w", encoding="utf-8") as full:
        code, _, (error,) = run("generate", "a b", stdout=full)
    assert (code, "No space left" in error) == (1, True)


@pytest.mark.parametrize(
    ("text", "flags", "options"),
    [
        (
            "She bought two plums",
            "--target buy --target plum --language en",
            {"target": ["buy", "plum"], "language": "en"},
        ),
        (
            "a b\nc d\ne f",
            "--pattern recite --lines-per-card 2",
            {"pattern": "recite", "lines_per_card": 2},
        ),
        (
            "ANN: Go home.\nBOB: Not yet.",
            "--pattern recite --speaker Bob",
            {"pattern": "recite", "speaker": "Bob"},
        ),
    ],
)
def test_the_flags_are_the_options(text, flags, options):
    assert run("generate", text, *flags.split()) == (0, api.generate(text, **options), [])


def test_known_words_come_from_a_file(tmp_path):
    (tmp_path / "known.csv").write_text("Morph-Lemma\nshe\nbuy\ntwo\n", encoding="utf-8")
    flags = "--pattern", "unknown", "--language", "en", "--known", tmp_path / "known.csv"
    assert run("generate", "She bought two plums", *flags)[1] == ["She bought two {{c1::plums}}"]


@pytest.mark.skipif(not offline.is_possible(), reason="needs a namespace, to mount a small disk")
@pytest.mark.parametrize("spare", ["0", "300k"])
def test_a_sync_on_a_full_disk_is_one_line_and_changes_nothing(col, tmp_path, spare):
    col.close()
    text = "".join(f"# {n} #anki-cloze\n{{word{n}}} {'and more ' * 50}\n\n" for n in range(800))
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    (tmp_path / "disk").mkdir()
    script = f"""
        mount -t tmpfs -o size=1m none disk && cp "{col.path}" disk/c.anki2 || exit
        head -c {spare} /dev/zero >disk/spare; cat /dev/zero >disk/rest 2>/dev/null; rm disk/spare
        "{sys.executable}" -m cloze_addon sync --collection disk/c.anki2 a.md
        status=$?; cp disk/c.anki2* .; exit $status
    """
    command = ["unshare", "-rm", "sh", "-c", script]
    how = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(ROOT)}, "text": True}
    done = subprocess.run(command, capture_output=True, check=False, **how)
    (error,) = done.stderr.splitlines()
    assert (done.returncode, "full" in error) == (1, True)
    assert (tmp_path / "a.md").read_text(encoding="utf-8") == text
    with closing(Collection(str(tmp_path / "c.anki2"))) as after:
        assert after.note_count() == 0


def test_sync_adopts_another_tools_note_only_when_asked(col, tmp_path):
    note = col.new_note(col.models.by_name("Cloze"))
    note["Text"] = "The {{c1::ferry}} leaves"
    col.add_note(note, 1)
    col.close()
    path = tmp_path / "a.md"
    path.write_text(f"# Boats #anki-cloze\nThe {{ferry}} leaves early\n<!--ID: {note.id}-->\n")
    for flags in ((), ("--adopt",)):
        assert run("sync", "--collection", col.path, path, *flags)[0] == 0
        col.reopen()
        assert (col.note_count(), "early" in col.get_note(note.id)["Text"]) == (1, bool(flags))
        col.close()
    col.reopen()
