"""What can go wrong when making exercises, worded for the user."""

from ..core.errors import ClozeError


class ExerciseConfigError(ClozeError):
    """A setting is out of range, or contradicts another."""

    def __init__(self, kind: str, setting: str, value: object, allowed: str) -> None:
        super().__init__(f"The {kind} setting {setting} is {value!r}; make it {allowed}.")
        self.kind = kind
        self.setting = setting
        self.value = value
