"""Finds the studied cards that a change would leave with another answer. Pure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from anki.cards import CardId

from ..core.cloze.answers import answers_by_number
from ..core.cloze.changes import Rewording, changes
from ..core.text.clozes import reveal
from ..core.text.notation import plain_text
from ..core.wanted import WantedNote
from ..store.notetypes import KINDS
from ..store.stored import GeneratedNote, StoredCard
from .plan import ChangedAnswer, Match

# By unit and change, so that a word which many cards hide is asked about once.
Changed = dict[tuple[str, Rewording], ChangedAnswer]

_READING = re.compile(r'<rt(?: data-reading="([^"]*)")?>([^<]*)</rt>')


def changed_answers(
    match: Match, written: Mapping[str, str], cards: Sequence[StoredCard]
) -> Changed:
    """`written` are the fields that the match would change."""
    wanted, stored, _ = match
    assert wanted
    assert stored
    kind = KINDS[wanted.kind]
    if wanted.kind != stored.note_type.kind or kind.answer not in written:
        return {}
    found: Changed = {}
    for card, old, new in _answers(match, written[kind.answer], cards):
        for change in _changes(old, new, wanted, stored):
            row = ChangedAnswer(old, new, [stored], [card], change.is_other_fact)
            gather(found, {(wanted.unit, change): row})
    return found


def gather(rows: Changed, more: Changed) -> None:
    """Of a row's answers, the shortest shows the change best."""
    for key, row in more.items():
        if first := rows.get(key):
            shown = min(first, row, key=lambda each: len(each.old))
            notes = list(dict.fromkeys([*first.notes, *row.notes]))
            cards, is_applied = [*first.cards, *row.cards], first.is_applied or row.is_applied
            rows[key] = replace(shown, notes=notes, cards=cards, is_applied=is_applied)
        else:
            rows[key] = row


def _answers(
    match: Match, html: str, cards: Sequence[StoredCard]
) -> Iterator[tuple[CardId, str, str]]:
    """Each studied card that goes on, with its answer before and after."""
    wanted, stored, numbers = match
    assert wanted
    assert stored
    studied = [card for card in cards if card.is_studied]
    if not studied:
        return
    old_html, html = _flattened(stored.fields[KINDS[wanted.kind].answer]), _flattened(html)
    if numbers is None:
        yield from ((card.id, plain_text(old_html), plain_text(html)) for card in studied)
        return
    old, new = answers_by_number(old_html), answers_by_number(html)
    for card in studied:
        if card.number not in old or numbers.get(card.number) not in new:
            continue
        if wanted.mode is stored.mode:
            yield card.id, old[card.number], new[numbers[card.number]]
        else:  # that its card now hides more or less is what was asked for
            yield card.id, " … ".join(old.values()), " … ".join(new.values())


def _changes(old: str, new: str, wanted: WantedNote, stored: GeneratedNote) -> Sequence[Rewording]:
    name = KINDS[wanted.kind].answer
    if old == new or _shown(stored.fields[name]) == _shown(wanted.fields[name]):
        return ()
    sentence = _shown(wanted.fields[name])
    return list(changes(old, new, sentence=sentence, language=wanted.recipe.language))


def _flattened(html: str) -> str:
    """With exponents and readings as text: 10^3 is not 103, nor 今日‹きょう› 今日‹こんにち›."""
    return _READING.sub(r"‹\1\2›", html).replace("<sup>", "^").replace("<sub>", "_")


def _shown(html: str) -> str:
    return _plain(_flattened(reveal(html)))


_plain = lru_cache(maxsize=16)(plain_text)
