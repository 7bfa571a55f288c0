"""What can be wrong with a file that the user chose."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import ClozeError


class UnreadableFileError(ClozeError):
    """The file is missing, locked, too large or not text."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name} {reason}.")
        self.name = name
        self.reason = reason


@dataclass(frozen=True)
class EncodingCandidate:
    encoding: str
    label: str
    preview: str
    """The first lines that are not plain ASCII, as this encoding reads them."""


class UnknownEncodingError(ClozeError):
    """The bytes do not say what they mean. `candidates` can read them, the likeliest first."""

    def __init__(
        self, name: str, line: int, candidates: Sequence[EncodingCandidate], tried: str | None
    ) -> None:
        example = f", such as --encoding {candidates[0].encoding}" if candidates else ""
        super().__init__(
            f"{name}, line {line}, is not {tried or 'UTF-8 or UTF-16'}: save the file as UTF-8, "
            f"or name its encoding with --encoding{example}."
        )
        self.name = name
        self.line = line
        self.candidates = tuple(candidates)


class NoSuchEncodingError(ClozeError):
    def __init__(self, encoding: str) -> None:
        super().__init__(
            f"There is no encoding “{encoding}”: use a name such as cp1252, gbk or shift_jis."
        )
        self.encoding = encoding


class NoSuchColumnError(ClozeError):
    def __init__(self, column: str | int, header: Sequence[str], width: int) -> None:
        names = f"{', '.join(filter(None, header))}, or " if header else ""
        numbers = f"a number from 1 to {width}" if width > 1 else "the number 1"
        super().__init__(f"The file has no column “{column}”: choose {names}{numbers}.")
        self.column = column
        self.header = tuple(header)
        self.width = width
