"""What a text looks like at a glance."""

import re
from dataclasses import replace
from itertools import pairwise

from ...core.cloze.marked import render_marked
from ...core.cloze.units import split_units
from ...core.errors import ClozeError
from ...core.options import Options, Split
from ...core.patterns.pattern import Upkeep
from ...core.patterns.table import pattern_of
from ...core.reciting.labels import find_labels
from ...core.text.notation import plain_text
from ...language.unspaced import has_unspaced

ENOUGH_TO_TELL = 3000
# The ladder of twelve words has 33 cards, and that of thirteen 52.
_MODEST_WORDS = 12
_LETTERS_PER_UNSPACED_WORD = 1.5
_FEWEST_VERSES = 3
_LONGEST_VERSE = 200  # letters
_VERSE_NUMBER = re.compile(r"[⁰¹²³⁴-⁹]+ ?[^\W\d]{2}|^(?:\d+:)?\d{1,3}[a-z]? [A-Z]")
_CLOSED = re.compile(r"[.!?…][\"'”’»)]*\Z")
_HALF = re.compile(r"\w+")


def has_a_modest_ladder(text: str, *, html: bool) -> bool:
    """Whether it is one short sentence."""
    start, options = text[:ENOUGH_TO_TELL], Options(html=html)
    if any(
        split_units(start, replace(options, split=way))[1:] for way in (Split.AUTO, Split.SENTENCES)
    ):
        return False
    plain = plain_text(start) if html else start
    if has_unspaced(plain):
        return sum(map(str.isalnum, plain)) <= _MODEST_WORDS * _LETTERS_PER_UNSPACED_WORD
    return len(plain.split()) <= _MODEST_WORDS


def has_marks(text: str, *, html: bool) -> bool:
    try:
        return bool(render_marked(text[:ENOUGH_TO_TELL], Options(html=html)).numbers)
    except ClozeError:  # marks that are nested, or too many
        return True


def is_verse(text: str, *, html: bool) -> bool:
    """True for a poem, a psalm or a scene, and false for a list of sentences and wrapped prose."""
    units = split_units(text[:ENOUGH_TO_TELL], Options(html=html, split=Split.LINES))
    lines = [plain_text(unit.text) if html else unit.text for unit in units]
    if len(lines) < _FEWEST_VERSES:
        return len(_VERSE_NUMBER.findall(" ".join(lines))) >= _FEWEST_VERSES
    speakers = [each.speaker for each in find_labels(lines) if each.speaker]
    if 1 < len(set(speakers)) < len(speakers):
        return True
    if 2 * sum(bool(_VERSE_NUMBER.match(line)) for line in lines) > len(lines):
        return True
    if has_unspaced(lines[-1]):
        lengths = {len(half) for line in lines[-_FEWEST_VERSES:] for half in _HALF.findall(line)}
        return lengths in ({4}, {5}, {7})
    running_on = [b for a, b in pairwise(lines) if not _CLOSED.search(a)]
    pauses = sum(line.endswith((",", ";", ":", "—")) for line in lines)
    capitals = sum(line.lstrip("\"'“‘«(").capitalize()[:1] in line[:2] for line in running_on)
    is_cut_by_author = 4 * pauses >= len(lines) or 5 * capitals >= 4 * len(running_on)
    is_punctuated = pauses or len(running_on) < len(lines) - 1
    is_short = max(map(len, lines)) <= _LONGEST_VERSE
    return bool(
        3 * len(running_on) >= len(lines) and is_cut_by_author and is_punctuated and is_short
    )


def split_for(text: str, options: Options) -> Split:
    """By sentence, for prose. Verse and marked text keep their lines."""
    if options.passage or pattern_of(options).upkeep is Upkeep.MARKED:
        return Split.AUTO
    # A book starts with its title and contents.
    start = max(0, (len(text) - ENOUGH_TO_TELL) // 2)
    middle = text[start : start + ENOUGH_TO_TELL]
    by_sentence = replace(options, split=Split.SENTENCES)
    sentences = {unit.text for unit in split_units(middle, by_sentence)}
    lines = [unit.text for unit in split_units(middle, replace(options, split=Split.LINES))]
    others = [line for line in lines if line not in sentences]
    # A list has the odd line with two sentences, and a list of phrases has no sentence end.
    is_no_list = 2 * sum(map(len, others)) > sum(map(len, lines))
    is_prose = is_no_list and any(split_units(line, by_sentence)[1:] for line in others)
    return Split.SENTENCES if is_prose else Split.AUTO
