"""Finds the words that the target pattern hides."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from ...language import UNKNOWN, Language, likely
from ...language.finding import find_headword, without_overlaps
from ...language.finding_unspaced import Occurrence
from ...language.headwords import entries
from ...language.unspaced import has_unspaced
from ..errors import TargetNotFoundError
from ..text.clozes import find_clozes, reveal, splice
from ..text.markup import BLOCK_EDGE, Span, parse
from ..text.notation import fold
from ..text.words import keep_atoms_whole, trim
from .chunks import Chunk
from .sentence import Sentence

_BOLD_TAGS = frozenset({"b", "strong"})
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(bold|[6-9]00)", re.IGNORECASE)

_BOLD_OR_HIGHLIGHT = re.compile(
    rf"{_BOLD_STYLE.pattern}|background(?:-color)?\s*:"
    r"(?!\s*(?:white|transparent|rgb\(255, 255, 255))",
    re.IGNORECASE,
)
_EDGE = "\uf5ff"


def target_chunks(sentence: Sentence, target: str, language: Language) -> list[Chunk]:
    """A chunk for each headword in `target`, which is plain text; failing those, each bold word.

    A chunk holds every occurrence, since one would give another away.
    """
    target = target.replace("\u200b", "").strip()
    for each in _languages(sentence, target, language):
        if cards := _headwords(sentence, target, each):
            break
    else:
        cards = _bold_words(sentence, next(_languages(sentence, "", language)))
    if not cards:
        raise TargetNotFoundError(target)
    kept = set(without_overlaps(occurrence for card in cards for occurrence in card))
    chunks = []
    for card in cards:
        if parts := sorted(span for occurrence in kept.intersection(card) for span in occurrence):
            chunks.append(Chunk(tuple(parts)))
        kept.difference_update(card)
    return sorted(chunks)


def headword_for_back(sentence: Sentence, chunks: Sequence[Chunk], target: str) -> str:
    """The headwords in `target` that the blanks do not already spell."""
    hidden = {comparable(sentence.markup.read(*part)) for chunk in chunks for part in chunk.parts}
    if comparable(_trimmed(target)) in hidden:
        return ""
    headwords = entries(target, UNKNOWN.traits)
    return ", ".join(word for word in headwords if comparable(_trimmed(word)) not in hidden)


def _languages(sentence: Sentence, target: str, language: Language) -> Iterator[Language]:
    """The languages to try in turn, since a short sentence is easily taken for another."""
    if language.code:
        yield language
    yield from (other for other in likely([sentence.visible, target]) if other != language)
    if not language.code:
        yield language


def _headwords(sentence: Sentence, target: str, language: Language) -> list[list[Occurrence]]:
    # A phrase may have a comma of its own.
    is_one = "\n" not in target and find_phrase(sentence, target)
    cards = []
    for entry in [target] if is_one else entries(target, language.traits):
        as_written: list[Occurrence] = [(span,) for span in find_phrase(sentence, entry)]
        in_any_form = [] if is_one and "," in target else _forms(sentence, entry, language)
        if found := as_written + in_any_form or _by_reading(sentence, entry, language):
            cards.append(found)
    return cards


def _forms(sentence: Sentence, headword: str, language: Language) -> list[Occurrence]:
    text = sentence.visible
    return [
        with_whole_atoms(sentence, occurrence)
        for occurrence in find_headword(language, headword, text, sentence.spans)
        if not any(BLOCK_EDGE in text[start:end] for start, end in occurrence)
    ]


def _by_reading(sentence: Sentence, headword: str, language: Language) -> list[Occurrence]:
    """Find a headword in kana by the readings that the sentence gives its kanji."""
    markup = sentence.markup
    bases = [(markup.readings.get(a), markup.text[a:b]) for a, b in sorted(markup.atoms)]
    for first in range(len(bases)):
        spelling = headword
        for reading, base in bases[first:]:
            if not reading or reading not in spelling or not has_unspaced(reading):
                break
            spelling = spelling.replace(reading, base, 1)
            if found := _forms(sentence, spelling, language):
                return found
    return []


def _bold_words(sentence: Sentence, language: Language) -> list[list[Occurrence]]:
    bold = bold_spans(sentence)
    words = {span: sentence.markup.read(*span) for span in bold}
    cards: dict[str, list[Occurrence]] = {}
    for verb, particle in pairwise(bold):
        if verb in words and language.is_split_verb(words[verb], words[particle]):
            cards.setdefault(words.pop(verb) + words.pop(particle), []).append((verb, particle))
    for span, word in words.items():
        repeats = [span, *find_phrase(sentence, word)]
        if has_unspaced(word):
            repeats += (part for parts in _forms(sentence, word, language) for part in parts)
        same = (
            each for each in repeats if comparable(sentence.markup.read(*each)) == comparable(word)
        )
        cards.setdefault(comparable(word), []).extend((each,) for each in same)
    return list(cards.values())


def find_phrase(sentence: Sentence, phrase: str) -> list[Span]:
    """Where `phrase` stands as whole words, whatever its case."""
    wanted = comparable(_trimmed(phrase)).strip("_")
    starts, ends = zip(*sentence.spans, strict=True)
    found: list[Span] = []
    for start in starts:
        if not wanted or (found and start < found[-1][1]):
            continue
        for end in (end for end in ends if end > start):
            # Plain text marks stress with underscores: _really_.
            text = comparable(sentence.markup.read(start, end)).strip("_")
            if not wanted.startswith(text) or BLOCK_EDGE in sentence.visible[start:end]:
                break
            if text == wanted:
                found.append((start, end))
    return found


def comparable(text: str) -> str:
    """The text without differences of case, spacing, width or kind of apostrophe."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(folded.replace("’", "'").replace("\u200b", " ").split())


