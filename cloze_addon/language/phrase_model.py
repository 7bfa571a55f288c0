"""Two small linear models for each language: a word-class tagger and a scorer of spans.

Each adds up the weights of its features. tools/phrases/train.py learns the weights, from the
features that are defined here; after a change to those, train again.
"""

import gzip
import json
import math
import re
import struct
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from .language import Language
from .simplified_forms import TO_SIMPLIFIED

DATA = Path(__file__).parent / "data" / "phrases"
ANY_LANGUAGE = "any"
# Weights are stored as whole numbers, this many to one.
SCALE = 20

# Universal Dependencies' classes, and four finer ones with the class they belong to.
FINER_TAGS = {"INFINITIVE": "VERB", "PARTICIPLE": "VERB", "SUBJECT": "PRON", "PARTICLE": "PART"}
TAGS = (
    *("NOUN", "PROPN", "NUM", "VERB", "ADJ", "ADV", "AUX", "ADP", "DET", "PRON"),
    *("CCONJ", "SCONJ", "PART", "INTJ", "X", *FINER_TAGS),
)
_PROPN, _NUM = TAGS.index("PROPN"), TAGS.index("NUM")
# Only the differences between a feature's weights count, so they are stored from 0 to 255.
_SCORES = struct.Struct(f"<{len(TAGS)}H")
_ODDS_BEHIND_BY = [math.exp(-lead / SCALE) for lead in range(40 * 256)]

_KANA_ENDING = re.compile("(.*[^\u3041-\u309f])([\u3041-\u309f]+)")
_SHAPES = (
    (re.compile(r"\d+"), "9"),
    (re.compile("[\u3041-\u309f]+"), "あ"),
    (re.compile("[\u30a1-\u30ff]+"), "ア"),
    (re.compile("[\u3400-\u9fff々]+"), "字"),
    (re.compile("[^\\W\\dあア字]{2,}"), lambda letters: letters[0][0] + letters[0][-1]),
    (re.compile("[^\\W\\dあア字]"), lambda letter: "A" if letter[0].isupper() else "a"),
)


class Token(NamedTuple):
    """What the models see of a word. The `affix` is the l' of l'homme, or the を of 本を."""

    form: str
    core: str
    affix: str
    lemmas: tuple[str, ...]
    shape: str
    band: int  # of frequency, in halves of the Zipf scale


_EDGE = Token("", "", "", ("",), "", 0)


@lru_cache(maxsize=20_000)
def token_of(language: Language, word: str) -> Token:
    word = word.replace("’", "'")
    if language.code == "zh":
        word = word.translate(TO_SIMPLIFIED)
    core, affix = word, ""
    if (bare := language.without_elision(word)) != word:
        core, affix = bare, word.removesuffix(bare).lower()
    elif inflected := _KANA_ENDING.fullmatch(word):
        core, affix = inflected.groups()
    shape = core
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    # With no list to look in, short words are the common ones.
    zipf = language.zipf(core) if language.commonest(1) else max(7.5 - 0.6 * len(core), 3)
    return Token(word.lower(), core.lower(), affix, language.lemmas(word), shape[:5], int(2 * zipf))


