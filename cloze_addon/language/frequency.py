"""How common each word is, and which language a text's commonest words point to.

Line n of a list holds the words that make up 10 ** (-n / 100) of all text, folded.
"""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from .facts import DATA_FOLDER, fold
from .unspaced import is_japanese

LISTS_FOLDER = DATA_FOLDER / "frequency"

_TELLING_WORDS = 2000
# A word beyond those counts as if it were this common.
_OTHER_WORDS_ZIPF = 3.5
# Below this share of telling words, a text is in none of the languages.
_LEAST_SHARE = 0.36
# Short texts fit several languages, and then the one that more people learn is the better guess.
_HEAD_START = {"en": 1.2, "de": 0.8, "es": 0.8, "fr": 0.8, "ru": 0.8, "it": 0.6, "pt": 0.6}

_SCRIPTS = {
    "zh": re.compile("[\u3041-\u30ff\u3400-\u9fff]"),
    "ko": re.compile("[\uac00-\ud7a3]"),
    "th": re.compile("[\u0e01-\u0e4e]{1,3}"),
}
_ANY_OF_THOSE = re.compile("|".join(script.pattern for script in _SCRIPTS.values()))
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963\u0980-\u09e3\u0b80-\u0bd7])+")


class WordList:
    """The commonest words of one language, commonest first."""

    def __init__(self, code: str) -> None:
        entries = list(_read(code))
        self.words = [word for word, _ in entries]
        self.ranks = {word: rank for rank, word in enumerate(self.words, 1)}
        self._zipfs = [zipf for _, zipf in entries]

    def zipf(self, folded: str) -> float:
        rank = self.ranks.get(folded)
        return self._zipfs[rank - 1] if rank else 0.0


@lru_cache(maxsize=8)
def word_list(code: str) -> WordList:
    return WordList(code)


def ranked_codes(text: str) -> tuple[list[str], bool]:
    """The languages that the text could be in, likeliest first, and whether the first fits."""
    letters = {code: len(script.findall(text)) for code, script in _SCRIPTS.items()}
    script = max(letters, key=letters.__getitem__)
    words = _WORD.findall(fold(_ANY_OF_THOSE.sub(" ", text)))
    if letters[script] and letters[script] >= len(words):
        return ["ja" if script == "zh" and _is_mostly_japanese(text) else script], True
    return _ranked_by_words(words)


def _is_mostly_japanese(text: str) -> bool:
    lines = [line for line in text.splitlines() if _SCRIPTS["zh"].search(line)]
    return 3 * sum(map(is_japanese, lines)) >= len(lines)


def _ranked_by_words(words: Iterable[str]) -> tuple[list[str], bool]:
    counts = Counter(words)
    scores: defaultdict[str, float] = defaultdict(float)
    hits: Counter[str] = Counter()
    for word, count in counts.items():
        for code, zipf in _telling_words().get(word, ()):
            scores[code] += count * (zipf - _OTHER_WORDS_ZIPF)
            hits[code] += count
    codes = sorted(scores, key=lambda code: -scores[code] - _HEAD_START.get(code, 0))
    return codes, bool(codes) and hits[codes[0]] >= _LEAST_SHARE * counts.total()


@cache
def _telling_words() -> dict[str, list[tuple[str, float]]]:
    index = defaultdict(list)
    for path in sorted(LISTS_FOLDER.glob("*.txt.gz")):
        code = path.name.partition(".")[0]
        if code not in (*_SCRIPTS, "ja"):
            for word, zipf in islice(_read(code), _TELLING_WORDS):
                index[word].append((code, zipf))
    return index


def _read(code: str) -> Iterator[tuple[str, float]]:
    path = LISTS_FOLDER / f"{code}.txt.gz"
    if path.is_file():
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for number, line in enumerate(lines):
                zipf = (900 - number) / 100
                yield from ((word, zipf) for word in line.split())
