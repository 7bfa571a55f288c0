"""Derive the add-on's WordNet table and licence from Debian's wordnet-base.

    python3 tools/wordnet_table.py [/usr/share/wordnet]

The table is gzipped text in three parts, with an empty line between them:

    senses      CATEGORY <tab> PARENTS <tab> ANCHOR      numbered by line from 0, in hexadecimal
    lemmas      LEMMA <tab> POS <tab> USES <tab> SENSES  commonest sense first
    irregular   FORM <tab> LEMMA

An adjective's parent is the head of its group. Adjectives have no tree, so their anchor is the
noun they belong to (happy: happiness), whose place in the tree stands in for theirs.
"""

import gzip
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import log2
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "cloze_addon" / "exercises" / "data"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# Numbers of WordNet's lexicographer files.
ANIMAL, ARTIFACT, COMMUNICATION, FOOD, LOCATION, PLANT, TIME = 5, 6, 10, 13, 15, 20, 28
RELATIONAL = 1  # Adjectives such as "alveolar".
LONGEST_RARE_WORD = {ANIMAL: 11, PLANT: 11, RELATIONAL: 9}
FEW_USES = 5

SenseId = tuple[str, str]  # Part of speech and offset in its data file.


@dataclass(frozen=True)
class Sense:
    category: int
    spellings: frozenset[str]
    parents: tuple[SenseId, ...]
    anchor: SenseId | None
    kinds: int  # Its children in the tree.


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text("ascii").splitlines():
        if not line.startswith(" "):  # The licence is indented.
            yield line.partition(" | ")[0].split()


def read_sense(cells: list[str]) -> Sense:
    words_end = 4 + 2 * int(cells[3], 16)
    pointers = [
        (cells[at], (cells[at + 2].replace("s", "a"), cells[at + 1]))
        for at in range(words_end + 1, words_end + 1 + 4 * int(cells[words_end]), 4)
    ]
    upward = {"&"} if cells[2] == "s" else {"@", "@i"}
    nouns = [to for symbol in "=+\\" for kind, to in pointers if kind == symbol and to[0] == "n"]
    return Sense(
        category=int(cells[1]),
        spellings=frozenset(word.partition("(")[0] for word in cells[4:words_end:2]),
        parents=tuple(to for kind, to in pointers if kind in upward),
        anchor=nouns[0] if nouns and cells[2] in "as" else None,
        kinds=sum(kind in ("~", "~i") for kind, _ in pointers),
    )


def read_uses(folder: Path) -> dict[tuple[str, str], Counter[int]]:
    """By lemma and part of speech: how often a corpus has each sense, numbered from 0."""
    uses: dict[tuple[str, str], Counter[int]] = {}
    for key, number, count in records(folder / "cntlist.rev"):
        lemma, _, rest = key.partition("%")
        uses.setdefault((lemma, SENSE_KEY_POS[rest[0]]), Counter())[int(number) - 1] += int(count)
    return uses


def plainest_first(
    listed: list[SenseId], uses: Counter[int], senses: dict[SenseId, Sense]
) -> list[SenseId]:
    """Without counts WordNet's order is chance: its first "screw" is a jailer. The plain sense of
    such a noun is the one that has kinds of its own."""

    def plainness(at: int) -> float:
        return uses[at] + log2(1 + senses[listed[at]].kinds) - at / 2

    return [listed[at] for at in sorted(range(len(listed)), key=plainness, reverse=True)]


def suits_a_learner(lemma: str, pos: str, uses: int, sense: Sense) -> bool:
    """Leave out the names, Latin taxa and rare compounds that are half of WordNet."""
    is_name = lemma not in sense.spellings
    if is_name:
        if sense.category in (ANIMAL, PLANT):
            return False
        return uses > 0 or ("_" not in lemma and sense.category in (COMMUNICATION, LOCATION, TIME))
    if uses == 0 and len(lemma) > LONGEST_RARE_WORD.get(sense.category, 15):
        return False
    if pos == "n" and "_" in lemma:
        return uses > 0 or (lemma.count("_") == 1 and sense.category in (ARTIFACT, FOOD, TIME))
    return True


def misleads(lemma: str, sense: Sense, first_categories: dict[str, int]) -> bool:
    """A phrase that the table lacks is placed by its last word, but a traffic jam is no food."""
    head = first_categories.get(lemma.partition("_")[2])
    is_common = lemma in sense.spellings and sense.category not in (ANIMAL, PLANT)
    return is_common and head in (ANIMAL, FOOD) and head != sense.category


def table(folder: Path) -> str:
    senses = {
        (pos, cells[0]): read_sense(cells)
        for pos, name in FILES.items()
        for cells in records(folder / f"data.{name}")
    }
    uses = read_uses(folder)
    first_categories = {
        cells[0]: senses["n", cells[-int(cells[2])]].category
        for cells in records(folder / "index.noun")
    }
    order: list[SenseId] = []
    numbers: dict[SenseId, int] = {}

    def numbered(ids: tuple[SenseId, ...]) -> str:
        for sense_id in ids:
            if sense_id not in numbers:
                numbers[sense_id] = len(order)
                order.append(sense_id)
        return " ".join(f"{numbers[sense_id]:x}" for sense_id in ids)

    lemma_lines = []
    lemmas = set()
    indexes = (records(folder / f"index.{name}") for name in FILES.values())
    for cells in chain.from_iterable(indexes):
        lemma, pos = cells[:2]
        counts = uses.get((lemma, pos), Counter())
        count = counts.total()
        listed = [(pos, offset) for offset in cells[-int(cells[2]) :]]
        if pos == "n" and count < FEW_USES:
            listed = plainest_first(listed, counts, senses)
        if kept := tuple(
            s
            for s in listed
            if suits_a_learner(lemma, pos, count, senses[s])
            or misleads(lemma, senses[s], first_categories)
        ):
            lemmas.add(lemma)
            lemma_lines.append(f"{lemma.replace('_', ' ')}\t{pos}\t{count}\t{numbered(kept)}")

    sense_lines = []
    for sense_id in order:  # Grows while it is read, until every ancestor is in.
        sense = senses[sense_id]
        anchor = numbered((sense.anchor,) if sense.anchor else ())
        sense_lines.append(f"{sense.category}\t{numbered(sense.parents)}\t{anchor}")

    irregular_lines = [
        f"{form}\t{lemma}"
        for name in FILES.values()
        for form, lemma, *_ in records(folder / f"{name}.exc")
        if lemma in lemmas and form.isalpha() and form != lemma
    ]
    return "\n\n".join("\n".join(part) for part in (sense_lines, lemma_lines, irregular_lines))


def licence(folder: Path) -> str:
    head = (folder / "data.adv").read_text("ascii").splitlines()
    lines = (line.strip().partition(" ")[2] for line in head if line.startswith(" "))
    return "\n".join(lines) + "\n"


def main(folder: Path) -> None:
    packed = gzip.compress(table(folder).encode("ascii"), mtime=0)
    (DATA / "wordnet.txt.gz").write_bytes(packed)
    (DATA / "LICENSE-WordNet.txt").write_text(licence(folder), "ascii")
    print(f"{DATA / 'wordnet.txt.gz'}: {len(packed):,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
