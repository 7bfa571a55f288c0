"""Writes an exercise into a note's fields, as HTML that a person can read and edit.

Each set of options is a list whose bold item is the answer. The card shuffles a bulleted list
and leaves a numbered one as it is.
"""

import re
from collections.abc import Iterable

from ...core.text.markup import text_to_html
from ...core.wanted import ANSWER_FIELD, LANGUAGE
from ...exercises.exercise import CHINESE, ChoiceExercise, Exercise
from ...exercises.schemas import ANSWER
from ...exercises.vocabulary import KnowledgePoint

# What Anki would take for a sound, a type-in box or a cloze.
_DIRECTIVE = re.compile(r"\[(?=sound:|anki:|\[type:)|\{(?=\{)")


def note_fields(
    exercise: Exercise, point: KnowledgePoint, language: str, *, shuffle: bool
) -> dict[str, str]:
    fields = {
        "Prompt": _html(exercise.prompt),
        ANSWER_FIELD: _html(exercise.answer),
        "Word": _html(point.word),
        "Reading": _html(point.reading),
        "Meaning": _html(point.meaning),
        # Without it, some devices draw Chinese characters in their Japanese forms.
        LANGUAGE: "zh" if language == CHINESE else "",
    }
    if not isinstance(exercise, ChoiceExercise):
        return fields | {"Tiles": _list(map(_html, exercise.tiles), shuffle)}
    sets = (
        [f"<b>{_html(o.value)}</b>" if o.type == ANSWER else _html(o.value) for o in options]
        for options in exercise.option_sets
    )
    lists = "".join(_list(items, shuffle) for items in sets)
    return fields | {"Context": _html(exercise.context), "Options": lists}


def _html(text: str) -> str:
    return _DIRECTIVE.sub(r"\g<0><wbr>", text_to_html(text))


def _list(items: Iterable[str], shuffle: bool) -> str:
    tag = "ul" if shuffle else "ol"
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"
