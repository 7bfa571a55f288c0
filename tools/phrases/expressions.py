"""Build each language's list of expressions.

    python -m tools.phrases.expressions TREEBANKS JUDGE.py WORDNET DICTD

DICTD holds Debian's dict-freedict-{eng-deu,deu-fra,fra-deu,spa-deu,por-eng}.
"""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from cloze_addon.language import Language, named
from cloze_addon.language.phrase_expressions import headword_of, unspaced_pattern
from cloze_addon.language.phrase_model import DATA
from cloze_addon.language.unspaced import has_unspaced

from .treebanks import Tree, load_judge, read_trees

LISTS = Path(__file__).parent / "lists"
DICTIONARIES = {"de": "deu-fra", "fr": "fra-deu", "es": "spa-deu", "pt": "por-eng"}
_INFINITIVE = re.compile(r"\w+([aeiô]r|re)")
_WORDS = re.compile(r"[^\W\d]+(?:[-'][^\W\d]+)*(?: [^\W\d]+(?:[-'][^\W\d]+)*){1,4}")
_ENTRY = re.compile(r"^(\S[^/\n]*?(?:sb\./sth\.)?[^/\n]*?) /[^\n<]*(?:<(\w+))?", re.MULTILINE)
_OBJECT = re.compile(r"\b(?:sb|sth)\.(?:/(?:sb|sth)\.)?")

# English.
_PARTICLES = re.compile(
    "up|down|out|off|in|on|over|away|back|around|round|along|about|apart|aside|through|together"
    "|forward|ahead|behind|by"
)
_PREPOSITIONS = re.compile("of|to|for|with|at|on|in|into|from|by|about|under|over|upon|as")
_PRONOUNS = re.compile(r"\b(one's|oneself|your|yourself|someone's)\b")
# Rarer words than this are not worth their room.
_LEAST_ZIPF = 3.0


def written(code: str) -> Iterator[str]:
    for line in (LISTS / f"{code}.txt").read_text("utf-8").splitlines():
        for entry in line.split(", ") if line and not line.startswith("#") else ():
            for words in product(*map(_alternatives, entry.split())):
                pattern = " ".join(words)
                is_unspaced = has_unspaced(pattern)
                yield f"{unspaced_pattern(pattern)}\t{''.join(words)}" if is_unspaced else pattern


def _alternatives(word: str) -> list[str]:
    sign = word[0] if word[0] in "~=+" else ""
    return [sign + each.lstrip("~=+") for each in word.split("/")]


def from_treebank(trees: Sequence[Tree]) -> Iterator[str]:
    """What the trees mark as fixed at least twice."""
    counts: Counter[str] = Counter()
    for tree in trees:
        ends = {word.head: word.end for word in tree.words if word.deprel == "fixed"}
        counts.update(tree.text[tree.words[h - 1].start : end].lower() for h, end in ends.items())
    return (phrase for phrase, count in counts.items() if count > 1 and _WORDS.fullmatch(phrase))


def from_wordnet(folder: Path) -> Iterator[str]:
    for name in ("noun", "verb", "adj", "adv"):
        for phrase in wordnet_words(folder, name):
            if phrase.islower() and _WORDS.fullmatch(phrase):
                first, *rest = words = _PRONOUNS.sub("@", phrase).split()
                if name == "verb" and len(rest) == 1 and _PARTICLES.fullmatch(rest[0]):
                    yield from _phrasal(first, rest[0])
                elif name == "verb":
                    yield " ".join([f"~{first}", *rest])
                elif name == "noun":
                    yield " ".join([*words[:-1], f"={words[-1]}"])
                else:
                    yield " ".join(words)


def _phrasal(verb: str, particle: str) -> Iterator[str]:
    """With room for an object, a pattern needs the tagger to see a particle, not a preposition."""
    yield f"~{verb} _ {particle}"
    if not _PREPOSITIONS.fullmatch(particle) and particle not in ("through", "along", "behind"):
        yield f"~{verb} {particle}"


