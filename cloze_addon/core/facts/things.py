"""Joins words into whole things that no blank may cut: figures, dates, ranges and names."""

import re
import tomllib

from ...language.phrase_model import has_frequencies
from ...language.phrases import Analysis
from ...language.traits import DATA_FOLDER
from ..cloze.sentence import Sentence

WORDS = {
    name: frozenset(words.split())
    for name, words in tomllib.loads((DATA_FOLDER / "facts/words.toml").read_text("utf-8")).items()
}

YEAR, FIGURE, MONTH, NAME = "YEAR", "FIGURE", "MONTH", "NAME"
NUMBERS = frozenset({YEAR, FIGURE, MONTH, "NUM"})
NOMINALS = NUMBERS | {NAME, "NOUN", "X"}
CONTENT = NOMINALS | {"ADJ", "VERB", "PARTICIPLE", "INFINITIVE", "ADV"}

_OBJECTS = frozenset({"DET", "ADJ", "NOUN", NAME})
_S_FORM = re.compile(r"[^isu'’]s\Z|sses\Z")
_CASE_LINKS = ("v", "vs")
_YEAR = re.compile(r"(?:1\d|20)\d\d(?:s|er)?")
_CODE = re.compile(r"[A-ZΑ-Ωα-ω][\d+]{0,3}|[IVX]{1,4}[ab]?")
_OPERATORS = frozenset("=+×÷^<>≤≥≈")
_DASHES = frozenset("-–—~")


