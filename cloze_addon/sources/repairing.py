"""Gives notes whose State is damaged one that works."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product

from anki.collection import Collection

from ..core.cloze.cues import without_headword
from ..core.cloze.patterns import pattern_of
from ..core.cloze.same_fronts import longest_words
from ..core.errors import ClozeError
from ..core.options import Hint, Options, Split
from ..core.recipe import MARKED_KEY, TYPED, Origin, Recipe
from ..core.report import tracked
from ..core.text.canonical import digest
from ..core.text.clozes import cloze_numbers
from ..core.text.notation import plain_text
from ..core.wanted import (
    BACK_EXTRA,
    BASIC,
    CLOZE,
    CONTEXT,
    EXERCISE,
    PROMPT,
    TEXT,
    TITLE,
    TYPE_IN,
    UNIT_ID_LENGTH,
)
from ..store.corrections import set_text, shows, take_shown_cues, text_shown
from ..store.notetypes import KINDS, STATE_FIELD
from ..store.reading import (
    Found,
    note_ids_by_guid,
    read_sources,
    read_sources_holding,
)
from ..store.state import UNKNOWN_DIGEST, Remains, Shared, State, is_a_state, remains_of
from ..store.stored import GeneratedNote, StoredNote
from ..sync.planning import Planning
from .markdown.origin import MARKDOWN
from .note_fields import FieldChoice, source_again
from .text.batches import PASSAGE_PREFIX, group_key
from .text.planning import recognise
from .text.source import TextSource
from .vocabulary.notes import group_key as exercise_group
from .vocabulary.recipe import ExerciseRecipe
from .vocabulary.recovering import recover

_REPAIRED = "Its damaged State field is repaired"
_GUESSED = (
    "Nothing was left of its State, so its source and options were guessed from its fields. "
    "Check them with Edit Source."
)
_HINTS = {Hint.LENGTH: "•}}", Hint.FIRST_LETTERS: "…}}"}
_MARKDOWN_GROUP = re.compile(r"m[\w-]{12}")
_PASSAGE_GROUP = re.compile(rf"{PASSAGE_PREFIX}[\w-]{{12,}}")


def repair(planning: Planning, found: Found) -> None:
    """Plan the repair of what is damaged in `found`, and put those notes in their groups."""
    damaged = [note for note in found.damaged if is_a_state(note.fields[STATE_FIELD])]
    if not damaged:
        return
    sentences: dict[object, list[StoredNote]] = {}
    for note in damaged:
        sentences.setdefault(_sentence_of(note), []).append(note)
    exercises = [note for note in damaged if note.note_type.kind == EXERCISE]
    repairs = _Repairs(planning.col, found, recover(planning.col, exercises))
    # What is repaired first helps the rest, so the best known goes first.
    work = sorted(sentences.values(), key=lambda same: (not _remains(same).shared, -len(same)))
    repaired = [note for same in tracked(work, planning.progress) for note in repairs.of(same)]
    for note in repaired:
        take_shown_cues(note, repairs.taken, with_title=False)
        planning.restate(note, note.state, _REPAIRED)
    # Format 1 knows a correction only by all notes of the sentence, which is about to end.
    for group in {note.state.group for note in repaired}:
        for note in found.groups[group]:
            if note.state.shared.is_corrected and not note.state.owner:
                planning.restate(note, note.state, _REPAIRED)
    planning.warnings += (note.notice(_GUESSED) for note in repairs.guessed)
    ids = {note.id for note in repaired}
    found.unreadable = [notice for notice in found.unreadable if notice.note_id not in ids]


def _sentence_of(note: StoredNote) -> object:
    """The same for the cloze notes of one unit, and for no two other notes."""
    if note.note_type.kind != CLOZE or (note.state and note.state.key == MARKED_KEY):
        return note.id
    fields = note.fields
    return tuple(plain_text(fields[name]) for name in (TEXT, PROMPT, TITLE, CONTEXT))


def _remains(notes: Sequence[StoredNote]) -> Remains:
    """The fullest."""
    remains = (remains_of(note.fields[STATE_FIELD]) for note in notes)
    return max(remains, key=lambda each: (bool(each.shared), bool(each.group)))


class _Repairs:
    """Goes by an intact sibling, else by what is left of the state, else by the fields."""

    def __init__(
        self, col: Collection, found: Found, exercises: Mapping[StoredNote, ExerciseRecipe]
    ) -> None:
        self._col = col
        self._exercises = exercises
        self._groups = found.groups
        # The sentences that have changed since the state was written, by their old text.
        self.taken: dict[str, str] = {}
        # A note of each text whose source and options had to be guessed.
        self.guessed: list[StoredNote] = []
        self._siblings = {
            name: note
            for note in found.generated
            for name in ((note.state.group, note.state.unit), _sentence_of(note))
        }

    def of(self, notes: Sequence[StoredNote]) -> list[GeneratedNote]:
        """`notes` are one sentence's. An exercise whose word is gone may stay damaged."""
        remains = _remains(notes)
        if notes[0].note_type.kind == CLOZE:
            repaired = self._cloze(notes, remains)
        elif recipe := self._exercises.get(notes[0]):
            repaired = [_exercise(notes[0], remains, recipe)]
        else:
            repaired = list(_keyed(notes[0], remains))
        for note in repaired:
            self._groups.setdefault(note.state.group, []).append(note)
            self._siblings[remains.group, remains.unit] = note
        self._siblings.pop(("", ""), None)
        return repaired

    def _cloze(self, notes: Sequence[StoredNote], remains: Remains) -> list[GeneratedNote]:
        names = (remains.group, remains.unit), _sentence_of(notes[0])
        sibling = next(filter(None, map(self._siblings.get, names)), None)
        shared = sibling.state.shared if sibling else self._shared(notes, remains)
        source = self._source(shared, notes[0])
        group, unit = sibling.state[:2] if sibling else _name(shared, source, remains)
        set_id = sibling.state.set_id if sibling else remains.set_id
        key = MARKED_KEY if pattern_of(shared.recipe.options).reads_marks else ""
        repaired = []
        for note in notes:
            own = _remains([note])
            state = State(group, unit, key, own.size, _digests(note, own), "", shared, set_id)
            repaired.append(_with_state(note, state))
        set_text(repaired, shared.recipe.text)
        if source:
            recognise(source, repaired)
        for note in repaired:  # only a corrected sibling's names are no longer those of its text
            settled = replace(note.state.shared, is_corrected=shared.is_corrected)
            note.state = note.state._replace(shared=settled)
        return repaired

    def _shared(self, notes: Sequence[StoredNote], remains: Remains) -> Shared:
        note, shared = notes[0], remains.shared
        if not (shared and shared.recipe.text):
            shared = self._of_group(remains.group, note) or self._from_fields(notes, remains)
        elif shared.origin.guid and not self._source(shared, note):
            # The damage may have hit the guid or the name of a field.
            found = self._source_by_content(note, shared.recipe.options)
            shared = replace(shared, origin=found.origin) if found else shared
        if shows(note, shared.recipe):
            return shared
        text = self.taken[shared.recipe.text] = text_shown(note, shared.recipe)
        return replace(shared, recipe=replace(shared.recipe, text=text))

    def _of_group(self, group: str, note: StoredNote) -> Shared | None:
        """As the group's other units. A text's notes were added in order, which gives its place."""
        if not (others := self._groups.get(group)):
            return None
        earlier = max((n for n in others if n.id < note.id), key=lambda n: n.id, default=None)
        places = sorted(n.state.shared.recipe.place for n in others)
        low = earlier.state.shared.recipe.place if earlier else places[0] - 2
        high = next((place for place in places if place > low), low + 2)
        shared = others[0].state.shared
        return Shared(
            shared.origin, Recipe("", shared.recipe.options, (low + high) / 2), shared.tags
        )

    def _from_fields(self, notes: Sequence[StoredNote], remains: Remains) -> Shared:
        self.guessed.append(notes[0])
        fields = notes[0].fields
        options = Options(
            # As many as there are, so that this choice of blanks stays.
            max_cards=sum(len(cloze_numbers(note.fields[TEXT])) for note in notes) or None,
            hint=next((h for h, shape in _HINTS.items() if shape in fields[TEXT]), Hint.NONE),
            html=True,
            title=plain_text(fields[TITLE]),
            type_in=bool(fields[TYPE_IN]),
        )
        if _PASSAGE_GROUP.fullmatch(remains.group):
            return Shared(TYPED, Recipe(options=replace(options, passage=True, max_cards=None)))
        if _MARKDOWN_GROUP.fullmatch(remains.group):
            return Shared(Origin(MARKDOWN), Recipe(options=options))
        if found := self._source_by_content(notes[0], options):
            known = self._of_group(group_key(found), notes[0])
            return known or Shared(found.origin, Recipe(options=found.options))
        return Shared(TYPED, Recipe(options=options))

    def _source_by_content(self, note: StoredNote, options: Options) -> TextSource | None:
        """The field of the user's that has this sentence, if just one of their notes has it."""
        sentence, *cues = (
            plain_text(without_headword(note.fields[name])) for name in (TEXT, PROMPT, BACK_EXTRA)
        )
        ways = [
            replace(options, pattern=pattern, split=split)
            for pattern in (options.pattern, "marked")
            for split in (options.split, Split.LINES, Split.SENTENCES)
        ]
        found: dict[int, TextSource] = {}
        for original in read_sources_holding(self._col, longest_words(sentence)):
            names = {plain_text(value): name for name, value in original.fields.items()}
            prompt, extra = (cue and names.get(cue, "") for cue in cues)
            for name, way in product((n for n in original.fields if n != prompt), ways):
                with suppress(ClozeError):
                    source = FieldChoice(name, prompt, (extra,)).source(original, way, ())
                    if any(shows(note, Recipe(unit.text, way)) for unit in source.units):
                        found.setdefault(original.id, source)
        return found.popitem()[1] if len(found) == 1 else None

    def _source(self, shared: Shared, note: StoredNote) -> TextSource | None:
        """As far as the collection has it."""
        origin, recipe = shared.origin, shared.recipe
        if origin == TYPED:
            prompt, extra = note.fields[PROMPT], without_headword(note.fields[BACK_EXTRA])
            return TextSource(recipe.text, recipe.options, TYPED, prompt, extra)
        if original := self._originals.get(origin.guid):
            with suppress(ClozeError):
                (source,) = read_sources(self._col, [original])
                return source_again(origin, source, recipe.options, shared.tags)
        return None

    @cached_property
    def _originals(self) -> dict[str, int]:
        return note_ids_by_guid(self._col)