def marks_between(text: str, word_spans: Sequence[tuple[int, int]]) -> list[str]:
    """The punctuation before each word, and after the last."""
    edges = [0, *(edge for span in word_spans for edge in span), len(text)]
    marks = [
        text[start:end].strip(" \xa0\u202f\u3000\u200b")[:1]
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    return ["^", *marks[1:-1], "."]


def word_features(
    tokens: Sequence[Token], marks: Sequence[str], hints: Mapping[str, str]
) -> list[list[str]]:
    """`hints` are the classes that a dictionary gives to words."""
    padded = [_EDGE, *tokens, _EDGE, _EDGE]
    hinted = [hints.get(token.core) or hints.get(token.lemmas[0], "") for token in padded]
    features = []
    for at, (form, core, affix, (lemma, *_), shape, band) in enumerate(tokens):
        before, after = padded[at], padded[at + 2]
        inflection = "=" if lemma.lower() == core else core[-2:]
        features.append(
            [
                f"word {form}",
                f"lemma {lemma}",
                f"affix {affix}",
                f"affix-end {affix[-2:]}",
                f"affix-start {affix[:1]}",
                f"start {core[:1]}",
                f"start2 {core[:2]}",
                f"end {core[-1:]}",
                f"end2 {core[-2:]}",
                f"end3 {core[-3:]}",
                f"end4 {core[-4:]}",
                f"lemma-end {lemma[-3:]}",
                f"inflection {inflection} {lemma[-2:]}",
                f"hint {hinted[at + 1]}",
                f"hint-shape {hinted[at + 1]} {shape} {inflection}",
                f"hint-after {hinted[at + 2]}",
                f"word-before {before.form}",
                f"word-after {after.form}",
                f"word-after2 {padded[at + 3].form}",
                f"end-before {before.form[-2:]}",
                f"end-after {after.form[-2:]}",
                f"lemma-after {after.lemmas[0][-2:]}",
                f"word-mark {form} {bool(marks[at + 1])}",
                f"*shape {shape} {bool(marks[at])}",
                f"*lemma-shape {shape} {lemma[:1].isupper()} {inflection == '='}",
                f"*band {band} {shape}",
                f"*length {min(len(core), 9)} {band // 2}",
                f"*shapes {before.shape} {shape} {after.shape}",
                f"*after {after.band} {after.shape}",
                f"*marks {marks[at]} {marks[at + 1]}",
            ]
        )
    return features


def history_features(token: Token, second_last: str, last: str) -> list[str]:
    return [f"*tag {last}", f"*tags {second_last} {last}", f"tag-word {last} {token.form}"]


class SpanFeatures:
    """Features of the runs of words in one sentence. Those of an edge serve many runs."""

    def __init__(self, tokens: Sequence[Token], marks: Sequence[str], tags: Sequence[str]) -> None:
        self._tags = tags
        self._marks = marks
        self._keys = [token.affix[-3:] or token.form for token in tokens]

    def edge(self, side: str, at: int) -> list[str]:
        """For a run that starts or stops before word `at`."""
        (left, left_key), (right, right_key) = self._left(at), self._right(at)
        far_left = "" if self._marks[at] else self._left(at - 1)[0]
        far_right = "" if self._marks[at] else self._right(at + 1)[0]
        if self._marks[at]:
            if side == "start":
                right, right_key = self._tags[at], self._keys[at]
            else:
                left, left_key = self._tags[at - 1], self._keys[at - 1]
        return [
            f"*{side} {left} {right}",
            f"*{side}-left {far_left} {left} {right}",
            f"*{side}-right {left} {right} {far_right}",
            f"{side}-word-left {left_key}",
            f"{side}-word-right {right_key}",
            f"{side}-word-tag {left_key} {right}",
            f"{side}-tag-word {left} {right_key}",
        ]

    def inside(self, start: int, stop: int) -> list[str]:
        tags, keys = self._tags[start:stop], self._keys[start:stop]
        run, size = " ".join(tags), min(stop - start, 5)
        before, after = self._left(start)[0], self._right(stop)[0]
        return [
            f"*size {size}",
            f"*run {run}",
            f"*run-before {before} {run}",
            f"*run-after {run} {after}",
            f"*ends {tags[0]} {tags[-1]} {size}",
            f"*ends-after {tags[0]} {tags[-1]} {after}",
            f"*ends-before {before} {tags[0]} {tags[-1]}",
            f"*opening {tags[0]} {tags[1]} {size == 2}",
            f"*closing {tags[-2]} {tags[-1]} {after} {size == 2}",
            f"first-word {keys[0]} {tags[-1]} {size}",
            f"first-pair {keys[0]} {tags[1]}",
            f"last-pair {keys[-2]} {tags[-1]} {after}",
            *(f"*pair {tags[at - 1]} {tags[at]}" for at in range(1, len(tags))),
            *(f"middle {key}" for key in keys[1:-1]),
        ]

    def _left(self, at: int) -> tuple[str, str]:
        mark = self._marks[at]
        return ("|", mark) if mark else (self._tags[at - 1], self._keys[at - 1])

    def _right(self, at: int) -> tuple[str, str]:
        mark = self._marks[at]
        return ("|", mark) if mark else (self._tags[at], self._keys[at])


class Model:
    """Features that begin with * hold in any language."""

    def __init__(
        self,
        tagger: Mapping[str, Sequence[int]],
        scorer: Mapping[str, int],
        hints: Mapping[str, str],
    ) -> None:
        # A feature's weights lie side by side in one integer, so one addition serves all tags.
        self._tagger = {name: _packed(weights) for name, weights in tagger.items()}
        self._scorer = scorer
        self._hints = hints

    def tag(self, tokens: Sequence[Token], marks: Sequence[str]) -> tuple[list[str], list[float]]:
        """Each word's tag, and the chance that it is a name or number."""
        tags, chances = ["", ""], []
        for token, features in zip(tokens, word_features(tokens, marks, self._hints), strict=True):
            features.extend(history_features(token, tags[-2], tags[-1]))
            total = sum(filter(None, map(self._tagger.get, features)))
            scores = _SCORES.unpack(total.to_bytes(_SCORES.size, "little"))
            best = max(scores)
            odds = [_ODDS_BEHIND_BY[best - score] for score in scores]
            tags.append(TAGS[scores.index(best)])
            chances.append((odds[_PROPN] + odds[_NUM]) / sum(odds))
        return tags[2:], chances

    def weigh(self, features: Sequence[str]) -> float:
        """The features' share of the log-odds that a span is a natural phrase."""
        return sum(filter(None, map(self._scorer.get, features))) / SCALE


def _packed(weights: Sequence[int]) -> int:
    return int.from_bytes(_SCORES.pack(*weights), "little")


@cache
def model_for(code: str) -> Model:
    path = DATA / f"{code}.json.gz"
    if not path.is_file():
        return model_for(ANY_LANGUAGE)
    return Model(**json.loads(gzip.decompress(path.read_bytes())))
