"""Reads WordNet, jieba's dictionary and FreeDict's, as Debian installs them."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cloze_addon.language import Language
from cloze_addon.language.vendor import library_folder

FREEDICT = {"de": "deu-fra", "fr": "fra-deu", "es": "spa-deu", "pt": "por-eng"}
_CHINESE_WORDS = 60_000
_ENTRY = re.compile(r"^(\S[^/\n]*?(?:sb\./sth\.)?[^/\n]*?) /[^\n<]*(?:<(\w+))?", re.MULTILINE)
# The spellings, the word class, and the lines with the first meaning.
_JAPANESE_ENTRY = re.compile(r"^(.* /.*/)\n(?:1\. )?\((\w+).*\n(?=((?:.*\n){3}))", re.MULTILINE)
_REMARK = re.compile(r"\(.*\)|Note: [a-z ]*")


@dataclass(frozen=True)
class Dictionaries:
    share: Path

    def wordnet(self, word_class: str) -> set[str]:
        lines = (self.share / "wordnet" / f"data.{word_class}").read_text().splitlines()
        senses = [line.split() for line in lines if not line.startswith(" ")]
        words = (word for sense in senses for word in sense[4 : 4 + 2 * int(sense[3], 16) : 2])
        return {word.partition("(")[0].replace("_", " ") for word in words}

    def headwords(self, name: str) -> list[tuple[str, str]]:
        """Each with its word class, if one is given."""
        return _ENTRY.findall(self._freedict(name))

    def hints(self, language: Language) -> dict[str, str]:
        """The classes of the language's common words, each dictionary in its own terms."""
        classes = defaultdict(set)
        for word, word_class in self._classes(language.code):
            if word_class and word.isalpha() and (language.zipf(word) or language.code == "zh"):
                classes[word.lower()].add(word_class)
        return {word: "+".join(sorted(classes[word])) for word in sorted(classes)}

    def _classes(self, code: str) -> Iterator[tuple[str, str]]:
        if code == "en":
            for name in ("noun", "verb", "adj", "adv"):
                yield from ((w, "name" if w[0].isupper() else name) for w in self.wordnet(name))
        elif code == "zh" and (jieba := library_folder("jieba")):
            entries = map(str.split, (jieba / "dict.txt").read_text("utf-8").splitlines())
            commonest = sorted(entries, key=lambda entry: -int(entry[1]))[:_CHINESE_WORDS]
            yield from ((word, word_class) for word, _, word_class in commonest)
        elif code == "ja":
            for head, word_class, meaning in _JAPANESE_ENTRY.findall(self._freedict("jpn-eng")):
                is_name = _REMARK.sub("", meaning).strip()[:1].isupper()
                spellings = re.findall(r"(\w+) /", head)
                yield from ((word, "name" if is_name else word_class) for word in spellings)
        elif code in FREEDICT:
            yield from self.headwords(FREEDICT[code])

    def _freedict(self, name: str) -> str:
        path = self.share / "dictd" / f"freedict-{name}.dict.dz"
        return gzip.decompress(path.read_bytes()).decode()
