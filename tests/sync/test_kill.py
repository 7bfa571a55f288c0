"""kill -9 at each step of a rebuild."""

import pytest

from cloze_addon import api
from tests import killing

NOTES = 20
BEFORE, AFTER = (NOTES, 2 * NOTES, 0), (NOTES, NOTES, NOTES)
WRITES = ["Collection.add_notes", "Collection.update_cards", "Collection.remove_notes"]


def switch_and_die(col, **how):
    lines = "\n".join(f"{{a{n}}} {{b{n}}} c" for n in range(NOTES))
    api.add_text(col, lines, deck="A", pattern="marked")
    col.close()
    killing.run("api.set_mode(col, col.find_notes(''), 'all')", col.path, **how)
    col.reopen()
    return col.note_count(), col.card_count(), len(col.find_notes("clozeMode:all"))


@pytest.mark.parametrize("step", [*WRITES, killing.COMMIT])
def test_a_killed_rebuild_is_wholly_before_or_wholly_after(col, step):
    assert switch_and_die(col, die_after=step) == (BEFORE if step in WRITES else AFTER)
    assert col.fix_integrity()[1]
    assert api.sync(col).unchanged == NOTES


def test_without_the_transaction_it_would_be_neither(col):
    assert switch_and_die(col, die_after=WRITES[0], transaction=False) not in (BEFORE, AFTER)
