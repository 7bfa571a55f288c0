"""One page of the preview, as the plain values that web/preview.js draws."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from ...core.cloze.sentence import Sentence
from ...core.errors import ClozeError
from ...core.options import Pattern
from ...core.recipe import MARKED_KEY
from ...sync.wording import counted
from .faces import card_faces, cues
from .listing import Part, Row, Section
from .picks import Picks
from .word_edits import joins, splits

Values = dict[str, Any]


def describe_page(parts: Sequence[Part], picks: Picks, *, cuts_words: bool) -> list[Values]:
    return [
        {
            "unit": section.unit,
            "strip": _strip(section, picks, cuts_words=cuts_words),
            "cues": cues(section.fields),
            "sizes": list(_sizes(section, section.in_order()[start:stop], picks)),
        }
        for section, start, stop in parts
    ]


def _sizes(section: Section, rows: Sequence[Row], picks: Picks) -> Iterator[Values]:
    is_target = section.recipe.options.pattern is Pattern.TARGET
    by_hand = picks.by_hand(section)
    for size, same in groupby(rows, lambda row: row.size):
        notes = [
            {
                "key": row.key,
                "ticked": picks.is_ticked((section.unit, row.key)),
                "locked": row.is_locked,
                "remark": _remark(row, by_hand),
                "warning": row.warning,
                "cards": card_faces(row.text),
            }
            for row in same
        ]
        has_size = not is_target and notes[0]["key"] != MARKED_KEY
        yield {"label": counted(size, "word") if has_size else "", "notes": notes}


def _remark(row: Row, by_hand: Sequence[str]) -> str:
    if row.is_locked:
        return "Already in your collection"
    return "Made by hand" if row.key in by_hand else ""


def _strip(section: Section, picks: Picks, *, cuts_words: bool) -> list[Values]:
    """The sentence as words to click, and what lies between them."""
    if section.recipe.options.pattern is Pattern.MARKED:
        return []
    try:
        sentence = picks.sentence(section)
    except ClozeError:  # it is among the skipped, with the reason
        return []
    return list(_cuts(sentence) if cuts_words else _words(sentence, picks.lone_blanks(section)))


def _words(sentence: Sentence, blanks: Sequence[tuple[int, int]]) -> Iterator[Values]:
    edges = [0, *(edge for span in sentence.spans for edge in span), len(sentence.visible)]
    for index, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield {
                "text": sentence.markup.read(start, end),
                "span": (start, end) if index % 2 else None,
                "hidden": any(first <= start and end <= last for first, last in blanks),
            }


def _cuts(sentence: Sentence) -> Iterator[Values]:
    read, joinable = sentence.markup.read, joins(sentence)
    position = 0
    for start, end in sentence.spans:
        yield {"text": read(position, start)}
        edges = pairwise([start, *splits(sentence, (start, end)), end])
        pieces = [(read(first, last), last) for first, last in edges]
        yield {"pieces": pieces, "joins": end in joinable}
        position = end
    yield {"text": read(position, len(sentence.visible))}
