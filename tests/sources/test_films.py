import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cloze_addon import api
from cloze_addon.core.text.notation import plain_text
from cloze_addon.sources.films.subtitles import Subtitles
from tests.anki_tools import edit_source
from tests.studying import generated
from tools.made_film import make_film, pitch_of_clip, pitch_of_line

LINES = ["The farmer sold his tractor.", "Nobody wanted the barn.", "We walked to the harbour."]
needs_mpv = pytest.mark.skipif(
    not shutil.which("mpv") or sys.platform == "win32", reason="needs lame, and an mpv that encodes"
)


def srt(*cues):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{c}\n\n" for n, c in enumerate(cues, 1)
    )


def ass(*events):
    lines = (
        f"Dialogue: 0,0:00:0{start}.00,0:00:0{end}.00,{style},,0,0,0,{effect},{text}\n"
        for start, end, style, effect, text in events
    )
    return "[Script Info]\n[Events]\n" + "".join(lines)


def said(text):
    return [sentence.text for sentence in Subtitles.parse(text, name="film").sentences]


@pytest.mark.parametrize(
    ("file", "sentences"),
    [
        (
            ass(
                *((1, 2, "OP", "fx", part) for part in "遠い空へ"),
                (3, 5, "A", "", r"{\fscx50\fscy50}かさ"),
                (3, 5, "A", "", "傘を持ってきたよ"),
            ),
            ["傘を持ってきたよ"],
        ),
        (
            ass(
                (1, 3, "Main", "", "I was going to tell you"),
                (2, 4, "Note", "", "Post Office"),
                (3, 5, "Main", "", "about the letter."),
            ),
            ["I was going to tell you about the letter.", "Post Office"],
        ),
        (ass((1, 2, "Ruby", "", "Hello."), (3, 4, "Tom", "", "Go away.")), ["Hello.", "Go away."]),
        (
            srt("&lrm;（太郎）今日は暑いね\n&lrm;（花子）海に行きたい"),
            ["今日は暑いね", "海に行きたい"],
        ),
        (srt("I paid for it. &gt;&gt; Did you really?"), ["I paid for it.", "Did you really?"]),
        (srt("何だ？ お前は", "その本は…"), ["何だ？", "お前は", "その本は…"]),
        (srt("So f(x) equals (a + b) squared."), ["So f(x) equals (a + b) squared."]),
        (srt("Take {1, 2}.", r"Open C:\notes."), ["Take {1, 2}.", r"Open C:\notes."]),
        (srt("We flew to...", "...San Diego."), ["We flew to San Diego."]),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nIt fell in\n1989\n", ["It fell in 1989"]),
        (
            srt("One came.") + "2\n00:00:04,000 --> 00:00:0x6,000\nTwo went.\n",
            ["One came.", "Two went."],
        ),
    ],
)
def test_what_is_said_is_whole_and_alone(file, sentences):
    assert said(file) == sentences


def test_a_second_language_in_the_file_is_the_prompt():
    events = (1, 3, "CN", "", "因为明天会下雨"), (1, 3, "JP", "", "明日は雨が降るので")
    (row,) = Subtitles.parse(ass(*events), name="film").rows
    assert row[1:] == ("明日は雨が降るので", "因为明天会下雨")


def test_a_translation_that_lacks_a_scene_gives_no_wrong_prompt():
    starts = [n * 4000 + n * n % 13 * 190 for n in range(80)]

    def file(word, times):
        def clock(at):
            return f"00:{at // 60000:02}:{at // 1000 % 60:02},{at % 1000:03}"

        cues = (f"{clock(at)} --> {clock(at + 1400)}\n{word} {n}.\n\n" for n, at in times)
        return Subtitles.parse("".join(cues), name=word)

    cut = [(n, at - 20_000 * (n >= 45)) for n, at in enumerate(starts) if not 40 <= n < 45]
    rows = file("Satz", enumerate(starts)).translated_by(file("Line", cut)).rows
    assert all(prompt in ("", text.replace("Satz", "Line")) for _, text, prompt in rows)
    assert sum(bool(prompt) for *_, prompt in rows) >= 70


@pytest.fixture
def film(tmp_path):
    return make_film(tmp_path / "--A film; $x %20.mkv", LINES)


@needs_mpv
def test_each_card_has_its_own_lines_clip_and_a_still(col, film, tmp_path):
    api.add_file(col, film.with_suffix(".srt"), deck="D", max_cards=1)
    media = Path(col.media.dir())
    for note in generated(col):
        number = LINES.index(plain_text(note["Text"]))
        (card,) = note.cards()
        (sound,) = card.answer_av_tags()
        heard = pitch_of_clip(media / sound.filename, tmp_path / "heard.wav")
        assert heard == pytest.approx(pitch_of_line(number), abs=10)
        assert not card.question_av_tags()
        assert str(tmp_path) not in note.joined_fields()
    assert sorted(path.suffix for path in media.iterdir()) == [".jpg"] * 3 + [".mp3"] * 3


@needs_mpv
def test_only_added_cards_are_cut_and_clips_outlast_the_film(col, film):
    api.add_file(col, film, deck="D", target="barn", ask="sound")
    assert len(list(Path(col.media.dir()).iterdir())) == 2
    film.unlink()
    (before,) = generated(col)
    edit_source(col, before.id, "Nobody wanted the old barn.")
    (after,) = generated(col)
    assert (after["Prompt"], after["Back Extra"]) == (before["Prompt"], before["Back Extra"])
    assert after.cards()[0].question_av_tags()


@needs_mpv
def test_a_sound_file_gives_clips_without_stills(col, film, tmp_path):
    sound = tmp_path / "track.flac"
    subprocess.run(
        ["mpv", "--no-config", "--really-quiet", film, f"--o={sound}", "--vid=no"], check=True
    )
    api.add_file(col, film.with_suffix(".srt"), deck="D", film=sound, target="barn")
    assert [path.suffix for path in Path(col.media.dir()).iterdir()] == [".mp3"]


@needs_mpv
def test_a_file_that_is_no_film_adds_nothing(col, film):
    film.write_bytes(b"no film")
    with pytest.raises(api.ClozeError, match="no video or sound"):
        api.add_file(col, film.with_suffix(".srt"), deck="D", film=film)
    assert not generated(col)


def test_without_mpv_the_cards_are_made_and_the_report_says_what_to_install(
    col, tmp_path, monkeypatch
):
    (tmp_path / "a.srt").write_text(srt(LINES[0]))
    (tmp_path / "a.mkv").touch()
    monkeypatch.setenv("PATH", "")
    report = api.add_file(col, tmp_path / "a.srt", deck="D", max_cards=1)
    assert report.created == 1
    assert "install mpv lame" in str(report.warnings[0])


def test_a_decks_own_sound_plays_on_the_front_or_the_card_is_warned_of(col):
    api.add_text(col, "He came home. [sound:a.mp3]", deck="D", target="came", ask="sound")
    assert generated(col)[0].cards()[0].question_av_tags()[0].filename == "a.mp3"
    report = api.add_text(col, "She left town.", deck="D", target="left", ask="sound")
    assert "no sound" in str(report.warnings[0])


def test_a_voice_reads_the_back_aloud(col):
    api.add_text(col, "Er kam heim.", deck="D", target="kam", voice="de_DE")
    (card,) = generated(col)[0].cards()
    assert [(tag.lang, tag.field_text) for tag in card.answer_av_tags()] == [
        ("de_DE", "Er kam heim.")
    ]
