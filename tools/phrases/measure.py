"""Judge the blanks of a four-card budget, on sentences that no model was trained on.

python -m tools.phrases.measure TREEBANKS [LANGUAGE ...]
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from pathlib import Path

from cloze_addon import api
from cloze_addon.core.text.markup import Span
from cloze_addon.core.text.words import find_words

from . import judge_blank
from .treebanks import Tree, read_trees

_CLOZE = re.compile(r"\{\{c\d+::(.*?)\}\}")
_TAG = re.compile("<[^>]*>")
# Each figure's name, and the counts that it divides.
_FIGURES = {
    "Natural": ("natural", "multi-word"),
    "Strictly natural": ("strict", "multi-word"),
    "Only a name or number": ("name", "blanks"),
    "Several words": ("multi-word", "blanks"),
    "Of those, two content words": ("two content words", "multi-word"),
    "Expressions whole": ("whole", "expressions"),
    "Expressions cut": ("cut", "expressions"),
}


def cards_of(trees: Sequence[Tree], *, singly: bool) -> list[list[list[Span]]]:
    """For each tree, the spans that each of its cards hides. The language is not given."""
    texts = [tree.text for tree in trees]
    cards: dict[str, list[list[Span]]] = {}
    for text in texts if singly else ["\n".join(dict.fromkeys(texts))]:
        for note in api.generate(text, max_cards=4):
            pieces = [unescape(_TAG.sub("", piece)) for piece in _CLOZE.split(note)]
            ends = [len("".join(pieces[: at + 1])) for at in range(len(pieces) - 1)]
            spans = list(zip(ends[::2], ends[1::2], strict=True))
            if spans not in (others := cards.setdefault("".join(pieces), [])):
                others.append(spans)
    return [cards.get(text, []) for text in texts]


def gold_expressions(tree: Tree) -> Iterator[list[Span]]:
    """Phrasal verbs, fixed phrases and compounds of common nouns."""
    for head in tree.words:
        parts = [
            word
            for word in tree.words
            if word.head == head.id
            and (
                word.deprel in ("fixed", "compound:prt")
                or (word.deprel == "compound" and word.upos == head.upos == "NOUN")
            )
        ]
        spans = sorted((word.start, word.end) for word in (head, *parts))
        if len(find_words(tree.text[spans[0][0] : spans[-1][1]])) > 1:
            yield spans


def tally(tree: Tree, cards: Sequence[Sequence[Span]]) -> Counter[str]:
    """The parts of a card in two parts are judged as two blanks."""
    counts = Counter({"sentences": 1, "cards": len(cards)})
    words = find_words(tree.text)
    for start, end in (span for card in cards for span in card):
        verdict = judge_blank.judge(tree, (start, end))
        counts.update({"blanks": 1, "name": verdict.name_or_number})
        if sum(start <= first < end for first, _ in words) > 1:
            counts.update({"multi-word": 1, "natural": verdict.natural, "strict": verdict.strict})
            counts["two content words"] += verdict.content_words > 1
    for parts in gold_expressions(tree):
        hidden = [sum(any(a <= s and e <= b for a, b in card) for s, e in parts) for card in cards]
        counts.update({"expressions": 1, "whole": len(parts) in hidden})
        counts["cut"] += any(0 < count < len(parts) for count in hidden)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument(
        "languages", nargs="*", default=["en", "de", "fr", "es", "pt", "ru", "zh", "ja"]
    )
    parser.add_argument("--tuning", action="store_true", help="measure the tuning sentences")
    parser.add_argument("--singly", action="store_true", help="give each sentence alone")
    arguments = parser.parse_args()
    columns = ["", *_FIGURES, "Cards a sentence", "Sentences a second"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for code in arguments.languages:
        trees = read_trees(arguments.treebanks, code, "tuning" if arguments.tuning else "held-out")
        api.generate(trees[0].text, max_cards=4, language=code)  # loads the language
        started = time.process_time()
        cards = cards_of(trees, singly=arguments.singly)
        speed = len(trees) / (time.process_time() - started)
        counts = sum((tally(*pair) for pair in zip(trees, cards, strict=True)), Counter())
        cells = [f"{counts[a] / counts[b]:.1%}" if counts[b] else "" for a, b in _FIGURES.values()]
        cells += [f"{counts['cards'] / len(trees):.1f}", f"{speed:.0f}"]
        print(f"| {code} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
