"""What the Sets window reads before it shows its list, at 100,000 notes."""

from pathlib import Path
from statistics import median

from cloze_addon import api

from .timing import DECK, collection, seconds, sentences

_SETS = 10
_ROUNDS = 3


def measure(folder: Path) -> list[str]:
    lines = sentences(folder, 100_000)
    with collection() as col:
        for first in range(_SETS):
            api.add_text(col, "\n".join(lines[first::_SETS]), deck=DECK)
        taken = median(seconds(lambda: api.card_sets(col)) for _ in range(_ROUNDS))
        what = f"{len(api.card_sets(col))} sets of {col.note_count():,} notes in all"
        return [f"Listing {what}, with {col.card_count():,} cards: {taken:.2f} s (target under 1)"]
