"""What a card shows beside its text, and the way back to its block."""

import re

import pytest

from cloze_addon import api
from cloze_addon.core.report import no_progress
from cloze_addon.core.text.notation import plain_text
from cloze_addon.sources.markdown import write_back
from cloze_addon.sources.markdown.planning import plan_markdown
from cloze_addon.sources.markdown.reopening import find_block
from cloze_addon.store.errors import NotEditableError
from cloze_addon.sync.plan import Policy


def faces(note):
    """The visible text of its first card's front, and of what the back adds."""
    card = note.cards()[0]
    front, back = (
        re.sub(r"(?s)<style.*?</style>", "", f) for f in (card.question(), card.answer())
    )
    return plain_text(front), plain_text(back)


@pytest.fixture
def obsidian(vault):
    (vault.folder / ".obsidian").mkdir(parents=True)
    return vault


@pytest.mark.parametrize("tag", ["cloze", "basic", "ladder"])
def test_a_card_shows_its_file_and_parent_headings_and_the_file_can_be_searched(vault, col, tag):
    text = f"# Cells\n## Old\n## *Energy* #todo\n### Summary #anki-{tag}\n{{ATP}} pays\n"
    vault.write(text, "bio/Cells.md")
    vault.sync()
    assert faces(vault.note("bio/Cells.md"))[0].startswith("Cells › Energy Summary")
    assert len(col.find_notes("cells")) == col.note_count()


@pytest.mark.parametrize(
    ("name", "text", "front"),
    [
        ("Hormones", "## Insulin #anki-cloze\n==Insulin== lowers", "Hormones [...] lowers"),
        ("Insulin", "## Role of insulin #anki-cloze\n{Insulin} lowers", "Role of […] [...] lowers"),
        ("Bio", "# Enzymes\n## Fact #anki-cloze\nAn {enzyme} acts", "Bio Fact An [...] acts"),
        ("Bio", "## Krebs #anki-cloze\nIn {the Krebs cycle}", "Bio In [...]"),
        ("生物", "## 胰岛素的作用 #anki-cloze\n{胰岛素}降血糖", "生物 […]的作用 [...]降血糖"),
        ("Bio", "## Particles #anki-cloze\nOf {art}", "Bio Particles Of [...]"),
        ("Bio", "## Left or right? #anki-cloze\nIt is {left}", "Bio Left or right? It is [...]"),
        ("Paris", "## Capital of France #anki-basic\nParis", "Capital of France"),
        ("Iron", "## What rusts? #anki-basic\nIron does, when it gets wet", "What rusts?"),
        ("Iron", "## Definition #anki-basic\nIron is a metal that rusts", "Iron Definition"),
    ],
)
def test_no_heading_or_file_name_gives_the_answer_away(vault, name, text, front):
    vault.write(text, f"{name}.md")
    vault.sync()
    shown = faces(vault.note(f"{name}.md"))
    assert shown[0] == front
    assert name in shown[1]
    vault.assert_settled()


@pytest.mark.parametrize("heading", ["", "Insulin"])
def test_a_card_with_only_its_files_name_to_go_by_is_warned_of(vault, heading):
    vault.write(f"# {heading} #anki-cloze\n{{Insulin}}\n", "Hormones.md")
    (warning,) = vault.report().warnings
    assert "hides the whole" in warning.reason


def test_equal_questions_differ_by_their_place_or_are_warned_of(vault):
    vault.write("# Acid\n## Definition #anki-basic\na\n# Base\n## Definition #anki-basic\nb\n")
    assert vault.report().warnings == ()
    assert faces(vault.note(index=0))[0] != faces(vault.note(index=1))[0]
    vault.write("## Definition #anki-basic\nc\n## Definition #anki-basic\nd\n", "b.md")
    assert "looks the same" in vault.report().warnings[0].reason


def test_the_back_links_into_obsidian_without_a_local_path(obsidian, col):
    obsidian.write("# Zelle\n## C# & Öl: why #anki-cloze\n{a} b\n", "bio/My cells.md")
    obsidian.sync("bio")
    note = obsidian.note("bio/My cells.md")
    link = (
        f"obsidian://open?vault={obsidian.folder.name}"
        "&file=bio%2FMy%20cells%23Zelle%23C%20%26%20Öl%20why%20anki-cloze"
    )
    assert f'href="{link.replace("&", "&amp;")}"' in note.cards()[0].answer()
    assert "obsidian:" not in note.cards()[0].question()
    assert find_block(col, note.id) == (obsidian.folder / "bio/My cells.md", 2, link)


def test_a_block_is_found_where_it_stands_now(vault, col):
    path = vault.write("# Fox #anki-ladder\nIt jumps high\n")
    vault.sync()
    vault.write(f"Two\nlines\n{vault.read()}")
    assert {find_block(col, note_id) for note_id in col.find_notes("")} == {(path, 3, "")}
    path.unlink()
    with pytest.raises(NotEditableError, match="has moved"):
        find_block(col, col.find_notes("")[0])


