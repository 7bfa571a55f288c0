"""Taking over the notes of Obsidian_to_Anki and AnkiHeadingSync."""

import pytest

from cloze_addon import api
from cloze_addon.core.text.notation import plain_text
from cloze_addon.sources.markdown.reopening import find_block
from tests.anki_tools import create_copy

LINK = '<br><a href="obsidian://open?vault=V&amp;file=a.md" class="obsidian-link">Obsidian</a>'


def their_note(vault, note_type, *fields, block):
    """A studied note in a deck of its own, and its block with the marker at MARKER."""
    col = vault.col
    note = col.new_note(col.models.by_name(note_type))
    note.fields[: len(fields)], note.tags = fields, ["Obsidian_to_Anki"]
    col.add_note(note, col.decks.id("Theirs"))
    vault.study(note)
    vault.write(block.replace("MARKER", f"<!--ID: {note.id}-->"))
    return note


def history(col):
    tables = ("select * from cards", "select * from revlog", "select id, guid, mid from notes")
    return [col.db.all(query) for query in (*tables, "select scm from col")]


@pytest.fixture
def cloze(vault):
    text = "Capitals<br><br>{{c2::Oslo}} is in {{c1::Norway}}" + LINK
    block = "#### Capitals #anki-cloze\n{2:Oslo} is in {c1|Norway}\nMARKER\n\nI was {there}.\n"
    return their_note(vault, "Cloze", text, block=block)


@pytest.fixture
def basic(vault):
    block = "#### Why? #anki-basic\nBecause **so**.\nMARKER\n"
    return their_note(vault, "Basic", "Why?", "<p>Because <b>so</b>.</p>" + LINK, block=block)


def test_without_consent_the_note_is_only_offered(vault, cloze):
    before = vault.snapshot()
    (notice,) = vault.report(force=True).skipped
    assert (notice.subject, notice.note_id, "adopt" in notice.reason) == ("a.md:1", cloze.id, True)
    assert vault.snapshot() == before


@pytest.mark.parametrize("kind", ["cloze", "basic"])
def test_an_adopted_note_keeps_all_that_it_had_and_one_undo_gives_it_back(
    vault, col, request, kind
):
    note = request.getfixturevalue(kind)
    before, text, fields = history(col), vault.read(), list(note.fields)
    assert vault.sync(adopt=True) == {"updated": 1}
    assert (history(col), vault.read(), vault.note().tags) == (before, text, ["Obsidian_to_Anki"])
    vault.assert_settled()
    assert vault.sync() == {"unchanged": 1}
    assert find_block(col, note.id).line == 1
    col.undo()
    assert vault.note().fields == fields


def test_it_follows_its_block_and_each_answer_keeps_its_card(vault, cloze):
    vault.sync(adopt=True)
    cards = cloze.card_ids()
    vault.edit("{2:Oslo} is in {c1|Norway}", "{Bergen} and {Oslo} lie in {Norway}")
    assert vault.sync() == {"updated": 1}
    assert "{{c3::Bergen}} and {{c2::Oslo}} lie in {{c1::Norway}}" in vault.note()["Text"]
    assert vault.note().card_ids()[:2] == cards
    vault.edit("{Oslo}", "Oslo")
    assert vault.sync() == {"conflicts": 1}


def test_remarks_below_the_marker_stay_off_the_front(vault, cloze):
    vault.sync(adopt=True)
    card = vault.note().cards()[0]
    assert ("there" in card.question(), "I was {there}." in card.answer()) == (False, True)
    assert plain_text(vault.note()["Text"]) == "a Capitals Oslo is in Norway"


def test_what_the_user_wrote_in_anki_is_not_lost(vault, col, cloze):
    cloze["Text"] += "<br>Think of fjords"
    cloze["Back Extra"] = "My mnemonic"
    col.update_note(cloze)
    assert vault.sync(adopt=True) == {"conflicts": 1}
    assert vault.note().fields == cloze.fields
    assert vault.sync(adopt=True, force=True) == {"updated": 1}
    assert ("fjords" in vault.note()["Text"], vault.note()["Back Extra"]) == (False, "My mnemonic")


@pytest.mark.parametrize(
    ("theirs", "markdown", "outcome"),
    [
        ("not noted", "noted", "conflicts"),
        ("10 mg", "100 mg", "conflicts"),
        ('a <img src="mine.png">', "a", "conflicts"),
        ("<b>un</b>happy x<sup>2</sup> 猫が", "**un**happy x<sup>2</sup> 猫==が==", "updated"),
        (r"\(\frac{a}{b}\)", r"$\frac{a}{b}$", "updated"),
    ],
)
def test_only_a_note_that_says_more_than_its_block_is_a_conflict(vault, theirs, markdown, outcome):
    their_note(vault, "Basic", "Q", theirs, block=f"# Q #anki-basic\n{markdown}\nMARKER\n")
    assert vault.sync(adopt=True) == {outcome: 1}


def test_a_copy_of_an_adopted_note_is_never_touched(vault, col, basic):
    vault.sync(adopt=True)
    copy = create_copy(col, vault.note())
    vault.edit("Because", "Since")
    assert vault.sync(force=True) == {"updated": 1}
    assert col.get_note(copy.id).fields == copy.fields


def test_a_later_hand_edit_is_a_conflict_even_if_it_removed_the_state(vault, col, basic):
    vault.sync(adopt=True)
    note = vault.note()
    note["Back"] += " Really."
    col.update_note(note)
    vault.edit("Because", "Since")
    assert vault.sync() == {"conflicts": 1}
    note["Back"] = "All new."
    col.update_note(note)
    assert (vault.sync(), vault.sync(adopt=True)) == ({"skipped": 1}, {"conflicts": 1})


