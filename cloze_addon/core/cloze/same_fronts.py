"""Finds cards that look the same and want different answers: "I like [...]", of tea and of rice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from operator import eq

from ..text.clozes import Cloze, find_clozes, reveal, splice
from ..wanted import CLOZE, CUES, TEXT, WantedNote

SAME_FRONT = "Another sentence gives a card that looks the same, but has another answer."


def warn_of_same_fronts(notes: Iterable[WantedNote]) -> None:
    """Sets the warning of each such note, unless it has one."""
    asking: dict[tuple[str, ...], list[tuple[str, WantedNote]]] = {}
    for note, hidden in _suspects(notes):
        text = note.fields[TEXT]
        blanks = ((c.start, c.end, f"[{text[c.answer_end : c.end - 2]}]") for c in hidden)
        cues = (note.fields.get(name, "") for name in CUES)
        answer = reveal(", ".join(text[c.answer_start : c.answer_end] for c in hidden))
        front = (*cues, reveal(splice(text, blanks)))
        asking.setdefault(front, []).append((answer.casefold(), note))
    for same in asking.values():
        if len({answer for answer, _ in same}) > 1:
            for _, note in same:
                note.warning = note.warning or SAME_FRONT


def _suspects(notes: Iterable[WantedNote]) -> Iterator[tuple[WantedNote, list[Cloze]]]:
    """A quick sieve: what a card shows around its blanks must start and end another sentence."""
    # By recipe, which the notes of one sentence share.
    by_sentence: dict[int, list[WantedNote]] = {}
    for note in notes:
        if note.kind == CLOZE:
            by_sentence.setdefault(id(note.recipe), []).append(note)
    if len(by_sentence) < 2:
        return
    texts = [reveal(same[0].fields[TEXT]) for same in by_sentence.values()]
    heads, tails = _shared_starts(texts), _shared_starts([text[::-1] for text in texts])
    for same, head, tail in zip(by_sentence.values(), heads, tails, strict=True):
        for note in same:
            text = note.fields[TEXT]
            if text.find("{{c") <= head and len(text) - text.rfind("}}") - 2 <= tail:
                yield from ((note, hidden) for hidden in _cards_within(text, head, tail))


def _cards_within(text: str, head: int, tail: int) -> Iterator[list[Cloze]]:
    """The blanks of each card that shows no more than this before and after them."""
    cards: dict[tuple[int, ...], list[Cloze]] = {}
    # Where each card's blanks start and end in the text without markers.
    starts: dict[tuple[int, ...], int] = {}
    ends: dict[tuple[int, ...], int] = {}
    markers = 0
    for cloze in find_clozes(text):
        if cloze.depth == 1:
            cards.setdefault(cloze.numbers, []).append(cloze)
            starts.setdefault(cloze.numbers, cloze.start - markers)
            markers += cloze.answer_start - cloze.start + cloze.end - cloze.answer_end
            ends[cloze.numbers] = cloze.end - markers
    length = len(text) - markers
    return (cards[n] for n in cards if starts[n] <= head and length - ends[n] <= tail)


def _shared_starts(texts: Sequence[str]) -> list[int]:
    """For each text, how long a start it has in common with any other."""
    lengths = [0] * len(texts)
    for before, after in pairwise(sorted(range(len(texts)), key=texts.__getitem__)):
        lengths[after] = sum(takewhile(bool, map(eq, texts[before], texts[after])))
        lengths[before] = max(lengths[before], lengths[after])
    return lengths
