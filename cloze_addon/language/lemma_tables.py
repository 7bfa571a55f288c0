"""Dictionary forms for the languages whose simplemma dictionary we may not ship.

simplemma 2.0 corrects English, Italian and Russian from treebanks that are for non-commercial
use only. These tables hold the entries of 1.2, which has no such corrections.
tools/lexicon/lemma_tables.py makes them.
"""

import lzma
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from .traits import DATA_FOLDER
from .vendor import library

FOLDER = DATA_FOLDER / "lemmas"
LANGUAGES = ("en", "it", "ru")
_LOW_MEMORY = "simplemma.strategies.dictionaries.stream_dictionary_factory"


class LemmaTable(Mapping[str, str]):
    """Sorted lines of a form, how many letters to take off it, and what to add, parted by tabs.

    They are searched where they lie, since a dict of them would take 100 MB.
    """

    def __init__(self, code: str) -> None:
        self._lines = lzma.decompress((FOLDER / f"{code}.txt.xz").read_bytes())

    def __getitem__(self, form: str) -> str:
        wanted = form.encode(errors="replace") + b"\t"
        line = self._line_at(bisect_left(range(len(self._lines)), wanted, key=self._line_at))
        if not line.startswith(wanted):
            raise KeyError(form)
        _, cut, ending = line.decode().split("\t")
        return form[: len(form) - int(cut)] + ending

    def __iter__(self) -> Iterator[str]:
        return (line.partition("\t")[0] for line in self._lines.decode().splitlines())

    def __len__(self) -> int:
        return self._lines.count(b"\n")

    def _line_at(self, offset: int) -> bytes:
        start = self._lines.rfind(b"\n", 0, offset) + 1
        return self._lines[start : self._lines.find(b"\n", start)]


class Dictionaries:
    """What simplemma asks for its dictionaries: ours, and else `theirs`."""

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs

    def get_dictionary(self, code: str) -> Any:
        return _table(code) if code in LANGUAGES else self._theirs.get_dictionary(code)


_table = cache(LemmaTable)


@cache
def lemmatiser() -> Any:
    strategies, streams = map(library, ("simplemma.strategies", _LOW_MEMORY))
    if not (strategies and streams):
        return None
    factory = Dictionaries(streams.StreamDictionaryFactory())
    return strategies.DefaultStrategy(dictionary_factory=factory)