class Things:
    """A sentence's words, each with its kind and whether it continues the word before it.

    A kind is a tag of the phrase model, or one of the four above.
    """

    def __init__(self, sentence: Sentence, analysis: Analysis) -> None:
        self.words = sentence.words
        self.lower = [word.lower() for word in self.words]
        self.marks = analysis.marks
        self._traits = analysis.language.traits
        self._is_tagged = has_frequencies(analysis.language)
        self._has_capitals = any(word.islower() for word in self.words)
        self.kinds = [self._kind(analysis, at) for at in range(len(self.words))]
        for at in range(len(self.words) - 2, -1, -1):
            if self._starts_a_name(at):
                self.kinds[at] = NAME
        self._find_the_verb()
        self.continues = [False] * (len(self.words) + 1)
        for at in range(1, len(self.words)):
            self._join(at)

    def _kind(self, analysis: Analysis, at: int) -> str:
        word, tag = self.words[at], analysis.tags[at]
        if word.lstrip("$€£¥#-−+~")[:1].isdigit():
            return YEAR if _YEAR.fullmatch(word) else FIGURE
        if word in _CASE_LINKS:
            return "ADP"
        if self.lower[at] in WORDS["sides"] and analysis.tags[at + 1 : at + 2] == ["ADJ"]:
            return "ADJ"
        if self.lower[at] in WORDS["months"] and self._is_beside_a_figure(at):
            return MONTH
        is_capitalised = word[0].isupper() and at > 0 and self._has_capitals
        if word[0] in "\\$[" or (word[1:] != word[1:].lower() and self._has_capitals):
            return NAME  # a formula or an abbreviation
        if not self._is_tagged:
            return NAME if is_capitalised else "NOUN" if len(word) > 5 else "ADP"
        if tag != "NUM" and analysis.is_name_or_number(at):
            return NAME if not word.islower() else "NOUN"
        is_name = is_capitalised and not self._traits.capital_nouns and tag in CONTENT
        is_code = _CODE.fullmatch(word) and (word != "I" or "II" in self.words)
        is_numbered = at + 1 < len(self.words) and self.words[at + 1] in ("II", "III", "IV")
        if is_numbered and word.islower():
            return "NOUN"
        return NAME if is_name or (at > 0 and is_code) else tag

    def _is_beside_a_figure(self, at: int) -> bool:
        return any(word[0].isdigit() for word in self.words[max(0, at - 2) : at + 3])

    def _find_the_verb(self) -> None:
        """The model takes some English verbs for nouns, and then a noun for the missing verb."""
        kinds = self.kinds
        if not self._traits.open_compounds or "AUX" in kinds:
            return
        if kinds[:3] == ["VERB", "NOUN", "VERB"]:  # "Loop diuretics inhibit"
            kinds[0] = "NOUN"
        verb = kinds.index("VERB", 1) if "VERB" in kinds[1:] else len(kinds)
        for at in range(1, verb):
            is_after_noun = kinds[at - 1] in ("NOUN", NAME) and not self.marks[at]
            if not (is_after_noun and kinds[at] == "NOUN" and _S_FORM.search(self.lower[at])):
                continue
            # A plural seldom stands straight before another noun or an article.
            has_object = at + 1 < verb and kinds[at + 1] in _OBJECTS and not self.marks[at + 1]
            if has_object or "VERB" not in kinds:
                kinds[at] = "VERB"
                if verb < len(kinds) and _OBJECTS.issuperset(kinds[at + 1 : verb]):
                    kinds[verb] = "NOUN"
                return

    def _starts_a_name(self, at: int) -> bool:
        """True for the first word of "Great Britain" at the start of a sentence."""
        is_capitalised = self.words[at][0].isupper() and self.kinds[at] in ("ADJ", "NOUN")
        is_first = at == 0 and not self._traits.capital_nouns and not self.marks[1]
        return is_capitalised and is_first and self.kinds[at + 1] == NAME

    def _join(self, at: int) -> None:
        before, kind = self.kinds[at - 1 : at + 1]
        mark, word = self.marks[at], self.lower[at]
        if mark:
            is_date = mark in ",." and (before, kind) in ((FIGURE, MONTH), (FIGURE, YEAR))
            is_date &= MONTH in self.kinds[max(0, at - 2) : at + 1]
            is_range = mark in _DASHES and before in NUMBERS and kind in NUMBERS
            is_initial = mark == "." and len(self.words[at - 1]) <= 2 and before == kind == NAME
            is_foreign_name = mark in "·•・" and before in NOMINALS
            is_formula = mark in _OPERATORS and len(self.words[at - 1]) <= 3
            is_joined = is_date or is_range or is_initial or is_foreign_name or is_formula
            is_owned = mark in "'’" and before == NAME and self.lower[at - 1].endswith("s")
            self.continues[at] |= is_joined or (is_owned and kind in ("NOUN", NAME))
        elif before in NUMBERS and (word.partition("/")[0] in WORDS["units"]):
            self.kinds[at], self.continues[at] = FIGURE, True
        elif before in NUMBERS and kind in NUMBERS:
            self.continues[at] = MONTH in (before, kind) or not self.words[at - 1][-1].isdigit()
            self.continues[at] |= len(word) == 3 and before == FIGURE  # 10 000
        elif kind == FIGURE and self.lower[at - 1] in WORDS["numbered"]:
            self.kinds[at - 1 : at + 1], self.continues[at] = ("NOUN", "NOUN"), True
        elif (before, kind) == (NAME, YEAR) and self._traits.open_compounds:  # Theft Act 1968
            self.continues[at] = True
        elif word in _CASE_LINKS and self.words[at - 1][0].isupper() and at + 1 < len(self.words):
            self.continues[at] = self.continues[at + 1] = True
        elif kind == NAME:
            # As in "New York" and "vitamin K".
            is_code = before == "NOUN" and _CODE.fullmatch(self.words[at]) is not None
            self.continues[at] |= is_code or (before == NAME and not self.is_possessive(at - 1))
        elif at + 1 < len(self.words) and not self.marks[at + 1] and self._links(at):
            self.continues[at] = self.continues[at + 1] = True

    def is_possessive(self, at: int) -> bool:
        return self.lower[at].endswith(("'s", "’s"))

    def _links(self, at: int) -> bool:
        """Whether a small word joins its neighbours: "5 to 10", "28 de junio", "Isle of Man"."""
        before, _, after = self.kinds[at - 1 : at + 2]
        word, opener = self.lower[at], self.lower[at - 2] if at > 1 else ""
        if before in NUMBERS and after in NUMBERS:
            if MONTH in (before, after):
                return word in WORDS["date_links"]
            is_and = self.kinds[at] == "CCONJ" and opener in WORDS["between"]
            return before == after and (is_and or word in WORDS["ranges"])
        return before == after == NAME and word in WORDS["name_links"]
