"""What blocks become, and what is reported instead."""

import subprocess
import sys
from pathlib import Path

import pytest

from cloze_addon import api
from tools import ROOT

GOOD = "# Good #anki-cloze\n{fine} day\n"


@pytest.mark.parametrize(
    ("tag", "text", "mode", "cards"),
    [
        ("cloze", "{{c1::Oslo}} is in <em>{{c2::Norway}}</em>", "sequential", 2),
        ("cloze-all", "{{c1::Oslo}} is in <em>{{c1::Norway}}</em>", "all", 1),
    ],
)
def test_a_cloze_block_gives_one_note_with_its_heading_as_prompt(vault, tag, text, mode, cards):
    vault.write(f"### Capitals #anki-{tag}\n{{Oslo}} is in *==Norway==*\n")
    assert vault.sync() == {"created": 1}
    note = vault.note()
    assert (note.fields[0], note["Prompt"], note["clozeMode"]) == (text, "Capitals", mode)
    assert len(note.cards()) == cards
    vault.assert_settled()


def test_a_ladder_block_gives_each_sentences_notes_under_one_marker(vault, col):
    vault.write("# Fox #anki-ladder\nThe quick brown fox. It jumps.\n")
    assert vault.sync() == {"created": 7}
    texts = {col.get_note(note_id).fields[0] for note_id in col.find_notes("")}
    assert texts == set(api.generate("The quick brown fox.\nIt jumps.", mode="sequential"))
    assert vault.note()["Prompt"] == "Fox"
    assert len(vault.markers()) == 1
    vault.assert_settled()


def test_a_basic_block_has_its_heading_on_the_front(vault):
    vault.write("# Area of a *circle*? #anki-basic\n$\\pi r^2$ {not a blank}\n")
    assert vault.sync() == {"created": 1}
    (card,) = vault.note().cards()
    assert "Area of a <em>circle</em>?" in card.question()
    assert "\\pi" not in card.question()
    assert "\\(\\pi r^2\\) {not a blank}" in card.answer()
    vault.assert_settled()


def test_new_cards_come_in_the_order_of_the_file(vault):
    vault.write(f"{GOOD}# B #anki-basic\nback\n# C #anki-basic\nc\n# D #anki-cloze-all\n{{c}} d\n")
    vault.sync()
    positions = [vault.note(index=index).cards()[0].due for index in range(4)]
    assert positions == sorted(positions)


def test_tags_follow_the_file_and_the_users_own_stay(vault, col):
    vault.write("---\ntags: [geo, old]\n---\n# A #anki-cloze #europe/north #Geo\n{x} y\n")
    vault.sync()
    assert {tag.lower() for tag in vault.note().tags} == {"geo", "old", "europe::north"}
    col.tags.bulk_add(vault.markers(), "mine")
    vault.edit("old", "new")
    assert vault.sync() == {"updated": 1}
    assert {tag.lower() for tag in vault.note().tags} == {"geo", "new", "europe::north", "mine"}


def test_the_deck_comes_from_front_matter_else_the_folder_else_the_default(vault):
    vault.write(f"---\ndeck: 'Law :: Tax::'\n---\n{GOOD}", "bio/named.md")
    vault.write(GOOD, "bio/Zelle u\u0308/b.md")
    vault.write(GOOD)
    assert vault.sync() == {"created": 3}
    decks = [vault.deck(name) for name in ("bio/named.md", "bio/Zelle u\u0308/b.md", "a.md")]
    assert decks == ["Law::Tax", "bio::Zelle ü", "Default"]
    vault.assert_settled()


def test_images_go_into_the_media_folder_and_follow_their_file(vault, col):
    for name in ("a", "b"):
        vault.write(f"picture {name}", f"{name}/_My cell [1].png")
        vault.write("# Cell #anki-basic\n![](<_My cell [1].png>)\n", f"{name}/n.md")

    def shown(name):
        note = vault.note(f"{name}/n.md")
        (file,) = col.media.files_in_str(note.mid, note["Back"])
        return Path(col.media.dir(), file)

    vault.sync()
    assert [shown(name).read_text() for name in "ab"] == ["picture a", "picture b"]
    vault.write("redrawn", "a/_My cell [1].png")
    shown("b").unlink()
    assert vault.sync() == {"updated": 1, "unchanged": 1}
    assert [shown(name).read_text() for name in "ab"] == ["redrawn", "picture b"]


def test_highlights_are_no_blanks_when_that_is_turned_off(vault):
    vault.write("# A #anki-cloze\n{a} ==b==\n")
    vault.sync()
    assert vault.sync(convert_highlights=False) == {"updated": 1}
    assert vault.note().fields[0] == "{{c1::a}} <mark>b</mark>"


