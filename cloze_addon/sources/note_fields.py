"""A field of one of the user's notes as a source."""

from dataclasses import dataclass, replace
from typing import Self

from ..core.cloze.patterns import pattern_of
from ..core.errors import OptionError, TargetNotFoundError
from ..core.options import Options
from ..core.recipe import Origin
from ..core.text.notation import plain_text
from ..core.wanted import SourceNote
from .text.source import TextSource

NOTE = "note"


@dataclass(frozen=True, slots=True)
class FieldChoice:
    """The names of the fields that play each part. Only `text` is needed."""

    text: str
    prompt: str = ""
    extra: str = ""
    target: str = ""

    def __post_init__(self) -> None:
        if not self.text:
            raise OptionError("Choose the field that holds the sentence.")
        if self.prompt == self.text:
            raise OptionError("The prompt would show the answer: choose another field for it.")

    @classmethod
    def from_origin(cls, origin: Origin) -> Self | None:
        """None for a text that is not a note's field."""
        return cls(**origin.details["fields"]) if origin.kind == NOTE else None

    @property
    def names(self) -> dict[str, str]:
        """By part, those that were chosen."""
        return {part: name for part in self.__slots__ if (name := getattr(self, part))}

    def source(self, note: SourceNote, options: Options, tags: tuple[str, ...]) -> TextSource:
        """`options.html` must be set: fields are always HTML."""
        text, prompt, extra, target = (note.field(getattr(self, part)) for part in self.__slots__)
        if self.target and pattern_of(options).takes_target:
            options = replace(options, target=plain_text(target))
            if not options.target:
                raise TargetNotFoundError("")
        order, chosen = list(note.fields), self.names
        # How many fields there are and where the chosen ones stand, to see a renaming by.
        positions = [len(order), *map(order.index, chosen.values())]
        origin = Origin(NOTE, note.guid, {"fields": chosen, "positions": positions})
        return TextSource(text, options, origin, prompt, extra, tags, note_id=note.id)


def source_again(
    origin: Origin, note: SourceNote, options: Options, tags: tuple[str, ...]
) -> TextSource:
    """The source that `origin` describes, as the note is now. A renamed field is followed."""
    chosen, order = dict(origin.details["fields"]), list(note.fields)
    count, *positions = origin.details["positions"]
    for (part, name), position in zip(origin.details["fields"].items(), positions, strict=True):
        if name not in order and count == len(order) and order[position] not in chosen.values():
            chosen[part] = order[position]
    source = FieldChoice(**chosen).source(note, options, tags)
    return replace(source, origin=origin) if chosen == origin.details["fields"] else source