def _trimmed(phrase: str) -> str:
    return phrase[slice(*trim(phrase, 0, len(phrase)) or (0, 0))]


def with_whole_atoms(sentence: Sentence, spans: Iterable[Span]) -> tuple[Span, ...]:
    """Widen spans, so that none cuts the word under a reading."""
    spans = list(spans)
    cut = [a for a in sentence.markup.atoms if any(a[0] < e and s < a[1] for s, e in spans)]
    return tuple(keep_atoms_whole(spans, cut))


def cloze_spans(sentence: Sentence) -> list[Span]:
    """Where the clozes are that the sentence was written with."""
    if "{{c" not in sentence.text:
        return []
    pieces = pieces_around_clozes(sentence.text, html=sentence.html)
    edges = list(accumulate(map(len, pieces)))
    spans = (trim(sentence.visible, a, b) for a, b in zip(edges[::2], edges[1::2], strict=False))
    return list(filter(None, spans)) if "".join(pieces) == sentence.visible else []


def pieces_around_clozes(text: str, *, html: bool) -> list[str]:
    """The visible text, cut at the edges of its clozes. Every second piece is an answer."""
    markers = (
        (*marker, _EDGE)
        for cloze in find_clozes(text)
        if cloze.depth == 1
        for marker in ((cloze.start, cloze.answer_start), (cloze.answer_end, cloze.end))
    )
    return fold(parse(reveal(splice(text, markers)), html=html)).text.split(_EDGE)


def bold_spans(sentence: Sentence, *, with_highlights: bool = False) -> list[Span]:
    markup, text = sentence.markup, sentence.visible
    if not markup.open_tags:
        return []
    names = _BOLD_TAGS | {"mark"} if with_highlights else _BOLD_TAGS
    style = _BOLD_OR_HIGHLIGHT if with_highlights else _BOLD_STYLE

    def is_bold(offset: int) -> bool:
        return text[offset] != BLOCK_EDGE and any(
            tag.name in names or style.search(dict(tag.attributes).get("style", ""))
            for tag in markup.tags_before(markup.starts[offset])
        )

    spans = []
    for bold, run in groupby(range(len(text)), is_bold):
        offsets = list(run)
        start, end = offsets[0], offsets[-1] + 1
        touched = [word for word in sentence.spans if word[0] < end and start < word[1]]
        if bold and touched:
            first, last = touched[0][0], touched[-1][1]
            # Without spaces, the bold says better than a splitter where the word is.
            exact = has_unspaced(text[start:end])
            spans.append((max(first, start), min(last, end)) if exact else (first, last))
    return list(with_whole_atoms(sentence, keep_atoms_whole(spans, spans)))


def shows_word(front: str, word: str) -> bool:
    """Both are `comparable`."""
    return word in front and (
        has_unspaced(word) or re.search(rf"(?<!\w){re.escape(word)}(?!\w)", front) is not None
    )
