"""Finds the words that the target pattern hides."""

import re
import unicodedata
from itertools import groupby

from ...language.unspaced import has_unspaced, is_japanese
from ..errors import TargetNotFoundError
from ..text.markup import BLOCK_EDGE, Span
from ..text.words import keep_atoms_whole, trim
from .sentence import Sentence

_BOLD_TAGS = frozenset({"b", "strong"})
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(bold|[6-9]00)", re.IGNORECASE)
_HIRAGANA = re.compile("[\u3041-\u309f]")
_SCRIPT_RUN = re.compile("[\u3041-\u309f]+|[\u30a1-\u30ff]+|[!-~]+|[^\u3041-\u30ff!-~]+")


def target_blanks(sentence: Sentence, target: str) -> tuple[Span, ...]:
    """Every occurrence of `target`, which is plain text, or else of the bold words."""
    target = target.strip()
    if target:
        blanks = find_phrase(sentence, target)
    else:
        bold = bold_spans(sentence)
        repeats = [s for span in bold for s in find_phrase(sentence, sentence.markup.read(*span))]
        blanks = keep_atoms_whole(bold, repeats)
    if not blanks:
        raise TargetNotFoundError(target)
    return tuple(blanks)


def find_phrase(sentence: Sentence, phrase: str) -> list[Span]:
    """Where `phrase` stands as whole words, whatever its case."""
    wanted = comparable(phrase[slice(*trim(phrase, 0, len(phrase)) or (0, 0))])
    starts, ends = _word_edges(sentence)
    found: list[Span] = []
    for start in starts:
        if not wanted or (found and start < found[-1][1]):
            continue
        for end in (end for end in ends if end > start):
            text = comparable(sentence.markup.read(start, end))
            if not wanted.startswith(text) or BLOCK_EDGE in sentence.visible[start:end]:
                break
            if text == wanted:
                found.append((start, end))
    return found


def comparable(text: str) -> str:
    """The text without differences of case, spacing, width or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _word_edges(sentence: Sentence) -> tuple[list[int], list[int]]:
    starts, ends = ({*edges} for edges in zip(*sentence.spans, strict=True))
    text = sentence.visible
    if is_japanese(text):
        # Japanese is cut into phrases. In one, words mostly meet where the script changes, and
        # particles follow in hiragana.
        for start, end in sentence.spans:
            runs = [run.span() for run in _SCRIPT_RUN.finditer(text, start, end)]
            starts.update(first for first, _ in runs)
            ends.update(last for _, last in runs)
            if runs and _HIRAGANA.match(text, runs[-1][0]):
                ends.update(range(max(runs[-1][0], start + 2), end))
    inside = {at for start, end in sentence.markup.atoms for at in range(start + 1, end)}
    return sorted(starts - inside), sorted(ends - inside)


def bold_spans(sentence: Sentence) -> list[Span]:
    markup, text = sentence.markup, sentence.visible

    def is_bold(offset: int) -> bool:
        return text[offset] != BLOCK_EDGE and any(
            tag.name in _BOLD_TAGS or _BOLD_STYLE.search(dict(tag.attributes).get("style", ""))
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
    cut_atoms = [a for a in markup.atoms if any(a[0] < e and s < a[1] for s, e in spans)]
    return keep_atoms_whole(spans, [*spans, *cut_atoms])
