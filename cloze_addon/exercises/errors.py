"""What can go wrong when making exercises, worded for the user."""

from collections.abc import Iterable

from ..core.errors import ClozeError


class ExerciseConfigError(ClozeError):
    """A setting is out of range, or contradicts another."""

    def __init__(self, kind: str, setting: str, value: object, allowed: str) -> None:
        super().__init__(f"The {kind} setting {setting} is {value!r}; make it {allowed}.")
        self.kind = kind
        self.setting = setting
        self.value = value


class DuplicateIdError(ClozeError):
    def __init__(self, point_id: str) -> None:
        super().__init__(f"Two knowledge points have the id {point_id!r}; give each its own.")
        self.point_id = point_id


class UnknownChoiceError(ClozeError):
    """A kind of exercise or a prompt type that does not exist."""

    def __init__(self, what: str, value: object, known: Iterable[str]) -> None:
        super().__init__(f"There is no {what} {value!r}; choose from {', '.join(known)}.")
        self.value = value


class PatternError(ClozeError):
    """A file of reorder patterns is malformed."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(f"Reorder patterns, {where}: {problem}.")
        self.where = where
