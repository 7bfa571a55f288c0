"""What notes carry, and that it lasts."""

import pytest
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon import api
from cloze_addon.core.recipe import Origin, Recipe
from cloze_addon.store.errors import StateError
from cloze_addon.store.state import Shared, State, decode_state
from tests.studying import add_with_source, edit, generated, snapshot, texts

STATE = State("tgroup", "unit", "0-3_4-9", 2, "abcdef", "", Shared(Origin(), Recipe("a b")))


def import_package(col, path):
    options = ImportAnkiPackageOptions(with_scheduling=True)
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(path), options=options))


@pytest.fixture
def source(col):
    source = add_with_source(col, "The fery leaves early")
    api.set_mode(col, [generated(col)[-1].id], "all")
    return source


def assert_still_follows_its_source(col):
    assert len(col.find_notes("clozeMode:all")) == 1
    assert api.sync(col).unchanged == 5
    edit(col, col.find_notes("Front:*fery*")[0], Front="The ferry leaves early")
    assert api.sync(col).updated == 5
    assert "{{c1::The ferry}} {{c1::leaves early}}" in texts(col)


def test_state_survives_a_restart_and_check_database(col, source):
    col.close()
    col.reopen()
    assert col.fix_integrity()[1]
    assert_still_follows_its_source(col)


@pytest.mark.parametrize("legacy", [False, True])
def test_state_survives_export_and_import(col, source, tmp_path, legacy):
    options = ExportAnkiPackageOptions(with_scheduling=True, legacy=legacy)
    col.export_anki_package(out_path=str(tmp_path / "deck.apkg"), options=options, limit=None)
    other = Collection(str(tmp_path / "other.anki2"))
    import_package(other, tmp_path / "deck.apkg")
    assert_still_follows_its_source(other)
    other.close()


def test_a_note_without_a_mode_counts_as_sequential(col):
    api.add_text(col, "{a} {b} c", deck="A", pattern="marked")
    edit(col, generated(col)[0].id, clozeMode="")
    assert api.set_mode(col, col.find_notes(""), "sequential").unchanged == 1
    assert api.set_mode(col, col.find_notes(""), "all").rebuilt == 1


def test_a_note_of_a_passage_carries_only_its_own_lines(col):
    poem = "\n".join(f"line number{n} of a long poem" for n in range(400))
    api.add_text(col, poem, deck="A", passage=True, max_cards=1)
    sizes = sorted(len(note["State"]) for note in generated(col))
    assert sizes[len(sizes) * 9 // 10] < 600


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda state: state[:-12], "damaged"),
        (lambda state: state.replace("0-3", "0-4"), "damaged"),
        (lambda state: "my own words", "damaged"),
        (lambda state: state.replace("mwc1", "mwc2"), "newer"),
    ],
)
def test_unreadable_state_is_reported_and_left_alone(col, source, damage, cause):
    note = generated(col)[0]
    edit(col, note.id, State=damage(note["State"]))
    damaged = col.get_note(note.id).fields
    edit(col, source, Front="The ferry leaves early")
    for report in (api.sync(col, force=True), api.set_mode(col, [note.id], "all")):
        assert [(n.note_id, cause in n.reason) for n in report.skipped] == [(note.id, True)]
    assert col.get_note(note.id).fields == damaged
    assert len(texts(col)) == 5


def test_adding_makes_no_twin_of_a_note_with_unreadable_state(col):
    api.add_text(col, "a b", deck="A")
    for note in generated(col):
        edit(col, note.id, State=note["State"].replace("mwc1", "mwc2"))
    before = snapshot(col)
    assert api.add_text(col, "a b", deck="A").skipped
    assert snapshot(col) == before


@pytest.mark.parametrize("frame", ["<div>{}</div>", "{}<br>", "&nbsp;{} ", "{}\n"])
def test_an_editor_may_wrap_the_state(frame):
    assert decode_state(frame.format(STATE.encode())) == STATE


@given(st.text(st.characters(codec="utf-8")), st.lists(st.text("ab<{:}"), max_size=2))
def test_any_text_comes_back_and_none_shows(text, tags):
    state = STATE._replace(shared=Shared(Origin(text), Recipe(text), tuple(tags)))
    assert decode_state(state.encode()) == state
    assert not set(state.encode()) & set("<>&{}:[] ")


@given(st.integers(0, 150), st.integers(0, 4), st.text(max_size=4))
def test_damage_is_never_read_as_another_state(at, removed, inserted):
    encoded = STATE.encode()
    try:
        assert decode_state(encoded[:at] + inserted + encoded[at + removed :]) == STATE
    except StateError as error:
        assert "damaged" in str(error) or "newer" in str(error)  # noqa: PT017