def test_a_dry_run_writes_nothing(vault, col):
    vault.write("picture", "p.png")
    vault.write(f"{GOOD}![[p.png]]")
    before = vault.snapshot()
    assert vault.sync(dry_run=True) == {"created": 1}
    assert (vault.snapshot(), list(Path(col.media.dir()).iterdir())) == (before, [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\n# A #anki-cloze\nno blank\n", "No blank"),
        (b"\n# A #anki-cloze\n{x} ![](gone.png)\n", "no image"),
        (b"\n# #anki-basic\nback\n", "front"),
        (b"\n# A #anki-ladder\n" + b"word " * 201, "200 words"),
        (b"\n# Caf\xe9 #anki-cloze\n{x}\n", "encoding"),
        (b"\n```\n# A #anki-cloze\n{x}\n", "never closed"),
    ],
)
def test_a_fault_is_reported_by_file_and_line_each_time_and_the_rest_syncs(vault, content, reason):
    vault.write(GOOD)
    vault.write("", "sub/bad.md").write_bytes(content)
    for _ in range(2):
        (notice,) = vault.report().skipped
        assert notice.subject.startswith("sub/bad.md:2")
        assert reason in notice.reason
    assert (vault.col.note_count(), (vault.folder / "sub/bad.md").read_bytes()) == (1, content)


def test_a_read_only_file_is_reported_and_the_rest_syncs(vault):
    vault.write(GOOD)
    vault.write(f"\n\n{GOOD}", "locked.md").chmod(0o444)
    report = vault.report()
    assert (report.created, vault.markers("locked.md")) == (1, [])
    assert str(report.skipped[0]).startswith("locked.md:3: The file is read-only")


def test_a_filtered_deck_is_reported_and_the_rest_syncs(vault, col):
    col.decks.new_filtered("Cram")
    vault.write(GOOD)
    vault.write(GOOD, "Cram/b.md")
    report = vault.report()
    assert (report.created, report.skipped[0].subject) == (1, "Cram/b.md:1")
    assert "filtered" in report.skipped[0].reason


@pytest.mark.parametrize("name", ["gone", "picture.png"])
def test_a_path_that_holds_no_markdown_is_an_error(vault, name):
    vault.write("", "picture.png")
    with pytest.raises(api.ClozeError, match="not a Markdown file or a folder"):
        vault.sync(name)


def command(collection, *arguments):
    line = [sys.executable, "-m", "cloze_addon", "sync", "--collection", collection, *arguments]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)


def test_the_command_syncs_a_path(vault, col):
    vault.write(f"{GOOD}# B #anki-cloze\nnone\n")
    col.close()
    assert command(col.path, vault.folder, "--dry-run").stdout.startswith("Dry run: 1 created")
    done = command(col.path, vault.folder)
    col.reopen()
    assert (done.returncode, done.stderr) == (0, "")
    assert "skipped: a.md:3" in done.stdout
    assert vault.note()["Prompt"] == "Good"


def test_the_command_says_when_the_collection_is_open_or_is_none(vault, col):
    path = vault.write(GOOD)
    for collection, cause in ((col.path, "Close Anki"), (path, "not an Anki collection")):
        done = command(collection, vault.folder)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr
    assert vault.read() == GOOD


def test_an_embed_that_no_card_can_show_is_warned_of(vault):
    vault.write("# Q #anki-basic\n![[Answer]] [[link]] `![[code]]`\n")
    (warning,) = vault.report().warnings
    assert (warning.subject, "“Answer”" in warning.reason) == ("a.md:1", True)


def test_code_that_quotes_a_cloze_shows_whole(vault):
    vault.write("# Is `{{c2::a}}` valid? #anki-cloze\n{yes}\n# Q #anki-basic\n`{{c1::b}}`\n")
    vault.sync()
    (cloze,), (basic,) = (vault.note(index=index).cards() for index in (0, 1))
    assert "{{c2::a}}" in cloze.question().replace("<wbr>", "")
    assert "{{c1::b}}" in basic.answer().replace("<wbr>", "")


def test_code_that_quotes_a_cloze_with_a_leading_comma_shows_whole(vault):
    vault.write("# Is `{{c,2::a}}` valid? #anki-cloze\n{yes}\n")
    vault.sync()
    (card,) = vault.note().cards()
    assert "{{c,2::a}}" in card.question().replace("<wbr>", "")


def test_a_stray_comment_mark_in_a_heading_does_not_hide_the_marker(vault):
    vault.write("# 100%% #anki-cloze\n{a} 50%%\n")
    assert vault.sync() == {"created": 1}
    vault.assert_settled()
