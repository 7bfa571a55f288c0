"""Judge the options of generated questions by an independent Chinese thesaurus.

    python3 -m tools.exercise_quality VOCABULARY.tsv THESAURUS.txt

The thesaurus is the extended Tongyici Cilin as text, with lines such as `Aa01A01= 人 士 人物`.
It is not part of the project. Only the word, reading and meaning of the vocabulary are used.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from cloze_addon.exercises import ChineseSchemaPopulator, MultipleChoiceGenerator
from cloze_addon.sources.vocabulary.files import read_vocabulary

Question = tuple[str, Sequence[str]]  # The answer and its distractors.
CLASS_LEVELS = {"middle class": 2, "small class": 4}  # Lengths of a code's prefix.


def read_thesaurus(path: Path) -> dict[str, set[str]]:
    codes = defaultdict(set)
    for line in path.read_text("utf-8-sig").splitlines():
        code, *words = line.split()
        for word in words:
            codes[word].add(code)
    return dict(codes)


def judge(name: str, questions: Sequence[Question], codes: dict[str, set[str]]) -> str:
    """Words that the thesaurus lacks are not judged."""
    known = [(a, [w for w in wrong if w in codes]) for a, wrong in questions if a in codes]
    with_synonym = sum(
        any(code.endswith("=") for word in wrong for code in codes[word] & codes[answer])
        for answer, wrong in known
    )
    pairs = [(codes[answer], codes[word]) for answer, wrong in known for word in wrong]
    figures = [f"{with_synonym / len(known):.2%} of {len(known):,} questions hold a synonym"]
    for level, length in CLASS_LEVELS.items():
        same = sum(bool({c[:length] for c in a} & {c[:length] for c in b}) for a, b in pairs)
        figures.append(f"{same / len(pairs):.1%} of distractors in the answer's {level}")
    return f"{name}: {'; '.join(figures)}"


def report(vocabulary: Path, thesaurus: Path) -> Iterator[str]:
    points = [replace(p, pos="", tags=()) for p in read_vocabulary(vocabulary).points]
    words = {point.id: point.word for point in points}
    codes = read_thesaurus(thesaurus)
    rng = Random(1)
    schema = ChineseSchemaPopulator(points).populate_multiple_choice()
    generator = MultipleChoiceGenerator(schema, rng=rng)
    for prompt_type in schema.prompt_types:
        made = [e for point in points if (e := generator.generate(point.id, prompt_type.id))]
        yield f"{prompt_type.id}: {len(made) / len(points):.2%} of {len(points):,} words get one"
        for name, sets in (("first set", slice(1)), ("all sets", slice(None))):
            questions = [
                (
                    words[exercise.knowledge_point_id],
                    [words[o.knowledge_point_id] for o in options if o.type == "distractor"],
                )
                for exercise in made
                for options in exercise.option_sets[sets]
            ]
            yield judge(f"  {name}", questions, codes)
    listed = list(words.values())
    drawn = [(word, [w for w in rng.sample(listed, 3) if w != word]) for word in listed]
    yield judge("random picks", drawn, codes)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(*report(Path(sys.argv[1]), Path(sys.argv[2])), sep="\n")
