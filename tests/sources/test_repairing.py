"""A damaged State is repaired from a sibling or from what is left, and else reported."""

from pathlib import Path

import pytest

from cloze_addon import api
from cloze_addon.sources.kinds import open_source
from cloze_addon.store.reading import read_generated
from tests.anki_tools import as_format_1, edit_source, find_and_replace, import_package
from tests.studying import (
    add_note,
    add_with_source,
    assert_sound,
    edit,
    generated,
    history,
    note_with,
    snapshot,
    study_all,
    texts,
)

DAMAGES = {
    "cut off": lambda state: state[:-1],
    "a hole": lambda state: state[:12] + state[15:],
}
damages = pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
either_format = pytest.mark.parametrize("format_1", [False, True])


def spoil(col, notes, damage, *, format_1):
    if format_1:
        as_format_1(col)
    for note in notes:
        edit(col, note.id, State=damage(col.get_note(note.id)["State"]))


@damages
@either_format
@pytest.mark.parametrize("count", [1, 5], ids=["from a sibling", "from what is left"])
def test_a_repaired_note_follows_its_source_with_its_history(col, damage, format_1, count):
    source = add_note(col, "The fery leaves early", "Die Fähre")
    api.add_from_notes(col, [source], field="Front", prompt_field="Back", deck="D")
    study_all(col)
    spoil(col, generated(col)[-count:], damage, format_1=format_1)
    before, cards = snapshot(col), history(col)

    report = api.sync(col, dry_run=True)
    assert report == api.Report(updated=count, unchanged=5 - count)
    assert snapshot(col) == before
    api.sync(col)
    assert api.sync(col) == api.Report(unchanged=5)
    edit(col, source, Front="The ferry leaves early", Back="Die Fähre!")
    assert api.sync(col).updated == 5
    assert history(col) == {old.replace("fery", "ferry"): card for old, card in cards.items()}
    assert {note["Prompt"] for note in generated(col)} == {"Die Fähre!"}


@damages
@either_format
def test_typed_notes_are_repaired_from_what_is_left(col, damage, format_1):
    api.add_text(col, "Salt & pepper please", deck="D", hint="length")
    shown = texts(col)
    spoil(col, generated(col), damage, format_1=format_1)
    assert api.sync(col) == api.Report(updated=len(shown))
    assert api.add_text(col, "Salt & pepper please", deck="D", hint="length").created == 0
    assert texts(col) == shown
    report = edit_source(col, generated(col)[0].id, hint="none")
    assert (report.updated, report.conflicts) == (len(shown), ())
    assert_sound(col)


@damages
def test_a_hand_edit_is_still_one_after_a_repair(col, damage):
    source = add_with_source(col, "The fery leaves", max_size=1)
    note = note_with(col, "The {{c1::fery}} leaves")
    edit(col, note.id, Text="The {{c1::fery::boat}} leaves")
    spoil(col, [note], damage, format_1=False)
    edit(col, source, Front="The ferry leaves")
    assert [conflict.note_id for conflict in api.sync(col).conflicts] == [note.id]
    assert col.get_note(note.id)["Text"] == "The {{c1::fery::boat}} leaves"


@pytest.mark.parametrize(("old", "new"), [("-", "–"), ("ss", "ß"), ("in", "on"), (".", "!")])
def test_the_first_releases_deck_loses_no_card_to_find_and_replace(col, old, new):
    import_package(col, Path(__file__).parents[1] / "data" / "format-1.apkg")
    find_and_replace(col, old, new)
    cards = history(col)
    report = api.sync(col)
    assert (report.created, report.removed, report.orphaned) == (0, 0, 0)
    assert len(report.skipped) == len(read_generated(col).damaged)
    assert history(col) == cards


def test_a_note_with_nothing_to_go_by_is_reported_and_left_as_it_is(col):
    source = add_with_source(col, "Give {10 mg} daily", pattern="marked")
    edit(col, generated(col)[0].id, State="x")
    edit(col, source, Front="Give {10 mg} weekly")
    before = snapshot(col)
    assert "damaged" in api.sync(col).skipped[0].reason
    assert snapshot(col) == before


def test_a_replaced_digit_is_not_taken_for_a_newer_version(col):
    import_package(col, Path(__file__).parents[1] / "data" / "format-1.apkg")
    find_and_replace(col, "1", "7", col.find_notes('"note:*Exercise"'))
    assert not any("newer" in notice.reason for notice in api.sync(col).skipped)


def test_a_repaired_passage_has_each_line_once(col):
    api.add_text(col, "We walk in rain.\nThe road is long.\nWe sing.", deck="D", passage=True)
    as_format_1(col)
    find_and_replace(col, ".", "!")
    api.sync(col)
    text = open_source(col, generated(col)[0].id).source.text
    assert text == "We walk in rain!\nThe road is long!\nWe sing!"


def test_a_replacement_that_damages_only_some_notes_is_the_text_of_all(col):
    api.add_text(col, "John takes 10 pills", deck="D", max_size=1)
    as_format_1(col)
    find_and_replace(col, "10", "250")
    assert 0 < len(read_generated(col).damaged) < 4
    api.sync(col)
    assert open_source(col, generated(col)[0].id).source.text == "John takes 250 pills"
    assert api.add_text(col, "John takes 250 pills", deck="D", max_size=1).created == 0