def _name(shared: Shared, source: TextSource | None, remains: Remains) -> tuple[str, str]:
    """A group is named after its source note or its sentence. Other names can only be salvaged."""
    recipe = shared.recipe
    alone = TextSource(recipe.text, replace(recipe.options, split=Split.NONE), shared.origin)
    own = alone.units[0].id if alone.units else digest(recipe.text, length=UNIT_ID_LENGTH)
    if source is None or (shared.origin == TYPED and recipe.options.passage):
        return remains.group or group_key(alone), remains.unit or own
    is_intact = any(unit.id == remains.unit for unit in source.units)
    return group_key(alone), remains.unit if is_intact else own


def _keyed(note: StoredNote, remains: Remains) -> Iterator[GeneratedNote]:
    """A Markdown block finds its note again by the marker. An exercise needs its recipe."""
    group, shared = remains.group or f"m{digest(note.guid)}", remains.shared
    if note.note_type.kind == BASIC:
        shared = shared or Shared(Origin(MARKDOWN), Recipe())
        remains = remains._replace(unit=group, key=BASIC)
    if shared and remains.key:
        name = group, remains.unit, remains.key, 0
        yield _with_state(note, State(*name, _digests(note, remains), "", shared, remains.set_id))


def _exercise(note: StoredNote, remains: Remains, recipe: ExerciseRecipe) -> GeneratedNote:
    name = exercise_group(recipe.guid, recipe.setup.fields), recipe.unit, recipe.form, 0
    shared = Shared(Origin(EXERCISE, recipe.guid), Recipe(details=recipe.to_json()))
    return _with_state(note, State(*name, _digests(note, remains), "", shared, remains.set_id))


def _with_state(note: StoredNote, state: State) -> GeneratedNote:
    return GeneratedNote(note.id, note.guid, note.note_type, note.values, note.tags, state)


def _digests(note: StoredNote, remains: Remains) -> str:
    unknown = UNKNOWN_DIGEST * len(KINDS[note.note_type.kind].generated)
    return remains.digests if len(remains.digests) == len(unknown) else unknown
