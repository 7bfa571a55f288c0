"""Whatever goes wrong, it works or names the cause, and loses nothing."""

from functools import partial

import pytest
from anki.collection import Collection
from anki.errors import NotFoundError

from cloze_addon import api
from cloze_addon.core.options import Mode
from cloze_addon.core.report import no_progress
from cloze_addon.sources.text.switching import plan_switch
from cloze_addon.sources.updating import plan_update
from cloze_addon.store.errors import CancelledError, StalePlanError
from cloze_addon.sync.executor import apply, carry_out
from cloze_addon.sync.plan import Policy
from tests.studying import (
    add_note,
    add_with_source,
    assert_sound,
    cards_by_answer,
    edit,
    generated,
    history,
    snapshot,
    study,
    study_all,
    texts,
)

WRITES = [
    "add_notes",
    "update_cards",
    "update_notes",
    "remove_cards_and_orphaned_notes",
    "remove_notes",
]


@pytest.fixture
def switch(col):
    """A switch that takes every kind of write: one rebuild, and one shrink in place."""
    api.add_text(col, "a b c d e", deck="A", min_size=2, max_size=2)
    study(col, cards_by_answer(col)["c d"])
    return partial(api.set_mode, col, col.find_notes(""), "all")


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("when", ["before", "after", "inside"])
def test_a_failure_at_any_write_leaves_everything_as_it_was(col, switch, monkeypatch, write, when):
    before, real, update_notes = snapshot(col), getattr(Collection, write), Collection.update_notes

    def fail(self, *arguments):
        if when == "after":
            real(self, *arguments)
        if when == "inside":
            note, ghost = generated(self)[0], generated(self)[0]
            note.tags, ghost.id = ["midway"], 404
            update_notes(self, [note, ghost])
        raise OSError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(Collection, write, fail)
        with pytest.raises((OSError, NotFoundError)):
            switch()
    assert snapshot(col) == before
    status = col.undo_status()
    assert (status.undo, status.redo) == ("" if when == "inside" else "Answer Card", "")
    assert switch().rebuilt == 1
    assert_sound(col)


def test_a_failed_first_add_leaves_no_deck_or_note_type(col, monkeypatch):
    before = snapshot(col)
    with monkeypatch.context() as patch:
        patch.setattr(Collection, "add_notes", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            api.add_text(col, "a b", deck="New")
    assert snapshot(col) == before
    assert api.add_text(col, "a b", deck="New").created == 2


def test_a_rebuild_creates_before_it_deletes(col, switch, monkeypatch):
    counts, real = [], Collection.remove_notes
    monkeypatch.setattr(
        Collection, "remove_notes", lambda c, ids: (counts.append(c.note_count()), real(c, ids))
    )
    switch()
    assert counts == [3]


@pytest.fixture
def many(col):
    lines = "\n".join(f"{{a{n}}} {{b{n}}} c" for n in range(2000))
    api.add_text(col, lines, deck="A", pattern="marked")
    return partial(plan_switch, note_ids=col.find_notes(""), mode=Mode.ALL)


def test_2000_rebuilds_are_one_undo(col, many):
    before = snapshot(col)
    assert carry_out(col, many, Policy()).report.rebuilt == col.card_count() == 2000
    assert col.undo().operation == "Switch Cloze Mode"
    assert snapshot(col) == before


def test_cancelling_midway_writes_nothing(col, many):
    before = snapshot(col)

    def cancel_late(done, total):
        if done > total / 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        apply(col, many(col, Policy(), no_progress), cancel_late)
    assert snapshot(col) == before
    assert col.undo_status().undo == "Add Multi-Word Cloze Notes"


def test_a_stale_plan_is_made_again(col):
    source = add_with_source(col, "we often swim", max_size=1)
    edit(col, source, Front="we swim")
    plans = []

    def job_overtaken_by_a_review(*arguments):
        plans.append(plan_update(*arguments))
        if len(plans) == 1:
            study(col, cards_by_answer(col)["often"])
        return plans[-1]

    report = carry_out(col, job_overtaken_by_a_review, Policy()).report
    assert (len(plans[0].remove), report.removed, len(report.conflicts)) == (1, 0, 1)


@pytest.mark.parametrize("gone", ["Cloze", "Sources"])
def test_a_deck_or_source_deleted_meanwhile_is_noticed(col, gone):
    edit(col, add_with_source(col, "a b"), Front="a b c")
    plan = plan_update(col, Policy(), no_progress)
    col.decks.remove([col.decks.id(gone)])
    before = snapshot(col)
    with pytest.raises(StalePlanError):
        apply(col, plan)
    assert snapshot(col) == before


def test_our_note_type_may_be_renamed_reordered_extended_and_restyled(col):
    source = add_with_source(col, "The fery leaves early")
    study_all(col)
    before = history(col)
    model = generated(col)[0].note_type()
    model["name"], model["css"] = "Mine", ".card { color: green }"
    col.models.rename_field(model, model["flds"][1], "Hinweis")
    col.models.reposition_field(model, model["flds"][-1], 0)
    col.models.add_field(model, col.models.new_field("Prompt"))
    col.models.update_dict(model)
    edit(col, generated(col)[0].id, Prompt="my own field")
    edit(col, source, Front="The ferry leaves early")
    assert api.sync(col).updated == 5
    assert history(col)["ferry"] == before["fery"]
    assert generated(col)[0]["Prompt"] == "my own field"
    api.add_text(col, "c d", deck="A", prompt="ours")
    newest = generated(col)[-1]
    assert (newest["Hinweis"], newest["Prompt"], newest.mid) == ("ours", "", model["id"])
    assert newest.note_type()["css"] == ".card { color: green }"


def test_a_deleted_field_is_named(col):
    api.add_text(col, "a b", deck="A")
    model = generated(col)[0].note_type()
    col.models.remove_field(model, model["flds"][1])
    col.models.update_dict(model)
    assert '"Prompt"' in api.sync(col).skipped[0].reason
    with pytest.raises(api.ClozeError, match='"Prompt"'):
        api.add_text(col, "c d", deck="A")


def test_a_renamed_source_field_is_followed_and_a_deleted_one_is_named(col):
    source = add_with_source(col, "a fery")
    model = col.get_note(source).note_type()
    col.models.rename_field(model, model["flds"][0], "Satz")
    col.models.update_dict(model)
    edit(col, source, Satz="a ferry", Back="other words")
    report = api.add_from_notes(col, [source], field="Satz", deck="Cloze")
    assert (report.created, report.updated, api.sync(col).unchanged) == (0, 2, 2)
    model = col.get_note(source).note_type()
    col.models.remove_field(model, model["flds"][0])
    col.models.update_dict(model)
    assert '"Satz"' in api.sync(col, force=True).skipped[0].reason
    assert texts(col) == ["{{c1::a}} ferry", "a {{c1::ferry}}"]


def test_a_note_of_the_users_own_in_our_note_type_is_an_ordinary_note(col):
    api.add_text(col, "a b", deck="A")
    own = add_note(col, "{{c1::x}} {{c2::y}} z", type_name="Multi-Word Cloze")
    assert not api.sync(col).skipped
    assert api.set_mode(col, [own], "all").rebuilt == 1
