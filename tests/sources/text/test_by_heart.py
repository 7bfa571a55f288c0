"""A text that is learned by heart, through any run of corrections."""

import random

import pytest

from cloze_addon import api
from cloze_addon.core.patterns.recite import LINE
from cloze_addon.sources.kinds import open_source
from cloze_addon.store.reading import read_notes
from tests.anki_tools import find_and_replace
from tests.sources.text.test_reciting import POEM, STEPS, add, change
from tests.studying import answer_of, generated, history, snapshot, study, study_all

WORDS = [
    "the",
    "a",
    "of",
    "in",
    "and",
    "over",
    "ferry",
    "harbour",
    "morning",
    "sails",
    "waits",
    "dark",
    "quiet",
    "gulls",
    "water",
    "home",
]


def line(rng):
    return " ".join(rng.choices(WORDS, k=rng.choice([3, 6, 8, 10, 22]))) + rng.choice(",.;")


def corrected(lines, rng):
    lines, at = list(lines), rng.randrange(1, len(lines) - 1)
    words = lines[at].split()
    cut = rng.randrange(len(words)) if words else 0
    lines[at : at + 1] = rng.choice(
        [
            [],
            [line(rng), lines[at]],
            ["", lines[at]],
            [lines[at], lines[at - 1]],
            [" ".join([*words[:cut], rng.choice(WORDS), *words[cut:]])],
            [" ".join(words[:cut] + words[cut + 1 :])],
            [" ".join(words[:cut]), " ".join(words[cut:])],
        ]
    )
    return lines


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("options", [STEPS, {"pattern": "recite", "lines_per_card": 2}])
def test_every_word_stays_asked_and_the_text_reopens_whole(col, seed, options):
    rng = random.Random(seed)
    lines = [line(rng) for _ in range(8)]
    api.add_text(col, "\n".join(lines), deck="Default", title="T", language="en", **options)
    for _ in range(5):
        study(col, next(c for n in generated(col) for c in n.cards() if c.queue >= 0))
        lines = corrected(lines, rng)
        text = "\n".join(lines)
        change(col, text, force=True)
        notes = sorted(generated(col), key=lambda note: note["Text"])
        wholes = [n for n in notes if step(col, n) == LINE]
        asked = " ".join(answer_of(card) for note in wholes for card in note.cards())
        assert api.split_words(asked) == api.split_words(text)
        assert open_source(col, notes[0].id).source.text == text
        settled = snapshot(col)
        change(col)
        assert snapshot(col) == settled


def step(col, note):
    return read_notes(col, [note.id]).generated[0].state.size


@pytest.mark.parametrize(
    ("old", "new"),
    [("ferry", "barge"), ("0", "7"), ("ss", "ß"), ("in", "on"), (".", "!"), ("-", "–")],
)
def test_find_and_replace_is_a_correction_like_any_other(col, old, new):
    add(col, **STEPS)
    study_all(col)
    find_and_replace(col, old, new)
    cards = history(col)
    text = POEM.replace(old, new)
    assert open_source(col, generated(col)[0].id).source.text == text
    assert add(col, text, **STEPS).created == 0
    report = change(col, hint="first-letters")
    assert (report.created, report.removed, report.conflicts) == (0, 0, ())
    assert history(col) == cards
