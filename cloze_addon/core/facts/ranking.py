"""Ranks the spans of a sentence by how likely a student is to ask for them.

A linear model adds up the weights of a span's features. tools/facts/train.py learns them from
English questions. Other languages use a model of only the features that start with *.
"""

import gzip
import json
import math
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ...language.phrase_model import SCALE
from ...language.phrases import Analysis
from ...language.traits import DATA_FOLDER
from .things import CONTENT, FIGURE, NAME, NOMINALS, NUMBERS, WORDS, YEAR, Things

MODELS = DATA_FOLDER / "facts"
_LONGEST = 6  # words, or one whole thing
_VERBS = frozenset({"VERB", "INFINITIVE"})
_OPENERS = CONTENT - {"ADV"}
_GROUP = NOMINALS | {"ADJ"}


class Candidate(NamedTuple):
    # The chance that it is what somebody asked for.
    chance: float
    start: int
    stop: int


class Spans:
    """The runs of words that could be a blank, and their features."""

    def __init__(self, things: Things, analysis: Analysis) -> None:
        self._things = things
        self._analysis = analysis
        self._count = len(things.kinds)
        self._bands = [token.band // 2 for token in analysis.tokens]
        self._figures = min(2, sum(k in (YEAR, FIGURE) for k in things.kinds) // 2)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        kinds, marks, continues = self._things.kinds, self._things.marks, self._things.continues
        for start in range(self._count):
            if continues[start] or kinds[start] not in _OPENERS:
                continue
            stop, is_first = start + 1, True
            while stop <= self._count and (is_first or stop - start <= _LONGEST):
                last = kinds[stop - 1]
                if not continues[stop]:
                    if last in _GROUP or (is_first and last in CONTENT):
                        if not self._things.is_possessive(stop - 1):
                            yield start, stop
                    elif not self._can_be_inside(start, stop - 1):
                        break
                    if marks[stop] or (is_first and self._acts(start)):
                        break
                    is_first = False
                stop += 1

    def _acts(self, at: int) -> bool:
        """True for a verb, whose object is a thing of its own: "by inhibiting an enzyme"."""
        kind, word = self._things.kinds[at], self._things.lower[at]
        return kind in _VERBS or (word.endswith("ing") and self._word(at - 1) in ("by", "for"))

    def _can_be_inside(self, start: int, at: int) -> bool:
        """True for the "of" of "burden of proof". The "by" of "1777 by Lavoisier" parts facts."""
        kinds, word = self._things.kinds, self._things.lower[at]
        if kinds[at] == "CCONJ":
            return at + 1 < self._count and kinds[at + 1] == kinds[at - 1]
        is_link = word in WORDS["name_links"] and kinds[start] not in NUMBERS
        is_link &= kinds[start:at] != ["ADJ"]  # "typical of"
        return is_link or kinds[at] in ("PART", "PARTICIPLE")

    def at_start(self, at: int) -> list[str]:
        kind, before, far = self._things.kinds[at], self._left(at), self._left(at - 1)
        word, earlier = self._word(at - 1), self._word(at - 2)
        return [
            f"*start {kind}",
            f"*before {before} {kind}",
            f"*before2 {far} {before} {kind in NUMBERS}",
            f"*cuts-left {before in _GROUP} {kind}",
            f"*place {5 * at // self._count} {at < 2} {kind in NUMBERS} {kind == NAME}",
            f"*first-band {self._bands[at]} {kind}",
            f"*opens {round(self._analysis.edge('start', at))}",
            f"first {self._word(at)}",
            f"before {word}",
            f"before {word} {kind}",
            f"before2 {earlier} {word}",
            f"far {earlier}",
            f"farther {self._word(at - 3)}",
        ]

    def at_stop(self, at: int) -> list[str]:
        kind, after, far = self._things.kinds[at - 1], self._right(at), self._right(at + 1)
        return [
            f"*end {kind}",
            f"*after {kind} {after}",
            f"*after2 {after} {far} {kind in NUMBERS}",
            f"*cuts-right {after in _GROUP} {kind}",
            f"*last-band {self._bands[at - 1]} {kind}",
            f"*closes {round(self._analysis.edge('stop', at))}",
            f"last {self._word(at - 1)}",
            f"ending {self._word(at - 1)[-3:]}",
            f"after {self._word(at)}",
            f"after {self._word(at)} {kind}",
        ]

    def inside(self, start: int, stop: int) -> list[str]:
        things = self._things
        kinds, size = things.kinds[start:stop], min(stop - start, 5)
        run = " ".join([kind for kind, _ in groupby(kinds)])
        # Adjectives stand on either side of their noun, by language.
        makeup = " ".join(sorted(set(kinds)))
        before, after = self._left(start), self._right(stop)
        is_whole = before not in _GROUP and after not in _GROUP
        return [
            f"*makeup {makeup} {size}",
            f"*whole {is_whole} {makeup}",
            f"*between {before} {after} {kinds[-1] in NUMBERS}",
            f"*rarest {min(self._bands[start:stop])} {size} {NAME in kinds}",
            f"*among {self._count // 8} {self._figures} {kinds[0] in NUMBERS} {NAME in kinds}",
            f"run {run}",
            f"run {before} {run} {after}",
            f"middle {self._word(start + 1) if size > 2 else ''} {size}",
        ]

    def _left(self, at: int) -> str:
        return "" if at < 0 else _mark(self._things.marks[at]) or self._things.kinds[at - 1]

    def _right(self, at: int) -> str:
        return "" if at > self._count else _mark(self._things.marks[at]) or self._things.kinds[at]

    def _word(self, at: int) -> str:
        if not 0 <= at < self._count:
            return ""
        kind = self._things.kinds[at]
        return kind if kind in (YEAR, FIGURE) else self._things.lower[at]


def ranked(things: Things, analysis: Analysis) -> list[Candidate]:
    """The likeliest first."""
    spans, weights = Spans(things, analysis), _weights(analysis.language.code)

    def weigh(features: list[str]) -> int:
        return sum(filter(None, map(weights.get, features)))

    opening = cache(lambda at: weigh(spans.at_start(at)))
    closing = cache(lambda at: weigh(spans.at_stop(at)))
    scores = ((opening(a) + closing(b) + weigh(spans.inside(a, b)), a, b) for a, b in spans)
    return [
        Candidate(1 / (1 + math.exp(-score / SCALE)), start, stop)
        for score, start, stop in sorted(scores, reverse=True)
    ]


def _mark(mark: str) -> str:
    return _MARKS.get(mark, mark)


_MARKS = {
    **dict(zip("，、。；：（）", ",,.;:()", strict=True)),
    **dict.fromkeys("“”„«»「」《》'‘’", '"'),
}


@cache
def _weights(code: str) -> dict[str, int]:
    path = MODELS / f"{code}.json.gz"
    weights: dict[str, int] = json.loads(
        gzip.decompress((path if path.is_file() else MODELS / "any.json.gz").read_bytes())
    )
    return weights
