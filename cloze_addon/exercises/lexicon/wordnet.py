"""Look-ups in the cut-down WordNet that tools/wordnet_table.py derives."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# WordNet's lexicographer files, in the order of their numbers.
_CATEGORIES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute "
    "noun.body noun.cognition noun.communication noun.event noun.feeling noun.food noun.group "
    "noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant "
    "noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication "
    "verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion "
    "verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl"
)
CATEGORIES = tuple(_CATEGORIES.split())

# The regular endings that WordNet's own look-up takes off.
_PLURAL = (("s", ""), ("es", ""), ("ies", "y"))
_ENDINGS = {
    "n": _PLURAL,
    "v": (*_PLURAL, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
    "r": (),
}


@dataclass(frozen=True)
class Lemma:
    """A word as one part of speech: n, v, a or r (adverb)."""

    text: str
    pos: str
    uses: int
    senses: tuple[int, ...]  # Commonest first.


class WordNet:
    """Lines are parsed when asked for, which keeps loading quick."""

    def __init__(self, table: str) -> None:
        senses, lemmas, irregular = (part.split("\n") for part in table.split("\n\n"))
        self._senses = senses
        self._lemmas = {line.rsplit("\t", 2)[0]: line for line in lemmas}
        self._irregular = dict(line.split("\t") for line in irregular)

    def lemmas(self, form: str, parts_of_speech: str = "nvar") -> Iterator[Lemma]:
        """The lemmas of a lower-case word or phrase, inflected or not."""
        for pos in parts_of_speech:
            for lemma in self._possible_lemmas(form, pos):
                if line := self._lemmas.get(f"{lemma}\t{pos}"):
                    _, _, uses, senses = line.split("\t")
                    yield Lemma(lemma, pos, int(uses), _numbers(senses))

    def category(self, sense: int) -> str:
        return CATEGORIES[int(self._senses[sense].partition("\t")[0])]

    def parents(self, sense: int) -> tuple[int, ...]:
        return _numbers(self._senses[sense].split("\t")[1])

    def lineage(self, sense: int) -> list[int]:
        """The sense and its ancestors, nearest first."""
        path = [sense]
        while True:
            _, parents, anchor = self._senses[path[-1]].split("\t")
            above = _numbers(parents or anchor)
            if not above or above[0] in path:  # WordNet has a cycle or two.
                return path
            path.append(above[0])

    def _possible_lemmas(self, form: str, pos: str) -> Iterator[str]:
        yield form
        if form in self._irregular:
            yield self._irregular[form]
        for ending, replacement in _ENDINGS[pos]:
            if form.endswith(ending) and len(form) > len(ending) + 1 and not form.endswith("ss"):
                yield form.removesuffix(ending) + replacement


def _numbers(cell: str) -> tuple[int, ...]:
    return tuple(int(number, 16) for number in cell.split())


@cache
def load_wordnet() -> WordNet:
    packed = (Path(__file__).parents[1] / "data" / "wordnet.txt.gz").read_bytes()
    return WordNet(gzip.decompress(packed).decode("ascii"))
