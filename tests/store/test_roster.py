"""Deleted notes stay deleted, and new sentences get theirs, however long the text."""

import random

import pytest

from cloze_addon import api
from tests.studying import add_with_source, edit, generated


def line(number):
    return f"{{a{number}x}} b{number}y"


def present(col):
    return {int(note["Text"].rpartition("b")[2][:-1]) for note in generated(col)}


def delete(col, numbers):
    notes = generated(col)
    col.remove_notes([n.id for n in notes if int(n["Text"].rpartition("b")[2][:-1]) in numbers])


@pytest.mark.parametrize("deleted", [range(20, 22), range(10, 40), range(30), range(25, 60)])
def test_a_long_run_of_deleted_sentences_stays_deleted(col, deleted):
    source = add_with_source(
        col, "<br>".join(map(line, range(60))), pattern="marked", split="lines"
    )
    delete(col, deleted)
    edit(col, source, Front="<br>".join(map(line, [100, *range(60), 101])))
    assert api.sync(col).created == 2
    assert present(col) == {100, 101, *range(60)} - set(deleted)
    assert api.sync(col) == api.Report(unchanged=62 - len(deleted))


def test_a_note_that_only_remembers_a_new_sentence_counts_as_changed(col):
    source = add_with_source(col, f"{line(1)}<br>{line(2)}", pattern="marked", split="lines")
    edit(col, source, Front="<br>".join(map(line, [1, 2, 3])))
    assert api.sync(col) == api.Report(created=1, updated=1, unchanged=1)


@pytest.mark.parametrize("length", [5, 15, 40])
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_insertions_and_deletions(col, length, seed):
    chance, numbers = random.Random(seed), list(range(length))
    source = add_with_source(col, "<br>".join(map(line, numbers)), pattern="marked", split="lines")
    deleted = set(chance.sample(numbers, length // 8))
    delete(col, deleted)
    for new in range(100, 107):
        numbers.insert(chance.randint(0, len(numbers)), new)
        edit(col, source, Front="<br>".join(map(line, numbers)))
        report = api.sync(col)
        assert (report.created, report.updated in (1, 2)) == (1, True)
        assert not api.sync(col, dry_run=True).updated
        assert present(col) == set(numbers) - deleted
        deleted.add(new)
        delete(col, deleted)
