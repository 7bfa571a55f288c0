"""Train the tagger and the span scorer of each language.

python -m tools.phrases.train TREEBANKS JUDGE.py WORDNET [LANGUAGE ...]
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from cloze_addon.core.text.words import find_words
from cloze_addon.language import Language, named
from cloze_addon.language.phrase_model import (
    ANY_LANGUAGE,
    DATA,
    TAGS,
    Model,
    SpanFeatures,
    Token,
    history_features,
    marks_between,
    token_of,
    word_features,
)
from cloze_addon.language.vendor import library_folder

from .expressions import wordnet_words
from .italian import Italianiser
from .learning import fit
from .treebanks import Tree, gold_tag, load_judge, read_trees, runs, worth

SOURCES = {
    **{code: [code] for code in ("en", "de", "fr", "es", "pt", "ru", "zh", "ja", "ko")},
    "it": ["es", "fr"],
    ANY_LANGUAGE: ["en", "de", "fr", "es", "pt", "ru"],
}
_SENTENCES_FOR_ANY = 500
_FOLDS = 3
# Features that tell the tags apart less than this are dropped, which halves the models.
_LEAST_SPREAD = 6


class Example(NamedTuple):
    words: Sequence[str]
    tokens: Sequence[Token]
    marks: Sequence[str]
    tags: Sequence[str]
    worths: Mapping[tuple[int, int], float]


def examples_of(judge: ModuleType, trees: Sequence[Tree], language: Language) -> Iterator[Example]:
    for tree in trees:
        if spans := find_words(tree.text):
            words = [tree.text[start:end] for start, end in spans]
            marks = marks_between(tree.text, spans)
            yield Example(
                words,
                [token_of(language, word) for word in words],
                marks,
                [gold_tag(tree, span) for span in spans],
                {
                    (a, b): worth(judge, tree, (spans[a][0], spans[b - 1][1]))
                    for a, b in runs(marks)
                },
            )


def respelled(example: Example, words: Sequence[str], language: Language) -> Example:
    return example._replace(words=words, tokens=[token_of(language, word) for word in words])


def train(examples: Sequence[Example], hints: Mapping[str, str], prefix: str) -> dict[str, Any]:
    """The arguments of a `Model`. Only features that begin with `prefix` are used."""
    features: list[list[str]] = []
    worths: list[tuple[float, float]] = []
    # The scorer learns from tags with the mistakes that the tagger makes on new sentences.
    for fold in range(_FOLDS):
        start, stop = (len(examples) * edge // _FOLDS for edge in (fold, fold + 1))
        others = [*examples[:start], *examples[stop:]]
        model = Model(_train_tagger(others, hints, prefix), {}, hints)
        for example in examples[start:stop]:
            tags, _ = model.tag(example.tokens, example.marks)
            span = SpanFeatures(example.tokens, example.marks, tags)
            for (a, b), value in example.worths.items():
                names = [*span.edge("start", a), *span.inside(a, b), *span.edge("stop", b)]
                features.append([name for name in names if name.startswith(prefix)])
                worths.append((value, 1 - value))
    scorer = fit(features, worths, least_count=4, epochs=2, rate=0.04, dropout=0.15)
    log_odds = {name: good - bad for name, (good, bad) in scorer.items() if abs(good - bad) > 2}
    return {"tagger": _train_tagger(examples, hints, prefix), "scorer": log_odds, "hints": hints}


def _train_tagger(
    examples: Sequence[Example], hints: Mapping[str, str], prefix: str
) -> dict[str, list[int]]:
    features, targets = [], []
    for _, tokens, marks, tags, _ in examples:
        history = ["", "", *tags]
        for at, names in enumerate(word_features(tokens, marks, hints)):
            names.extend(history_features(tokens[at], history[at], history[at + 1]))
            features.append([name for name in names if name.startswith(prefix)])
            targets.append([tag == tags[at] for tag in TAGS])
    tagger = fit(features, targets, least_count=2, epochs=4, rate=0.2, dropout=0.2)
    return {
        name: [min(weight - min(row), 255) for weight in row]
        for name, row in tagger.items()
        if max(row) - min(row) >= _LEAST_SPREAD
    }


def dictionary_hints(language: Language, wordnet: Path) -> dict[str, str]:
    """The classes of common words: jieba's for Chinese, and WordNet's for English."""
    hints: dict[str, str] = defaultdict(str)
    if language.code == "zh" and (jieba := library_folder("jieba")):
        entries = [line.split() for line in (jieba / "dict.txt").read_text("utf-8").splitlines()]
        entries.sort(key=lambda entry: -int(entry[1]))
        hints.update((word, tag) for word, _, tag in entries[:60_000])
    if language.code == "en":
        for name in ("noun", "verb", "adj", "adv"):
            for word in sorted(wordnet_words(wordnet, name)):
                if word.isalpha() and language.zipf(word):
                    hints[word.lower()] += name[-1].upper() if word[0].isupper() else name[-2]
    return dict(sorted(hints.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, help="a folder of files like en_ewt-dev.conllu.xz")
    parser.add_argument("judge", type=Path, help="the script that judges a blank by its tree")
    parser.add_argument("wordnet", type=Path, help="WordNet's folder, such as /usr/share/wordnet")
    parser.add_argument("languages", nargs="*", default=list(SOURCES))
    parser.add_argument("--tuning", action="store_true", help="leave the tuning sentences out")
    arguments = parser.parse_args()
    judge = load_judge(arguments.judge)
    read: dict[str, list[Example]] = {}
    for code in arguments.languages:
        for source in set(SOURCES[code]) - set(read):
            trees = read_trees(judge, arguments.treebanks, source, "training")
            if not arguments.tuning:
                trees += read_trees(judge, arguments.treebanks, source, "tuning")
            read[source] = list(examples_of(judge, trees, named(source)))
        model = _train_language(code, [read[source] for source in SOURCES[code]], arguments.wordnet)
        data = json.dumps(model, ensure_ascii=False, separators=(",", ":"))
        (DATA / f"{code}.json.gz").write_bytes(gzip.compress(data.encode(), mtime=0))
        print(code, {part: len(table) for part, table in model.items()})


def _train_language(
    code: str, sources: Sequence[Sequence[Example]], wordnet: Path
) -> dict[str, Any]:
    if code == ANY_LANGUAGE:
        # Each sentence is seen twice: with its frequencies, and as if its language were unknown.
        firsts = zip(*(source[:_SENTENCES_FOR_ANY] for source in sources), strict=False)
        known = [example for examples in firsts for example in examples]
        pairs = [(e, respelled(e, e.words, named(""))) for e in known]
        return train([example for pair in pairs for example in pair], {}, "*")
    language = named(code)
    examples = [example for source in sources for example in source]
    if code == "it":
        italian = Italianiser(language)
        examples = [respelled(e, list(italian.words(e.words, e.tags)), language) for e in examples]
    if code == "zh":
        # Both scripts of a sentence must fall into one fold.
        examples.sort(key=lambda example: tuple(example.tags))
    return train(examples, dictionary_hints(language, wordnet), "")


if __name__ == "__main__":
    main()
