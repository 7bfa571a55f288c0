"""Measures how well targets are found: python -m tools.lexicon.targets DATA_FOLDER

In a treebank, each noun, verb and adjective that differs from its dictionary form is asked for by
that form. It is found when a blank covers it, and another word is hidden when a blank touches no
token of that dictionary form. In a deck, a sentence is skipped when nothing is hidden.
"""

import argparse
import csv
import json
import lzma
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.cloze.targets import target_chunks
from cloze_addon.core.errors import ClozeError
from cloze_addon.core.text.markup import Span
from cloze_addon.language import Language, detect, named

from .treebank import TREEBANKS, Token, Tree, read

CONTENT = {"NOUN", "VERB", "ADJ"}


def blanks(sentence: Sentence, target: str, language: Language) -> list[Span]:
    try:
        return [part for chunk in target_chunks(sentence, target, language) for part in chunk.parts]
    except ClozeError:
        return []


def headwords(tree: Tree, code: str) -> Iterator[tuple[str, list[Token]]]:
    """Each token's dictionary form as a learner would store it, and the token with its particle."""
    for index, token in enumerate(tree.tokens):
        particles = [t for t in tree.tokens if t.relation == "compound:prt" and t.head == index]
        if code == "de" and particles:
            yield particles[0].form.lower() + token.lemma, [token, particles[0]]
        elif code == "ko":
            yield _korean_headword(token), [token]
        else:
            yield token.lemma, [token]


def _korean_headword(token: Token) -> str:
    """The treebank gives morphemes, 결혼+하+ㄹ, with a tag for each."""
    morphemes = zip(token.lemma.split("+"), token.tags.split("+"), strict=False)
    stem = list(takewhile(lambda each: not each[1].startswith(("j", "e")), morphemes))
    is_verb = bool(stem) and stem[-1][1].startswith(("p", "xsv", "xsm"))
    return "".join(morpheme for morpheme, _ in stem).removesuffix("들") + "다" * is_verb


def is_asked(headword: str, token: Token, code: str) -> bool:
    if token.word_class not in CONTENT or not headword.isalpha():
        return False
    if code == "ja":
        # The treebank respells words (つぶれ as 潰れる), which no rule of conjugation could undo.
        is_respelled = not token.form.startswith(headword[:-1] or headword)
        return token.word_class != "NOUN" and headword != token.form and not is_respelled
    return headword.casefold() != token.form.casefold()


def measure_treebank(data: Path, code: str, part: str, most: int | None, verbose: bool) -> str:
    language = named(code)
    asked = found = wrong = 0
    for tree in islice(read(data, code, part), most):
        if not any(map(str.isalpha, tree.text)) or not unicodedata.is_normalized("NFC", tree.text):
            continue
        sentence, words = Sentence(tree.text), list(headwords(tree, code))
        if sentence.visible != tree.text:
            continue
        for headword, tokens in words:
            if not is_asked(headword, tokens[0], code):
                continue
            hidden = blanks(sentence, headword, language)
            right = [t for word, ts in words if word.lower() == headword.lower() for t in ts]
            is_found = all(any(_covers(span, t, code) for span in hidden) for t in tokens)
            others = [s for s in hidden if not any(t.start < s[1] and s[0] < t.end for t in right)]
            asked, found, wrong = asked + 1, found + is_found, wrong + bool(others)
            if verbose and (others or not is_found):
                print(headword, tokens[0].form, is_found, [tree.text[a:b] for a, b in hidden])
    return f"{code}: {found / asked:.1%} of {asked:,} found, another word in {wrong / asked:.1%}"


def _covers(span: Span, token: Token, code: str) -> bool:
    """A Korean noun leaves its particles in sight."""
    return span[0] <= token.start < span[1] and (code == "ko" or token.end <= span[1])


def measure_deck(name: str, notes: list[tuple[str, str]], verbose: bool) -> str:
    sentences = [Sentence(text, html=True, for_card=True) for _, text in notes]
    language = detect(sentence.visible for sentence in sentences)
    skipped = 0
    for (word, _), sentence in zip(notes, sentences, strict=True):
        hidden = blanks(sentence, word, language)
        skipped += not hidden
        if verbose:
            print(word, [sentence.visible[a:b] for a, b in hidden], sentence.visible, sep="\t")
    return f"{name}: {skipped} of {len(notes)} skipped"


def decks(data: Path) -> dict[str, list[tuple[str, str]]]:
    with (data / "decks/german_a1.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        german = [(row["word"], row["sentence"]) for row in rows]
    lines = lzma.decompress((data / "decks/mining_ja.jsonl.xz").read_bytes()).splitlines()
    mined = [(n["Expression"], n["Sentence"]) for n in map(json.loads, lines) if n["Sentence"]]
    unbolded = [(word, re.sub("</?b>", "", text)) for word, text in mined]
    return {"german_a1": german, "mining_ja": mined, "mining_ja without bold": unbolded}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--sentences", type=int, help="read only so many of each treebank")
    parser.add_argument("--only", nargs="+", default=[*TREEBANKS, "decks"])
    parser.add_argument("--verbose", action="store_true", help="list the cases")
    args = parser.parse_args()
    for code in args.only:
        if code == "decks":
            for name, notes in decks(args.data).items():
                print(measure_deck(name, notes, args.verbose))
        elif code != "zh":
            print(measure_treebank(args.data, code, args.part, args.sentences, args.verbose))


if __name__ == "__main__":
    main()