@pytest.mark.parametrize(("old", "new"), [("-", "–"), ("m", "n"), (".", "!")])
def test_find_and_replace_leaves_it_ours(vault, col, basic, old, new):
    vault.sync(adopt=True)
    col.find_and_replace(note_ids=[basic.id], search=old, replacement=new)
    assert vault.sync() == {"unchanged": 1}


def test_its_deck_changes_only_if_the_file_names_one(vault, basic):
    vault.sync(adopt=True)
    assert vault.deck() == "Theirs"
    vault.write(f"TARGET DECK: New\nFILE TAGS: x\n\n{vault.read()}")
    vault.sync()
    assert (vault.deck(), sorted(vault.note().tags)) == ("New", ["Obsidian_to_Anki", "x"])


def test_a_removed_block_leaves_an_orphan_and_other_commands_leave_it_alone(vault, col, basic):
    vault.sync(adopt=True)
    before = vault.snapshot()
    api.sync(col, force=True)
    assert vault.snapshot() == before
    vault.write("Gone.\n")
    assert vault.sync() == {"orphaned": 1}
    assert plain_text(col.get_note(basic.id)["Back"]) == "Because so."


def test_a_reversed_card_is_not_given_its_answer(vault):
    (vault.folder / ".obsidian").mkdir(parents=True)
    block = "# Hund #anki-basic\ndog\nMARKER\nHund is masculine\n"
    their_note(vault, "Basic (and reversed card)", "Hund", "dog", block=block)
    vault.sync(adopt=True)
    assert "Hund" not in vault.note().cards()[1].question()


@pytest.mark.parametrize("is_adopted", [False, True])
@pytest.mark.parametrize("tag", ["cloze", "ladder"])
def test_a_note_that_cannot_follow_its_block_says_why(vault, basic, tag, is_adopted):
    vault.sync(adopt=is_adopted)
    vault.edit("anki-basic", f"anki-{tag}")
    before = vault.snapshot()
    (notice,) = vault.report(adopt=True, force=True).skipped
    assert ("full sync" in notice.reason, vault.snapshot()) == (True, before)


def test_a_copied_block_gets_a_note_of_its_own(vault, col, basic):
    vault.write(vault.read() * 2)
    assert vault.sync(adopt=True) == {"updated": 1, "skipped": 1}
    assert vault.sync() == {"created": 1, "unchanged": 1}
    assert vault.markers()[0] == basic.id != vault.markers()[1]


def test_syntax_that_only_those_tools_read_gets_one_notice(vault, basic):
    vault.edit(" #anki-basic", "")
    vault.write("# A #anki-list\n- q\n  - a\n# B #anki-list\n- q\n", "b.md")
    vault.write("START\nBasic\nq\nBack: a\nEND\n", "c.md")
    report = vault.report(adopt=True)
    (notice,) = report.warnings
    assert (report.skipped, notice.subject) == ((), "b.md:1")
    assert "(#anki-list, START, a marker with no card tag)" in notice.reason
    assert "in 3 files" in notice.reason


@pytest.mark.parametrize(
    "text",
    [
        "The {{c1::atrium::chamber}} fills",
        'The {{c1::atrium}} <span style="color: red">fills</span>',
        'The {{c1::atrium}} <a href="https://example.org">fills</a>',
        "The {{c1::atrium}} <u>fills</u>",
        "The {{c1::atrium}} fills ↑",
    ],
)
def test_a_hint_style_link_or_sign_that_was_added_in_anki_is_a_conflict(vault, text):
    their_note(vault, "Cloze", text, block="# H #anki-cloze\nThe {atrium} fills\nMARKER\n")
    assert vault.sync(adopt=True) == {"conflicts": 1}
    assert vault.note()["Text"] == text


@pytest.mark.parametrize(
    "body",
    [
        "Q: Capital of France\nA: Paris",
        "START\nBasic\nCapital of France\nBack: Paris",
        "Capital of France :: Paris",
        "Capital of France #flashcard\nParis",
        "Capital of France\n---\nParis",
    ],
)
def test_a_card_in_another_syntax_is_left_alone_and_reported(vault, body):
    block = f"# Geography #anki-basic\n{body}\nMARKER\n"
    note = their_note(vault, "Basic", "Capital of France", "Paris", block=block)
    assert vault.sync(adopt=True, force=True) == {"skipped": 1}
    assert vault.note().fields == note.fields


def test_a_bare_marker_and_a_line_of_tags_are_no_card_text(vault, col):
    note = their_note(vault, "Basic", "Why?", "Because", block="")
    vault.write(f"# Why? #anki-basic\nBecause\nTags: geo\nID: {note.id}\n")
    assert vault.sync(adopt=True) == {"updated": 1}
    note.load()
    assert (plain_text(note["Back"]), "geo" in note.tags, col.note_count()) == ("Because", True, 1)
    vault.assert_settled()


def test_a_block_marked_for_deletion_is_left_alone(vault):
    their_note(vault, "Basic", "Why?", "So", block="# Why? #anki-basic\nSo\nDELETE\nMARKER\n")
    assert vault.sync(adopt=True) == {"skipped": 1}


def test_unchanged_notes_are_each_counted_once_and_have_no_changed_answer(vault):
    (vault.folder / ".obsidian").mkdir()
    blocks = []
    for number in range(5):
        block = f"# Why {number}? #anki-basic\nBecause {number}.\nMARKER\n"
        their_note(vault, "Basic", f"Why {number}?", f"Because {number}." + LINK, block=block)
        blocks.append(vault.read())
    vault.write("".join(blocks))
    assert len(vault.report().skipped) == 5
    assert vault.report(adopt=True) == api.Report(updated=5)
