"""Reads Universal Dependencies treebanks: each sentence's text, and where its tokens stand."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TREEBANKS = {
    "en": "en_ewt",
    "de": "de_gsd",
    "fr": "fr_gsd",
    "es": "es_gsd",
    "pt": "pt_bosque",
    "ru": "ru_gsd",
    "zh": "zh_gsdsimp",
    "ja": "ja_gsd",
    "ko": "ko_kaist",
}


class Token(NamedTuple):
    """The tokens of a contraction, such as "du", share its span."""

    form: str
    lemma: str
    word_class: str
    tags: str
    start: int
    end: int
    relation: str
    head: int


class Tree(NamedTuple):
    text: str
    tokens: list[Token]


def read(data: Path, code: str, part: str) -> Iterator[Tree]:
    """`part` is "dev" or "test"."""
    path = data / "treebanks" / f"{TREEBANKS[code]}-{part}.conllu.xz"
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line for line in lines if line.startswith("# text = ")).partition("= ")[2]
        yield Tree(
            text, list(_tokens(text, [line.split("\t") for line in lines if line[0] != "#"]))
        )


def _tokens(text: str, rows: list[list[str]]) -> Iterator[Token]:
    start = end = contracted_until = 0
    for number, form, lemma, word_class, tags, _, head, relation, *_ in rows:
        first, _, last = number.partition("-")
        if "." in number:
            continue
        if int(first) > contracted_until:
            start = max(text.find(form, end), end)
            end = start + len(form)
        if last:
            contracted_until = int(last)
        else:
            yield Token(form, lemma, word_class, tags, start, end, relation, int(head) - 1)