def wordnet_words(folder: Path, word_class: str) -> set[str]:
    lines = (folder / f"data.{word_class}").read_text().splitlines()
    senses = [line.split() for line in lines if not line.startswith(" ")]
    words = (word for sense in senses for word in sense[4 : 4 + 2 * int(sense[3], 16) : 2])
    return {word.partition("(")[0].replace("_", " ") for word in words}


def from_english_dictionary(dictd: Path, wordnet: Path) -> Iterator[str]:
    """It also lists free phrases by the thousand, so only phrasal verbs are taken."""
    verbs = wordnet_words(wordnet, "verb")
    for headword, _ in _entries(dictd, "eng-deu"):
        match _OBJECT.sub("_", headword).split():
            case [verb, "_", particle] | [verb, particle] if (
                verb in verbs and verb not in ("be", "have") and _PARTICLES.fullmatch(particle)
            ):
                yield from _phrasal(verb, particle)
            case [verb, particle, preposition, "_"] if (
                verb in verbs
                and _PARTICLES.fullmatch(particle)
                and _PREPOSITIONS.fullmatch(preposition)
            ):
                yield f"~{verb} {particle} {preposition}"


def from_dictionary(dictd: Path, language: Language) -> Iterator[str]:
    for headword, word_class in _entries(dictd, DICTIONARIES[language.code]):
        phrase = headword.replace("’", "'")
        is_name = word_class == "pn" or (phrase[0].isupper() and language.code != "de")
        if is_name or not _WORDS.fullmatch(phrase):
            continue
        words = [word for word in phrase.lower().split() if word not in ("sich", "se", "etwas")]
        if len(words) < 2 or all(language.zipf(word) > 5.5 for word in words):
            continue
        if language.code == "de":
            if word_class == "n":
                words = [f"+{word}" for word in words]
            elif phrase.split()[-1].islower() and words[-1].endswith("n") and word_class != "adv":
                yield " ".join([*words[:-1], f"~{words[-1]}"])
        elif word_class == "n":
            words = [f"={words[0]}", *words[1:-1], f"+{words[-1]}"]
        elif word_class in ("v", "") and _INFINITIVE.fullmatch(words[0]):
            words[0] = f"~{words[0]}"
        elif word_class == "v":
            continue  # a conjugated form
        yield " ".join(words)


def _entries(dictd: Path, name: str) -> list[tuple[str, str]]:
    """Each headword, with its word class if one is given."""
    text = gzip.decompress((dictd / f"freedict-{name}.dict.dz").read_bytes()).decode()
    return _ENTRY.findall(text)


def lines_of(language: Language, pattern: str) -> Iterator[str]:
    *rest, last = pattern.removeprefix("^ ").split(" ")
    yield " ".join([*rest, last])
    if language.code == "de" and last.startswith("~") and rest != ["es"]:
        headword = headword_of(pattern)
        yield f"{' '.join(rest)} zu {last}\t{headword}"
        yield f"{last} … {' '.join(rest)}\t{headword}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("treebanks", "judge", "wordnet", "dictd"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    judge = load_judge(arguments.judge)
    for path in sorted(LISTS.glob("*.txt")):
        language = named(path.stem)
        found: set[str] = set()
        if language.code not in ("zh", "ja"):
            trees = read_trees(judge, arguments.treebanks, language.code, "training")
            found.update(from_treebank(trees))
        if language.code == "en":
            found.update(from_wordnet(arguments.wordnet))
            found.update(from_english_dictionary(arguments.dictd, arguments.wordnet))
        if language.code in DICTIONARIES:
            found.update(from_dictionary(arguments.dictd, language))
        patterns = {pattern for pattern in found if _is_common(language, pattern)}
        patterns.update(written(language.code))
        patterns = {pattern for pattern in patterns if " " in pattern}
        lines = sorted({line for pattern in patterns for line in lines_of(language, pattern)})
        data = gzip.compress("\n".join(lines).encode(), mtime=0)
        (DATA / f"{language.code}.txt.gz").write_bytes(data)
        print(language.code, len(patterns), "expressions")


def _is_common(language: Language, pattern: str) -> bool:
    words = headword_of(pattern).replace("@", "").split()
    return all(language.zipf(word) >= _LEAST_ZIPF for word in words)


if __name__ == "__main__":
    main()
