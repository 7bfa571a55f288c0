"""Trains the two models of core/facts/ranking.py. It needs numpy.

python -m tools.facts.train FOLDER/facts/squad-en.jsonl.xz
"""

import gzip
import json
import sys
from pathlib import Path

from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.facts.ranking import MODELS, Spans
from cloze_addon.core.facts.things import Things
from cloze_addon.language import named
from cloze_addon.language.phrases import Analysis
from tools.phrases.learning import fit

from .judge import is_same, read_paragraphs, sentences


def main() -> None:
    examples, targets = [], []
    for text, answers in sentences(read_paragraphs(Path(sys.argv[1]))):
        sentence = Sentence(text)
        analysis = Analysis(named("en"), sentence.visible, sentence.spans)
        spans = Spans(Things(sentence, analysis), analysis)
        for start, stop in spans:
            blank = sentence.spans[start][0], sentence.spans[stop - 1][1]
            is_asked = any(is_same(text, answer, blank) for answer in answers)
            examples.append(
                [*spans.at_start(start), *spans.at_stop(stop), *spans.inside(start, stop)]
            )
            targets.append([float(is_asked), float(not is_asked)])
    shared = [[name for name in example if name.startswith("*")] for example in examples]
    for name, features in (("en", examples), ("any", shared)):
        learned = fit(features, targets, least_count=8, epochs=4, rate=0.04, dropout=0.15)
        weights = {feature: yes - no for feature, (yes, no) in learned.items() if yes != no}
        data = json.dumps(weights, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        (MODELS / f"{name}.json.gz").write_bytes(gzip.compress(data.encode(), mtime=0))


if __name__ == "__main__":
    main()
