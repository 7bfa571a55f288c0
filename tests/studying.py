"""What a user does to a real collection, and what they can see in it."""

import re
import time

from anki.scheduler_pb2 import CardAnswer
from bs4 import BeautifulSoup

from cloze_addon import api
from cloze_addon.store.notetypes import our_note_types

AGAIN, GOOD, EASY = CardAnswer.AGAIN, CardAnswer.GOOD, CardAnswer.EASY


def add_note(col, *fields, type_name="Basic", tags=()):
    note = col.new_note(col.models.by_name(type_name))
    note.fields[: len(fields)] = fields
    note.tags = list(tags)
    col.add_note(note, col.decks.id("Sources"))
    return note.id


def add_with_source(col, text, **options):
    """A source note with `text` on its front, and the cloze notes made from it."""
    note_id = add_note(col, text)
    api.add_from_notes(col, [note_id], field="Front", deck="Cloze", **options)
    return note_id


def edit(col, note_id, **fields):
    note = col.get_note(note_id)
    for name, value in fields.items():
        note[name.replace("_", " ")] = value
    col.update_note(note)


def generated(col):
    """Our notes, oldest first."""
    ids = [nid for note_type in our_note_types(col) for nid in col.models.nids(note_type.id)]
    return [col.get_note(nid) for nid in sorted(ids)]


def texts(col):
    return [note["Text"] for note in generated(col)]


def note_with(col, text):
    (note,) = [note for note in generated(col) if note.fields[0] == text]
    return note


def face(html):
    return BeautifulSoup(html, "html.parser")


def answer_of(card):
    blanks = face(card.render_output(reload=True).answer_text).select(".cloze")
    return " | ".join(blank.get_text() for blank in blanks)


def cards_by_answer(col):
    return {answer_of(card): card for note in generated(col) for card in note.cards()}


def study(col, card, rating=EASY):
    card.load()
    card.start_timer()
    states = col._backend.get_scheduling_states(card.id)
    col.sched.answer_card(col.sched.build_answer(card=card, states=states, rating=rating))
    card.load()
    time.sleep(0.001)  # a review's id is its millisecond


def study_all(col):
    for note in generated(col):
        for card in note.cards():
            study(col, card)


def history(col):
    """For each answer: its card's id, schedule and log."""
    return {
        answer: (
            *(card.id, card.type, card.queue, card.due, card.ivl, card.reps),
            col.db.list("select id from revlog where cid = ?", card.id),
        )
        for answer, card in cards_by_answer(col).items()
    }


def snapshot(col, *, with_times=True):
    """Everything that a write could change."""
    times = ", mod, usn" if with_times else ""
    return [
        col.db.all(f"select id, guid, mid, flds, tags{times} from notes order by id"),
        col.db.all(
            "select id, nid, did, ord, type, queue, due, ivl, factor, reps, lapses, left, odue,"
            f" odid, flags, data{times} from cards order by id"
        ),
        col.db.all("select * from revlog order by id"),
        col.db.all("select oid, type from graves order by oid"),
        sorted(deck.name for deck in col.decks.all_names_and_ids()),
        sorted(note_type.name for note_type in col.models.all_names_and_ids()),
    ]


def assert_sound(col):
    """No empty card, no missing card, no twin."""
    for note in generated(col):
        assert sorted(c.ord + 1 for c in note.cards()) == sorted(note.cloze_numbers_in_fields())
    unnumbered = [re.sub(r"\{\{c\d+::", "{{", text) for text in texts(col)]
    assert len(set(unnumbered)) == len(unnumbered)


def resync(col, source, text, **options):
    """Edit a source and sync, checking what must hold after every sync."""
    edit(col, source, Front=text)
    report = api.sync(col, **options)
    assert_sound(col)
    settled = snapshot(col)
    assert len(api.sync(col).conflicts) == len(report.conflicts)
    assert snapshot(col) == settled
    return report
