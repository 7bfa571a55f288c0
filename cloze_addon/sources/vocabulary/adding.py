"""Drafts the exercises of some vocabulary notes, and plans adding them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from anki.collection import Collection

from ...core.errors import MissingFieldError, OptionError
from ...core.recipe import Origin
from ...core.report import Notice, Progress, tracked
from ...core.text.canonical import digest
from ...core.wanted import EXERCISE
from ...exercises.batch import ExerciseBatch, Material, forms_of, populator_for
from ...exercises.config import ExerciseGeneratorConfig
from ...exercises.exercise import (
    CHINESE,
    FILL_BLANK,
    MULTIPLE_CHOICE,
    REORDER,
    Exercise,
    Refusal,
    Wishes,
)
from ...exercises.patterns import Patterns
from ...exercises.schemas import KnowledgePoint
from ...store.collection import check_deck
from ...store.reading import read_generated
from ...sync.plan import Group, Match, Plan, Policy
from ...sync.planning import Planning
from .notes import (
    SentenceFields,
    VocabularyFields,
    group_key,
    notes_in_deck,
    read_own_notes,
    read_sentences,
    read_words,
    reorder_answers,
)
from .recipe import ExerciseRecipe, Inputs, Setup

ADD_EXERCISES = "Add Multi-Word Cloze Exercises"

Name = tuple[str, str]  # Of an exercise: its vocabulary note's guid, and its form.


@dataclass(frozen=True)
class Request:
    """The same request on the same collection gives the same exercises."""

    note_ids: Sequence[int]
    fields: VocabularyFields
    kinds: Sequence[str] = (MULTIPLE_CHOICE,)
    prompt_types: Sequence[str] = ()
    sentence_deck: str = ""
    sentence_fields: SentenceFields | None = None
    minimal_pairs: Sequence[tuple[str, ...]] = ()
    patterns: Patterns = field(default_factory=Patterns)
    config: ExerciseGeneratorConfig = field(default_factory=ExerciseGeneratorConfig)
    populator: str = ""  # Empty to go by the prompt types, or else by the words.
    # The guids of the words that an exercise must not offer.
    struck: Mapping[Name, frozenset[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(len(pair) < 2 for pair in self.minimal_pairs):
            raise OptionError('A minimal pair needs two words: write them as [("买", "卖")].')


class Draft:
    """The exercises that a request would add. Those that exist are left as they are."""

    def __init__(self, col: Collection, request: Request, progress: Progress) -> None:
        self.skipped: list[Notice] = []
        self.results: dict[Name, Exercise | Refusal] = {}
        self.request = request
        self._note_ids: dict[str, int] = {}
        self._inputs = self._read(col, progress)
        points = [word.point for word in self._inputs.words.values()]
        self.populator = request.populator or populator_for(points, request.prompt_types)
        forms = forms_of(self.populator, request.kinds, request.prompt_types)
        self._require_sentences(forms)

        keys = {point.id: group_key(point.id, request.fields) for point in points}
        found = read_generated(col, set(keys.values()))
        stored = {guid: found.groups.get(key, []) for guid, key in keys.items()}
        self.existing = {
            guid: [note for note in notes if note.state.key in forms]
            for guid, notes in stored.items()
        }
        names = []
        for point in self._askable(points, {g for g in keys if keys[g] in found.damaged_groups}):
            have = {note.state.key for note in stored[point.id]}
            names += [(point.id, form) for form in forms if form not in have]
        # One form at a time, so that a word's exercises are not new on the same day.
        names.sort(key=lambda name: forms.index(name[1]))

        examples = tracked(list(self._inputs.examples()), progress)
        material = Material(
            self.populator, points, examples, request.patterns, request.minimal_pairs
        )
        self._batch = ExerciseBatch(material, request.config)
        self._batch.used_answers |= reorder_answers(n for ns in stored.values() for n in ns)
        for name in tracked(names, progress):
            self.make(name, request.struck.get(name, frozenset()))

    def make(self, name: Name, struck: frozenset[str]) -> None:
        self.results[name] = self._batch.make(*name, Wishes(struck=struck))

    def point(self, guid: str) -> KnowledgePoint:
        return self._inputs.words[guid].point

    def add_to(self, planning: Planning, deck: str, tags: tuple[str, ...]) -> None:
        request = self.request
        selection = digest(*self._inputs.words)
        setup = Setup(
            selection, self.populator, request.fields, request.sentence_fields, request.config
        )
        groups = {
            guid: Group(
                group_key(guid, request.fields),
                Origin(EXERCISE, guid),
                deck,
                untouched=notes,
                stamp=None,
            )
            for guid, notes in self.existing.items()
        }
        planning.skipped += self.skipped
        results = tracked(list(self.results.items()), planning.progress)
        for position, ((guid, form), made) in enumerate(results):
            word = self.point(guid).word
            if isinstance(made, Refusal):
                planning.skipped.append(
                    Notice(f"{word} ({form})", made.reason, self._note_ids[guid])
                )
                continue
            struck = tuple(sorted(request.struck.get((guid, form), ())))
            pairs = tuple(pair for pair in request.minimal_pairs if word in pair)
            recipe = ExerciseRecipe(setup, guid, form, struck, pairs, request.patterns)
            wanted = recipe.wanted(made, self._inputs, tags)
            wanted.rank = 0, position
            groups[guid].matches.append(Match(wanted))
        for group in groups.values():
            planning.add(group)

    def _read(self, col: Collection, progress: Progress) -> Inputs:
        request = self.request
        notes = read_own_notes(col, request.note_ids)
        self._note_ids = {note.guid: note.id for note in notes}
        for other in sorted(set(request.note_ids).difference(self._note_ids.values())):
            reason = "It is not in the collection, or is itself a generated note."
            self.skipped.append(Notice(f"Note {other}", reason, other))
        words, failures = read_words(notes, request.fields, progress)
        missing = [error for error in failures.values() if isinstance(error, MissingFieldError)]
        if missing and len(missing) == len(notes):
            raise missing[0]
        self.skipped += (note.notice(str(error)) for note, error in failures.items())
        if not (request.sentence_deck and request.sentence_fields):
            return Inputs(words, {})
        in_deck = read_own_notes(col, notes_in_deck(col, request.sentence_deck))
        return Inputs(words, read_sentences(in_deck, request.sentence_fields, progress))

    def _require_sentences(self, forms: Sequence[str]) -> None:
        request = self.request
        has_patterns = self.populator == CHINESE or request.patterns.templates
        needed = FILL_BLANK in forms or (REORDER in forms and not has_patterns)
        if needed and not (request.fields.example or request.sentence_deck):
            raise OptionError(
                "These exercises need sentences: choose an example field or a sentence deck."
            )

    def _askable(self, points: Sequence[KnowledgePoint], damaged: set[str]) -> list[KnowledgePoint]:
        first: dict[tuple[str, str, str], KnowledgePoint] = {}
        # Of two equal notes, the one that has exercises is the one that counts.
        for point in sorted(points, key=lambda point: not self.existing[point.id]):
            if point.id in damaged:
                reason = "It has an exercise whose state cannot be read. Sync to see which."
            elif first.setdefault((point.word, point.reading, point.meaning), point) is not point:
                reason = "Another selected note has the same word and meaning."
            else:
                continue
            self.skipped.append(Notice(point.word, reason, self._note_ids[point.id]))
        return list(first.values())


def plan_exercises(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    request: Request,
    deck: str,
    tags: tuple[str, ...] = (),
) -> Plan:
    planning = Planning(col, ADD_EXERCISES, policy, progress)
    check_deck(col, deck)
    Draft(col, request, progress).add_to(planning, deck, tags)
    return planning.finish()
