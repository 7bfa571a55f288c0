"""Judges a cloze blank against a Universal Dependencies tree. Standard library only.

    verdict = judge(conllu_sentence, (start, end))   # offsets into the "# text =" line
    verdict.natural, verdict.strict, verdict.name_or_number, verdict.faults

A blank is NATURAL unless it
    cuts_word      begins or ends inside a gold word,
    no_content     has only function words,
    disconnected   is not one connected piece of the tree ("policy was", "of the new"),
    leans          ends in a function word whose head follows, or begins with one whose head
                   precedes,
    cuts_name      holds only part of a name or fixed expression ("York is", "spite of"),
    punctuation    runs across a bracket, quote, colon or sentence end, or a comma outside a list.
It is STRICT when, besides, it does not
    conjunction    open with a dangling "and"/"but",
    half_phrase    take a noun without its modifiers while reaching beyond it
                   ("policy failed" out of "the new policy failed"), or split a compound.

Short blanks pass easily ("the X"), so compare choosers at equal sizes and watch content_words.
Command line: python judge_blank.py FILE.conllu SENTENCE_NUMBER "text of the blank"
"""

import lzma
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM", "X", "INTJ"})
_FUNCTION_RELATIONS = frozenset({"det", "case", "mark", "cc", "aux", "cop"})
_MODIFIERS = frozenset({"det", "amod", "nummod", "compound", "case", "clf"})
_BREAKS = frozenset(';:()[]"“”„«»!?…—；：（）「」『』《》。！？')
_COMMAS = frozenset(",，、")


class Word(NamedTuple):
    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    deprel: str
    misc: str
    start: int  # the words of a contraction (du = de + le) share its span
    end: int

    @property
    def relation(self) -> str:
        return self.deprel.partition(":")[0]


class Tree(NamedTuple):
    text: str
    words: tuple[Word, ...]


class Verdict(NamedTuple):
    faults: tuple[str, ...]
    strict_faults: tuple[str, ...]
    name_or_number: bool  # all of its content words are PROPN or NUM
    content_words: int

    @property
    def natural(self) -> bool:
        return not self.faults

    @property
    def strict(self) -> bool:
        return not self.faults and not self.strict_faults


def parse(conllu: str) -> Tree:
    """One CoNLL-U sentence. Raises ValueError when its tokens are not found in its text."""
    text, words, start, end, contraction_ends = "", [], 0, 0, 0
    for line in conllu.split("\n"):
        if line.startswith("# text = "):
            text = line.removeprefix("# text = ")
        if not line or line.startswith("#"):
            continue
        number, form, lemma, upos, xpos, _, head, deprel, _, misc = line.split("\t")
        if "." in number:
            continue
        first, _, last = number.partition("-")
        if int(first) > contraction_ends:
            start = text.index(form, end)
            end = start + len(form)
        if last:
            contraction_ends = int(last)
        else:
            words.append(
                Word(int(first), form, lemma, upos, xpos, int(head), deprel, misc, start, end)
            )
    return Tree(text, tuple(words))


def read(path: str | Path) -> Iterator[Tree]:
    data = Path(path).read_bytes()
    for block in (
        (lzma.decompress(data) if str(path).endswith(".xz") else data).decode().split("\n\n")
    ):
        if block.strip():
            yield parse(block)


def judge(sentence: Tree | str, span: tuple[int, int]) -> Verdict:
    tree = parse(sentence) if isinstance(sentence, str) else sentence
    start, end = span
    touched = [w for w in tree.words if w.start < end and start < w.end]
    inside = [w for w in touched if w.upos != "PUNCT"]
    if not inside:
        return Verdict(("no_content",), (), False, 0)
    ids = {w.id for w in touched}
    first, last = inside[0], inside[-1]
    roots = [w for w in inside if w.head not in ids]
    content = [w for w in inside if w.upos in CONTENT and w.relation != "fixed"]
    marks = [w for w in touched if w.upos == "PUNCT" and first.id < w.id < last.id]
    # Each edge of the tree that the blank cuts, as (dependent, head).
    cut = [
        (w, tree.words[w.head - 1])
        for w in tree.words
        if w.head and w.upos != "PUNCT" and (w.id in ids) != (w.head in ids)
    ]
    left_out = [(w, head) for w, head in cut if w.id not in ids]
    is_list = any(w.relation == "conj" and w.head in ids and w.upos != "VERB" for w in inside)
    spilled = tree.text[first.start : start] + tree.text[end : last.end]
    faults = {
        "cuts_word": any(map(str.isalnum, spilled)),
        "no_content": not content,
        "disconnected": len(roots) != 1,
        "leans": (last.relation in _FUNCTION_RELATIONS and last.head > last.id)
        or (first.relation in _FUNCTION_RELATIONS and 0 < first.head < first.id),
        "cuts_name": any(
            w.relation in {"fixed", "goeswith"}
            or (w.relation in {"flat", "compound"} and w.upos == head.upos == "PROPN")
            for w, head in cut
        ),
        "punctuation": any(w.form in _BREAKS or (w.form in _COMMAS and not is_list) for w in marks),
    }
    strict_faults = {
        "conjunction": first.relation == "cc",
        "half_phrase": any(
            w.relation in _MODIFIERS
            and w.id in (first.id - 1, last.id + 1)
            and (w.deprel == "compound" or head not in roots)
            for w, head in left_out
        ),
    }
    return Verdict(
        tuple(name for name, found in faults.items() if found),
        tuple(name for name, found in strict_faults.items() if found),
        bool(content) and all(w.upos in {"PROPN", "NUM"} for w in content),
        len(content),
    )


if __name__ == "__main__":
    chosen = list(read(sys.argv[1]))[int(sys.argv[2]) - 1]
    at = chosen.text.index(sys.argv[3])
    print(chosen.text, judge(chosen, (at, at + len(sys.argv[3]))), sep="\n")
