"""Reciting, which writes one note a line, against adding the same finished notes one by one."""

from pathlib import Path

from cloze_addon import api

from .timing import DECK, collection, ratio, seconds
from .writing import _notes, _rows

_ROUNDS = 7
_LINES = 1000
_STANZA_LINES = 6
_LINE_WORDS = 10


def measure(folder: Path) -> list[str]:
    text = _verse((folder / "sentences" / "en.txt").read_text("utf-8").split())
    ours, singly = zip(*(_round(text) for _ in range(_ROUNDS)), strict=True)
    return [
        f"{_LINES:,} lines of {_LINE_WORDS} words, best of {_ROUNDS} rounds",
        ratio("Adding one by one to reciting", min(singly), min(ours), "at least 1.5"),
    ]


def _verse(words: list[str]) -> str:
    lines = (" ".join(words[at * _LINE_WORDS :][:_LINE_WORDS]) for at in range(_LINES))
    return "".join(f"{line}\n" + "\n" * (n % _STANZA_LINES == 0) for n, line in enumerate(lines, 1))


def _round(text: str) -> tuple[float, float]:
    with collection() as col:
        ours = seconds(lambda: api.add_text(col, text, deck=DECK, pattern="recite", title="Verse"))
        finished = _rows(col)
    assert len(finished) == _LINES, "too few words"
    with collection() as col:
        return ours, seconds(lambda: [col.add_note(*note) for note in _notes(col, finished)])
