"""A field of one of the user's notes as a source."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from ..core.errors import ClozeError, OptionError, TargetNotFoundError
from ..core.options import Options, Pattern
from ..core.plain import plain_text
from .text import TextSource
from .wanted import Json

NOTE = "note"


class MissingFieldError(ClozeError):
    def __init__(self, name: str, names: list[str]) -> None:
        self.name = name
        super().__init__(
            f'The source note has no field "{name}". Its fields are {", ".join(names)}.'
        )


@dataclass(frozen=True, slots=True)
class SourceNote:
    id: int
    guid: str
    fields: Mapping[str, str]

    def field(self, name: str) -> str:
        if name and name not in self.fields:
            raise MissingFieldError(name, list(self.fields))
        return self.fields.get(name, "")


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
    def from_origin(cls, origin: Json) -> Self:
        return cls(**origin["fields"])

    def source(self, note: SourceNote, options: Options, tags: tuple[str, ...]) -> TextSource:
        """`options.html` must be set: fields are always HTML."""
        if self.target and options.pattern is Pattern.TARGET:
            target = plain_text(note.field(self.target))
            if not target:
                raise TargetNotFoundError(target)
            options = replace(options, target=target)
        names = {part: name for part in self.__slots__ if (name := getattr(self, part))}
        return TextSource(
            note.field(self.text),
            options,
            {"kind": NOTE, "guid": note.guid, "fields": names},
            prompt=note.field(self.prompt),
            extra=note.field(self.extra),
            tags=tags,
            note_id=note.id,
        )
