"""Only the blanks that the user clicks in the preview."""

from ..cloze.chunks import Arrangement
from ..cloze.sentence import Sentence
from ..errors import NothingToHideError
from ..options import Options
from .pattern import Pattern, Setting


class ByHand(Pattern):
    name = "by-hand"

    def arrangements(
        self, sentence: Sentence, options: Options, setting: Setting
    ) -> list[Arrangement]:
        raise NothingToHideError("Click the words to hide in the preview, or drag across several.")
