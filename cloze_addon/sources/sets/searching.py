"""Two things that a search in the Browser can find only with our help."""

import re

from anki.collection import Collection
from anki.errors import SearchError

from ...core.wanted import CLOZE
from ...store.notetypes import our_note_types

SET_KEY = "cloze-set:"
# One term, once Anki has spelled the search in its standard form.
_TERM = re.compile(r'"(?:\\.|[^"\\])*"|(?:\\.|[^\s"()\\-])(?:\\.|[^\s"()\\])*')
_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')
_WIDE_SPACE, _STAND_IN = "\u3000", " \uf5fe"
_ESCAPED = re.compile(r"\\(.)")


def search_for_set(name: str) -> str:
    return '"' + SET_KEY + re.sub(r'["\\*]', r"\\\g<0>", name) + '"'


def widened(col: Collection, search: str) -> str:
    """`search` with cloze-set:NAME spelled out, and with phrases matched across our blanks."""
    try:
        # Anki's standard form would drop the quotes around a name with a wide space.
        standard = col.build_search_string(_QUOTED.sub(_guard_wide_spaces, search))
    except SearchError:  # Anki will say what is wrong with it
        return search
    ours = " OR ".join(f"mid:{each.id}" for each in our_note_types(col) if each.kind == CLOZE)

    def widen(term: re.Match[str]) -> str:
        text = term[0][1:-1] if term[0].startswith('"') else term[0]
        text = text.replace(_STAND_IN, _WIDE_SPACE)
        if text.casefold().startswith(SET_KEY):
            return f"nid:{','.join(map(str, _notes_of_sets(col, text[len(SET_KEY) :]))) or 0}"
        # In a script without spaces, a phrase is a single term.
        is_phrase = " " in text or not text.isascii()
        if ours and is_phrase and ":" not in _ESCAPED.sub("", text):
            return f'({term[0]} OR (({ours}) "sc:{text}"))'
        return term[0]

    wider = _TERM.sub(widen, standard)
    return search if wider == standard else wider.replace(_STAND_IN, _WIDE_SPACE)


def _notes_of_sets(col: Collection, name: str) -> list[int]:
    """`name` may have Anki's * and escapes."""
    from .listing import card_sets  # most of the add-on, which other searches do without

    pieces = re.findall(r"\\.|.", name)
    pattern = "".join(".*" if piece == "*" else re.escape(piece[-1]) for piece in pieces)
    named = (each for each in card_sets(col) if re.fullmatch(pattern, each.name, re.IGNORECASE))
    return [note_id for each in named for note_id in each.note_ids]


def _guard_wide_spaces(quoted: re.Match[str]) -> str:
    return quoted[0].replace(_WIDE_SPACE, _STAND_IN)
