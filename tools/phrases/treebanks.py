"""Universal Dependencies treebanks, as the add-on's own words with their gold tags."""

import lzma
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from cloze_addon.core.text.markup import Span
from cloze_addon.language.unspaced import has_unspaced

from . import judge_blank

Part = Literal["training", "tuning", "held-out"]
# The judge's own types: a tree has `text` and `words`, a word has CoNLL-U's columns and a span.
Tree = Any
GoldWord = Any

LONGEST_PHRASE = 5
# The judge keeps a word's XPOS column and drops its features, which tell the verb forms apart.
_FEATURES_AS_XPOS = re.compile(r"^((?:[^\t\n]*\t){4})[^\t\n]*\t([^\t\n]*)", re.MULTILINE)
_CONTENT = frozenset({"NOUN", "PROPN", "NUM", "VERB", "ADJ", "ADV"})
_COMPLEMENTS = frozenset({"obj", "iobj", "xcomp", "ccomp"})
_MODIFIERS = frozenset({"amod", "nummod", "compound", "flat"})


def read_trees(folder: Path, code: str, part: Part) -> list[Tree]:
    """Of each test file the last 200 sentences are held out, and the 150 before are for tuning.

    They go by place, since the two Chinese treebanks are one text in two scripts.
    """
    blocks: list[str] = []
    for path in sorted(folder.glob(f"{code}_*.conllu.xz")):
        found = lzma.decompress(path.read_bytes()).decode().strip().split("\n\n")
        if "-test" in path.name:
            parts = {"training": found[:-350], "tuning": found[-350:-200], "held-out": found[-200:]}
            blocks += parts[part]
        elif part == "training":
            blocks += found
    return [judge_blank.parse(_FEATURES_AS_XPOS.sub(r"\1\2\t\2", block)) for block in blocks]


def gold_tag(tree: Tree, span: Span) -> str:
    """Of a word that holds several gold words, such as l'homme or 本を, that of the chief one."""
    start, end = span
    inside = [w for w in tree.words if w.start < end and start < w.end and w.upos != "PUNCT"]
    if not inside:
        return "X"
    if any(word.upos == "PROPN" for word in inside):
        return "PROPN"
    if inside[0].upos == "NUM":
        return "NUM"
    if has_unspaced(tree.text[start:end]) and (inside[0].start < start or end < inside[-1].end):
        return "X"
    ids = {word.id for word in inside}
    chief = max(inside, key=lambda word: (word.head not in ids, word.upos in _CONTENT))
    # Chinese suffixes, as in 加速度, head their word.
    return "NOUN" if chief.upos == "PART" and chief is not inside[0] else _finer_tag(chief)


def _finer_tag(word: GoldWord) -> str:
    if word.deprel == "compound:prt":
        return "PARTICLE"
    if word.upos == "PRON" and word.relation in ("nsubj", "expl") and word.head > word.id:
        return "SUBJECT"
    if word.upos == "VERB" and "VerbForm=Inf" in word.xpos:
        return "INFINITIVE"
    if word.upos == "VERB" and re.search("VerbForm=(Part|Ger|Conv)", word.xpos):
        return "PARTICIPLE"
    return "X" if word.upos == "SYM" else str(word.upos)


def runs(marks: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The runs of several words that cross no punctuation."""
    for start in range(len(marks) - 1):
        for stop in range(start + 2, min(start + LONGEST_PHRASE + 1, len(marks))):
            if marks[stop - 1]:
                break
            yield start, stop


def worth(tree: Tree, span: Span) -> float:
    """1 for a whole phrase, 0 for a fragment, and between for what is natural but unfinished."""
    verdict = judge_blank.judge(tree, span)
    if not verdict.natural:
        return 0
    inside = [word for word in tree.words if word.start < span[1] and span[0] < word.end]
    ids = {word.id for word in inside}
    left_out = [w for w in tree.words if w.head in ids and w.id not in ids]
    relations = {word.relation for word in inside if word.head in ids}
    follows = {word.relation for word in left_out if word.id > max(ids)}
    next_word = {word.relation for word in left_out if word.id == max(ids) + 1}
    is_unspaced = has_unspaced(tree.text[slice(*span)])
    if not verdict.strict or next_word & _MODIFIERS:
        return 0.5
    # "She gave" or "wants to buy". A subject and its verb are a phrase in Chinese and Japanese.
    if follows & _COMPLEMENTS or ("nsubj" in relations and not is_unspaced):
        return 0.65
    # "is rare", "to steal" or "hate you" ask for nothing that one word would not.
    is_padded = verdict.content_words == 1 and not relations & {"det", "case", "compound"}
    return 0.75 if is_padded else 1