@pytest.mark.parametrize("tag", ["cloze", "basic", "ladder"])
def test_back_only_text_and_footnotes_are_neither_shown_nor_asked(vault, col, tag):
    block = "Iron ==melts== easily[^1].\n^37066f\n\n> [!back]\n> Not really.\n"
    vault.write(f"# Q #anki-{tag}\n{block}# Notes\n[^1]: At 1538 degrees.\n")
    assert vault.sync().keys() == {"created"}
    for note in map(col.get_note, col.find_notes("")):
        front, back = faces(note)
        assert not re.search(r"really|1538|\^", front)
        assert re.search(r"Not really\. At 1538 degrees\.$", back)
        assert tag != "ladder" or "1" not in plain_text(note.fields[0])
    vault.edit("1538", "1,538")
    assert vault.sync().keys() == {"updated"}


def test_a_task_and_a_callouts_marker_are_not_asked(vault, col):
    vault.write("# Q #anki-ladder\n> [!note]\n> Wash up\n\n- [ ] Buy milk\n")
    vault.sync()
    texts = (col.get_note(note_id).fields[0] for note_id in col.find_notes(""))
    answers = {answer for text in texts for answer in re.findall(r"::(.*?)}}", text)}
    assert answers == {"Wash", "up", "Buy", "milk"}


@pytest.mark.parametrize("tag", ["cloze", "basic"])
@pytest.mark.parametrize("embed", ["![[hola.mp3]]", "![](audio/hola.mp3)"])
def test_a_sound_plays_on_the_back(vault, col, tag, embed):
    vault.write("sound", "audio/hola.mp3")
    vault.write(f"# Q #anki-{tag}\n{{Hola}} amigo {embed}\n")
    assert vault.report().warnings == ()
    (card,) = vault.note().cards()
    (sound,) = card.answer_av_tags()
    assert (card.question_av_tags(), col.media.have(sound.filename)) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        "\n## A #anki-close\n{x}",
        "\n## A #anki-cloze:\n{x}",
        "\n## 问题#anki-cloze\n{x}",
        "\n##C #anki-cloze\n{x}",
        "## A\n#anki-cloze\n{x}",
        "\n> ## A #anki-cloze\n> {x}",
        "\n## A #anki-preset/unheard-of\nx y",
    ],
)
def test_a_tag_that_makes_no_card_is_reported_with_file_and_line(vault, text):
    vault.write(f"{text}\n\n`#anki-cloze`, #anki-todo and https://example.org/#anki-x\n")
    (notice,) = vault.report().skipped
    assert (notice.subject, vault.col.note_count()) == ("a.md:2", 0)


def test_a_block_can_choose_a_preset(vault, col):
    vault.write("# A #anki-preset/Light\nShe gave up smoking in spite of the pressure at work.\n")
    vault.write("# Verb #anki-preset/target-word\nShe **bought** two plums.\n", "b.md")
    assert vault.sync().keys() == {"created"}
    assert 1 <= len(col.find_cards("smoking")) <= 4
    assert "{{c1::bought}}" in vault.note("b.md").fields[0]
    vault.assert_settled()
    vault.edit("preset/Light", "ladder")
    vault.sync()
    assert len(col.find_cards("smoking")) > 20


@pytest.mark.parametrize("is_kept", [True, False])
def test_the_first_plan_says_if_creation_dates_will_be_reset(obsidian, monkeypatch, is_kept):
    monkeypatch.setattr(write_back, "KEEPS_CREATION_DATE", is_kept)
    obsidian.write("# A #anki-cloze\n{b} c\n")
    reasons = [warning.reason for warning in obsidian.report(dry_run=True).warnings]
    assert reasons == ([] if is_kept else [write_back.CREATION_DATE])
    obsidian.sync()
    obsidian.write("# D #anki-cloze\n{e} f\n", "b.md")
    assert obsidian.report().warnings == ()


def test_a_block_can_be_learned_by_heart(vault, col):
    poem = (
        "Tyger Tyger, burning bright,\nIn the forests of the night;\n\nWhat immortal hand or eye\n"
    )
    vault.write(f"# The Tyger #anki-preset/by-heart\n{poem}")
    assert vault.sync().keys() == {"created"}
    assert col.find_notes('"Text:*{{c1\\:\\:In the forests of the night*"')
    vault.assert_settled()


def test_new_words_of_a_block_stay_when_it_is_edited(vault, col):
    vault.write(
        "# News #anki-preset/new-words\nThe harbour was closed because of a violent storm.\n"
    )
    assert vault.sync().keys() == {"created"}
    before = set(col.find_notes(""))
    vault.write(f"{vault.read()}Several fishermen were rescued.\n")
    assert vault.sync().keys() <= {"created", "unchanged", "updated"}
    assert before < set(col.find_notes(""))
    vault.assert_settled()


def test_the_plan_names_each_new_cards_file_deck_and_media(vault, col):
    picture = vault.write("picture", "p.png")
    vault.write("\n# A #anki-basic\n![[p.png]]\n", "Bio/a.md")
    plan = plan_markdown(col, Policy(), no_progress, path=vault.folder)
    (create,) = plan.create
    ((name, path),) = plan.media.items()
    assert (create.label, create.deck, path) == ("Bio/a.md:2", "Bio", picture)
    assert name in create.wanted.fields["Back"]


def test_too_many_notes_in_all_blocks_together_are_refused(vault):
    ladder = " ".join(f"word{number}" for number in range(150))
    vault.write(f"## Long #anki-ladder\n{ladder}\n\n" * 400)
    before = vault.snapshot()
    with pytest.raises(api.ClozeError, match="500,000 notes"):
        vault.sync()
    assert vault.snapshot() == before
