"""One page of the preview, as the plain values that ui/add/web/preview.js draws."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from ....core.cloze.sentence import Sentence
from ....core.errors import ClozeError
from ....core.options import Options
from ....core.patterns.by_hand import ByHand
from ....core.patterns.pattern import Upkeep
from ....core.patterns.table import pattern_of
from ....core.text.clozes import Cloze, find_clozes, splice
from ....core.text.markup import Span
from ....core.text.notation import SOUND, direction, plain_text
from ....core.vocabulary.terms import MarkedWord, marked_words
from ....core.wanted import (
    ANSWER_FIELD,
    AUDIO,
    BACK,
    BACK_EXTRA,
    CONTEXT,
    FRONT,
    PROMPT,
    TEXT,
    TITLE,
    TYPE_IN,
)
from .listing import ListedNote, ListedUnit, Listing, Part
from .picks import Picks, joins, splits

_OPEN, _CLOSE = '<span class="cloze">', "</span>"
_MATHJAX = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)

Values = dict[str, Any]


def describe_page(parts: Sequence[Part], picks: Picks, *, cuts_words: bool) -> list[Values]:
    return [
        {
            "unit": part.unit.id,
            "strip": _strip(part.unit, picks, cuts_words=cuts_words),
            "direction": direction(plain_text(part.unit.recipe.text)),
            "remark": _why_blankless(part.unit, picks.listing),
            "sizes": list(_sizes(part, picks)),
        }
        for part in parts
    ]


def describe_cards(fields: Mapping[str, str]) -> Values:
    back = fields.get(BACK) or fields.get(ANSWER_FIELD, "")
    cards = _faces(fields[TEXT]) if TEXT in fields else [(fields.get(FRONT, ""), back)]
    return {
        "cues": _cues(fields),
        "cards": cards,
        "direction": direction(plain_text(cards[0][1]) if cards else ""),
    }


def _sizes(part: Part, picks: Picks) -> Iterator[Values]:
    options = part.unit.recipe.options
    pattern, by_hand = pattern_of(options), picks.by_hand(part.unit)
    for size, same in groupby(part.notes, lambda note: note.size):
        notes = [
            {
                "key": note.key,
                "ticked": picks.is_ticked((part.unit.id, note.key)),
                "locked": note.is_locked,
                "remark": _remark(note, by_hand, options),
                "warning": note.warning,
                **describe_cards(note.fields),
            }
            for note in same
        ]
        yield {"label": pattern.step_name(size, options), "notes": notes}


def _remark(note: ListedNote, by_hand: Sequence[str], options: Options) -> str:
    if note.is_locked:
        return "Already in your collection"
    if options.type_in and not note.fields.get(TYPE_IN):
        return "Not typed in: its answer cannot be typed as it is shown"
    return "Made by hand" if note.key in by_hand else ""


def _why_blankless(unit: ListedUnit, listing: Listing) -> str:
    reason = listing.blankless.get(unit.id)
    if not reason or unit.recipe.options.pattern == ByHand.name:
        return ""
    return f"{reason} Click what to hide."


def _strip(unit: ListedUnit, picks: Picks, *, cuts_words: bool) -> list[Values]:
    """The sentence as words to click, and what lies between them."""
    if pattern_of(unit.recipe.options).upkeep is Upkeep.MARKED or unit.recipe.is_stanza:
        return []
    try:
        sentence = picks.sentence(unit)
    except ClozeError:  # it is among the skipped, with the reason
        return []
    if cuts_words:
        return list(_cuts(sentence))
    known = picks.listing.known
    marked = marked_words(sentence, known) if known else []
    return list(_words(sentence, list(picks.lone_blanks(unit)), marked))


def _words(
    sentence: Sentence, blanks: Sequence[Span], marked: Sequence[MarkedWord]
) -> Iterator[Values]:
    edges = [0, *(edge for span in sentence.spans for edge in span), len(sentence.visible)]
    for index, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            word = next((w for w in marked if any(a < end and start < b for a, b in w.parts)), None)
            yield {
                "text": sentence.markup.read(start, end),
                "span": (start, end) if index % 2 else None,
                "hidden": any(first < end and start < last for first, last in blanks),
                "headword": word and word.headword,
                "known": word and word.is_known,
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


def _faces(text: str) -> list[tuple[str, str]]:
    """Each card's front and back. Anki's renderer needs the note type, which may be unmade."""
    clozes = find_clozes(text)
    numbers = sorted({number for cloze in clozes for number in cloze.numbers})
    return [
        (_face(text, clozes, n, hide=True), _face(text, clozes, n, hide=False)) for n in numbers
    ]


def _cues(fields: Mapping[str, str]) -> dict[str, str]:
    """What stands around the cloze text, by the class that the preview styles it with."""
    names = {"title": TITLE, "prompt": PROMPT, "context": CONTEXT, "extra": BACK_EXTRA}
    shown = {part: fields.get(name, "") for part, name in names.items()}
    shown["extra"] = fields.get(AUDIO, "") + shown["extra"]
    shown["typeIn"] = fields.get(TYPE_IN, "")
    return {part: SOUND.sub("♪ ", html) for part, html in shown.items() if html}


def _face(text: str, clozes: list[Cloze], number: int, *, hide: bool) -> str:
    edits = []
    hidden_until = 0
    for cloze in clozes:
        if cloze.start < hidden_until:
            continue
        is_asked = number in cloze.numbers
        if is_asked and hide:
            hint = text[cloze.answer_end + len("::") : cloze.end - len("}}")] or "..."
            edits.append((cloze.start, cloze.end, f"{_OPEN}[{hint}]{_CLOSE}"))
            hidden_until = cloze.end
        else:
            edits.append((cloze.start, cloze.answer_start, _OPEN if is_asked else ""))
            edits.append((cloze.answer_end, cloze.end, _CLOSE if is_asked else ""))
    return _MATHJAX.sub(_without_highlight, splice(text, edits))


def _without_highlight(formula: re.Match[str]) -> str:
    """MathJax does not read across tags."""
    return formula[0].replace(_OPEN, "").replace(_CLOSE, "") if _OPEN in formula[0] else formula[0]
