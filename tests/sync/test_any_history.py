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
from tests.anki_tools import change_note_type, create_copy, find_and_replace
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
        self.copies = {}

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

    def ours(self):
        return [note for note in generated(self.col) if note.id not in self.copies]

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

    @precondition(lambda self: self.ours())
    @rule(notes=st.lists(PICK, min_size=1, max_size=5), card=PICK, knew=st.booleans())
    def answer(self, notes, card, knew):
        for note in notes:
            cards = pick(self.ours(), note).cards()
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

    @precondition(lambda self: self.ours())
    @rule(which=PICK)
    def edit_by_hand(self, which):
        note = pick(self.ours(), which)
        edit(self.col, note.id, Text=note["Text"] + " MINE")
        self.hand_edits.add(note.guid)

    @precondition(lambda self: self.ours())
    @rule(which=PICK)
    def delete(self, which):
        note = pick(self.ours(), which)
        self.col.remove_notes([note.id])
        self.hand_edits.discard(note.guid)

    @precondition(lambda self: self.ours())
    @rule(which=PICK, is_studied=st.booleans())
    def copy(self, which, is_studied):
        copy = create_copy(self.col, pick(self.ours(), which), Text="My {{c1::own}} card")
        self.copies[copy.id] = copy["Text"]
        if is_studied:
            study(self.col, copy.cards()[0])

    @rule(pair=st.sampled_from([("plums", "figs"), ("ri", "vi"), (".", "!"), ("-", "–")]))
    def replace_everywhere(self, pair):
        find_and_replace(self.col, *pair)
        for _, words, _ in self.sources:
            words[:] = [word.replace(*pair) for word in words]

    @rule(which=PICK)
    def reorder_the_fields_of_a_source(self, which):
        note = self.col.get_note(pick(self.sources, which)[0])
        change_note_type(self.col, note.id, note.keys()[::-1], [1, 0])

    @rule(mode=st.sampled_from(["all", "sequential"]), step=st.integers(1, 2), undo=st.booleans())
    def switch(self, mode, step, undo):
        studied_notes = {card.nid for card in self.studied().values()}
        note_ids = [note.id for note in self.ours()][::step]
        self.write(lambda: api.set_mode(self.col, note_ids, mode), undo=undo)
        assert {card.nid for card in self.studied().values()} == studied_notes

    @rule(force=st.booleans(), undo=st.booleans())
    def sync(self, force, undo):
        before = {i: (c.nid, c.reps, c.due, words_of(c)) for i, c in self.studied().items()}
        report = self.write(lambda: api.sync(self.col, force=force), undo=undo)
        after = self.studied()
        if force:
            assert not report.conflicts
            self.hand_edits = {n.guid for n in self.ours() if "MINE" in n["Text"]}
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
        for note in self.ours():
            numbers = sorted(card.ord + 1 for card in note.cards())
            assert numbers == sorted(note.cloze_numbers_in_fields())

    @invariant()
    def no_note_has_a_twin(self):
        for notes in read_generated(self.col).groups.values():
            assert not has_twins(notes)
            fronts = Counter((note.state.unit, note.fields["Text"]) for note in notes)
            assert max(fronts.values()) == 1

    @invariant()
    def copies_stay_as_they_are(self):
        assert {each: self.col.get_note(each)["Text"] for each in self.copies} == self.copies

    @invariant()
    def every_note_is_still_ours(self):
        assert {note.id for note in read_generated(self.col).generated} == {
            note.id for note in self.ours()
        }

    @invariant()
    def no_hand_edit_is_lost(self):
        edited = {note.guid for note in self.ours() if "MINE" in note["Text"]}
        assert edited == self.hand_edits


def words_of(card):
    return set(
        answer_of(card).replace("fery", "ferry").replace(".", "").replace("!", "").split()
    ) - {"|"}


TestHistory = History.TestCase
TestHistory.settings = settings(stateful_step_count=18)
