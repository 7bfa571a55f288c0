"""Build each language's list of expressions.

python -m tools.phrases.expressions TREEBANKS /usr/share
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

from .dictionaries import FREEDICT, Dictionaries
from .treebanks import Tree, read_trees

LISTS = Path(__file__).parent / "lists"
_INFINITIVE = re.compile(r"\w+([aeiô]r|re)")
_WORDS = re.compile(r"[^\W\d]+(?:[-'][^\W\d]+)*(?: [^\W\d]+(?:[-'][^\W\d]+)*){1,4}")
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


def from_wordnet(dictionaries: Dictionaries) -> Iterator[str]:
    for name in ("noun", "verb", "adj", "adv"):
        for phrase in dictionaries.wordnet(name):
            if phrase.islower() and _WORDS.fullmatch(phrase):
                first, *rest = words = _PRONOUNS.sub("@", phrase).split()
                if name == "verb" and len(rest) == 1 and _PARTICLES.fullmatch(rest[0]):
                    yield from _phrasal(first, rest[0])
                elif name == "verb":
                    # "Help oneself" and "buy it" would match any object.
                    yield from [] if rest in (["@"], ["it"]) else [" ".join([f"~{first}", *rest])]
                elif name == "noun":
                    yield " ".join([*words[:-1], f"={words[-1]}"])
                else:
                    yield " ".join(words)


def _phrasal(verb: str, particle: str) -> Iterator[str]:
    """With room for an object, a pattern needs the tagger to see a particle, not a preposition."""
    yield f"~{verb} _ {particle}"
    if not _PREPOSITIONS.fullmatch(particle) and particle not in ("through", "along", "behind"):
        yield f"~{verb} {particle}"


def from_english_dictionary(dictionaries: Dictionaries) -> Iterator[str]:
    """It also lists free phrases by the thousand, so only phrasal verbs are taken."""
    verbs = dictionaries.wordnet("verb")
    for headword, _ in dictionaries.headwords("eng-deu"):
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


def from_dictionary(dictionaries: Dictionaries, language: Language) -> Iterator[str]:
    for headword, word_class in dictionaries.headwords(FREEDICT[language.code]):
        phrase = headword.replace("’", "'")
        is_name = word_class == "pn" or (phrase[0].isupper() and language.code != "de")
        if is_name or not _WORDS.fullmatch(phrase):
            continue
        words = [word for word in phrase.split() if word not in ("sich", "se", "etwas")]
        if len(words) < 2 or all(language.zipf(word) > 5.5 for word in words):
            continue
        if language.code == "de":
            if word_class == "n":
                words = [f"+{word}" for word in words]
            elif words[-1].islower() and words[-1].endswith("n") and word_class != "adv":
                yield " ".join([*words[:-1], f"~{words[-1]}"])
        elif word_class == "n":
            words = [f"={words[0]}", *words[1:-1], f"+{words[-1]}"]
        elif word_class in ("v", "") and _INFINITIVE.fullmatch(words[0]):
            words[0] = f"~{words[0]}"
        elif word_class == "v":
            continue  # a conjugated form
        yield " ".join(words) if language.code == "de" else " ".join(words).lower()


def german_lines(pattern: str) -> Iterator[str]:
    """Its headword keeps its capitals, and its verb may also come first or after "zu"."""
    *rest, last = parts = pattern.lower().removeprefix("^ ").split()
    patterns = [" ".join(parts)]
    if last.startswith("~"):
        patterns += [f"{' '.join(rest)} zu {last}", f"{last} … {' '.join(rest)}"]
    return (f"{each}\t{headword_of(pattern)}" for each in patterns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("treebanks", "share"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    dictionaries = Dictionaries(arguments.share)
    for path in sorted(LISTS.glob("*.txt")):
        language = named(path.stem)
        found: set[str] = set()
        if language.code not in ("zh", "ja"):
            trees = read_trees(arguments.treebanks, language.code, "training")
            found.update(from_treebank(trees))
        if language.code == "en":
            found.update(from_wordnet(dictionaries))
            found.update(from_english_dictionary(dictionaries))
        if language.code in FREEDICT:
            found.update(from_dictionary(dictionaries, language))
        patterns = {pattern for pattern in found if _is_common(language, pattern)}
        patterns.update(written(language.code))
        patterns = {pattern for pattern in patterns if " " in pattern}
        lines = patterns
        if language.code == "de":
            lines = {line for each in patterns for line in german_lines(each)}
        data = gzip.compress("\n".join(sorted(lines)).encode(), mtime=0)
        (DATA / f"{language.code}.txt.gz").write_bytes(data)
        print(language.code, len(patterns), "expressions")


def _is_common(language: Language, pattern: str) -> bool:
    words = headword_of(pattern).split()
    return all(language.zipf(word) >= _LEAST_ZIPF for word in words)


if __name__ == "__main__":
    main()
