"""Any run of adding, studying, editing, switching, deleting, syncing and undoing is safe."""

import tempfile
from collections import Counter
from pathlib import Path

from anki.collection import Collection
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cloze_addon import api
from cloze_addon.store.reading import read_generated
from cloze_addon.store.stored import has_twins
from tests.studying import AGAIN, EASY, add_note, answer_of, edit, generated, snapshot, study

WORDS = st.sampled_from(["tea", "salt", "rice", "ferry", "fery", "plums", "and", "oak."])
PICK = st.integers(0, 99)
OPTIONS = st.sampled_from(
    [
        {},
        {"mode": "all"},
        {"pattern": "marked"},
        {"pattern": "sliding"},
        {"max_cards": 2},
        {"split": "sentences"},
        {"pattern": "target", "target": "tea"},
        {"split": "sentences", "passage": True, "max_size": 1},
    ]
)


def pick(items, index):
    return items[index % len(items)]


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.col = Collection(str(Path(self.folder.name, "collection.anki2")))
        self.sources = []
        self.hand_edits = set()

    def teardown(self):
        self.col.close()
        self.folder.cleanup()

    def write(self, action, *, undo):
        """Run one of our actions. If asked, check that one Undo takes exactly that back."""
        before = snapshot(self.col)
        report = action()
        if undo and snapshot(self.col) != before:
            self.col.undo()
            assert snapshot(self.col) == before
            report = action()
        return report

    def set_text(self, source):
        note_id, words, is_marked = source
        edit(self.col, note_id, Front=" ".join(f"{{{w}}}" if is_marked else w for w in words))

    def studied(self):
        ids = self.col.db.list("select id from cards where reps")
        return {card_id: self.col.get_card(card_id) for card_id in ids}

    @initialize(words=st.lists(WORDS, min_size=3, max_size=6), options=OPTIONS)
    def start(self, words, options):
        self.add(words, options, undo=False)

    @precondition(lambda self: len(self.sources) < 2)
    @rule(words=st.lists(WORDS, min_size=2, max_size=6), options=OPTIONS, undo=st.booleans())
    def add(self, words, options, undo):
        source = add_note(self.col, "new"), words, options.get("pattern") == "marked"
        self.sources.append(source)
        self.set_text(source)
        self.write(
            lambda: api.add_from_notes(self.col, source[:1], field="Front", deck="D", **options),
            undo=undo,
        )

    @precondition(lambda self: generated(self.col))
    @rule(notes=st.lists(PICK, min_size=1, max_size=5), card=PICK, knew=st.booleans())
    def answer(self, notes, card, knew):
        for note in notes:
            cards = pick(generated(self.col), note).cards()
            study(self.col, pick(cards, card), EASY if knew else AGAIN)

    @rule(which=PICK, at=PICK, word=WORDS, how=st.sampled_from("+-=~"), then_sync=st.booleans())
    def edit_source(self, which, at, word, how, then_sync):
        source = pick(self.sources, which)
        words = source[1]
        at %= len(words)
        if how == "~":
            words[:] = words[at:] + words[:at]
        else:
            words[at : at + (how != "+")] = [word] if how != "-" or len(words) == 1 else []
        self.set_text(source)
        if then_sync:
            self.sync(force=False, undo=False)

    @precondition(lambda self: generated(self.col))
    @rule(which=PICK)
    def edit_by_hand(self, which):
        note = pick(generated(self.col), which)
        edit(self.col, note.id, Text=note["Text"] + " MINE")
        self.hand_edits.add(note.guid)

    @precondition(lambda self: generated(self.col))
    @rule(which=PICK)
    def delete(self, which):
        note = pick(generated(self.col), which)
        self.col.remove_notes([note.id])
        self.hand_edits.discard(note.guid)

    @rule(mode=st.sampled_from(["all", "sequential"]), step=st.integers(1, 2), undo=st.booleans())
    def switch(self, mode, step, undo):
        studied_notes = {card.nid for card in self.studied().values()}
        note_ids = [note.id for note in generated(self.col)][::step]
        self.write(lambda: api.set_mode(self.col, note_ids, mode), undo=undo)
        assert {card.nid for card in self.studied().values()} == studied_notes

    @rule(force=st.booleans(), undo=st.booleans())
    def sync(self, force, undo):
        before = {i: (c.nid, c.reps, c.due, words_of(c)) for i, c in self.studied().items()}
        report = self.write(lambda: api.sync(self.col, force=force), undo=undo)
        after = self.studied()
        if force:
            assert not report.conflicts
            self.hand_edits = {n.guid for n in generated(self.col) if "MINE" in n["Text"]}
        else:
            assert after.keys() == before.keys()
        for card_id, card in after.items():
            assert (card.nid, card.reps, card.due) == before[card_id][:3]
            assert words_of(card) & before[card_id][3], "history went to another answer"
        settled = snapshot(self.col)
        assert len(api.sync(self.col).conflicts) == len(report.conflicts)
        assert snapshot(self.col) == settled

    @invariant()
    def no_card_is_empty_or_missing(self):
        for note in generated(self.col):
            numbers = sorted(card.ord + 1 for card in note.cards())
            assert numbers == sorted(note.cloze_numbers_in_fields())

    @invariant()
    def no_note_has_a_twin(self):
        for notes in read_generated(self.col).groups.values():
            assert not has_twins(notes)
            fronts = Counter((note.state.unit, note.fields["Text"]) for note in notes)
            assert max(fronts.values()) == 1

    @invariant()
    def no_hand_edit_is_lost(self):
        edited = {note.guid for note in generated(self.col) if "MINE" in note["Text"]}
        assert edited == self.hand_edits


def words_of(card):
    return set(answer_of(card).replace("fery", "ferry").replace(".", "").split()) - {"|"}


TestHistory = History.TestCase
TestHistory.settings = settings(stateful_step_count=14)
