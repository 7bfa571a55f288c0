"""A subtitle file as a source of sentences, with a second one for their prompts."""

import io
import re
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Self

from ...core.errors import ClozeError
from ...core.options import Options
from ...core.text.markup import text_to_html
from ...language import Language, detect
from ...language.vendor import HOW_TO_GET_LIBRARIES, library
from ..text.source import TextSource
from .cues import Timed, whole_sentences
from .decoding import UnreadableFileError
from .document import Document, FileKind, Format, InputFile, ReadOptions, Sources, origin_html

_SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")

_SIGNATURE = re.compile(r"\A\s*(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?[\d:.,]{9,} +--> +\d)")
_VTT_CUE = re.compile(r"^.*-->.*(?:\n.+)*", re.MULTILINE)
# What is on the screen, but is not spoken.
_UNSPOKEN_STYLE = re.compile(r"\bsigns?\b|rub[iy]|furigana|karaoke|romaji|staff", re.IGNORECASE)
# After a film's name: ".en", "_pt-BR", ".English.sdh".
_LANGUAGE_TAG = re.compile(r"(?:[._ -]+[\[(]?[^\W\d_]+[\])]?){0,3}")
_LANGUAGE_SUFFIXES = re.compile(r"(?:\.(?:[a-z]{2,3}(?:[-_][A-Za-z]{2,4})?|forced|SDH|CC)){1,2}$")
_MOST_TRANSLATIONS = 30

# Releases of one film start at other moments, and run at 25 or 23.976 frames a second.
_SPEEDS = (1, 25 / 23.976, 23.976 / 25)
_LARGEST_SHIFT = 60_000
_STEP = 200
_LEAST_TO_TELL = 20


def _is_subtitles(file: InputFile) -> bool:
    return file.suffix in _SUFFIXES or bool(_SIGNATURE.match(file.text))


def _read(file: InputFile, choices: ReadOptions) -> "Subtitles":
    film = Subtitles.parse(file.text, name=file.name)
    if other := choices.prompt_file:
        return film.translated_by(Subtitles.parse(other.text, name=other.name))
    return film


SUBTITLES = Format("subtitles", _SUFFIXES, _is_subtitles, _read, choices=("prompt_file",))


def translations_beside(path: Path) -> list[Path]:
    """The other subtitle files whose names differ only in a language at the end."""

    def is_same_film(other: Path) -> bool:
        stems = [f".{each.stem.lower()}" for each in (path, other)]
        starts = (at for at in range(len(stems[0]) + 1) if stems[1].startswith(stems[0][:at]))
        return any(all(_LANGUAGE_TAG.fullmatch(stem, at) for stem in stems) for at in starts)

    try:
        files = [each for each in path.parent.iterdir() if each.suffix.lower() in _SUFFIXES]
    except OSError:
        return []
    return sorted(other for other in files if other != path and is_same_film(other))


@dataclass(frozen=True)
class Subtitles(Document):
    name: str
    sentences: Sequence[Timed]
    language: Language
    # The name of the file that gave the prompts, of which each sentence then has one.
    translation: str = ""
    prompts: Sequence[str] = ()
    warning: str = ""

    @classmethod
    def parse(cls, text: str, *, name: str) -> Self:
        sentences = whole_sentences(_cues(text, name))
        if not sentences:
            raise UnreadableFileError(name, "has no subtitle with words, as SRT, VTT or ASS")
        return cls(name, sentences, detect(sentence.text for sentence in sentences))

    @property
    def kind(self) -> FileKind:
        return FileKind.SUBTITLES

    @property
    def title(self) -> str:
        return _LANGUAGE_SUFFIXES.sub("", PurePath(self.name).stem)

    @property
    def sample(self) -> str:
        return "\n".join(sentence.text for sentence in self.sentences)

    def translated_by(self, other: "Subtitles") -> Self:
        """Each sentence's prompt is what the other file says at the same time."""
        theirs, is_in_step = _in_step(self.sentences, other.sentences)
        starts = [sentence.start for sentence in theirs]
        longest = max(sentence.end - sentence.start for sentence in theirs)
        prompts = []
        for own in self.sentences:
            near = theirs[bisect_left(starts, own.start - longest) : bisect_left(starts, own.end)]
            prompts.append(_said_during(own, near))
        same = [prompt == own.text for prompt, own in zip(prompts, self.sentences, strict=True)]
        if 2 * sum(same) > len(same):
            raise ClozeError(
                f"{other.name} has the same text as {self.name}, so the prompts would show the "
                "answers. Choose subtitles in your own language."
            )
        warning = ""
        if not is_in_step or not any(prompts):
            warning = f"The times in {other.name} do not fit this film: check the prompts."
        elif other.language.code and other.language == self.language:
            warning = f"{other.name} is in {other.language.name} too: prompts may show the answers."
        prompts = ["" if is_same else each for each, is_same in zip(prompts, same, strict=True)]
        return replace(self, translation=other.name, prompts=prompts, warning=warning)

    def if_fitting(self, other: "Subtitles") -> Self | None:
        """Translated by the other, if nothing speaks against that."""
        with suppress(ClozeError):
            both = self.translated_by(other)
            if not both.warning:
                return both
        return None

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """The time, the sentence and its prompt."""
        pairs = zip(self.sentences, self.prompts or [""] * len(self.sentences), strict=True)
        return [(_clock(sentence.start), sentence.text, prompt) for sentence, prompt in pairs]

    def sources(self, options: Options, *, tags: tuple[str, ...] = ()) -> Sources:
        """A film says many things twice. Only a passage keeps the repeats."""
        options = replace(options, html=False)
        if options.passage:
            return Sources([TextSource(self.sample, options, tags=tags)])
        sources: dict[str, TextSource] = {}
        for sentence, (time, text, prompt) in zip(self.sentences, self.rows, strict=True):
            if text not in sources or (prompt and not sources[text].prompt):
                sources[text] = TextSource(
                    text,
                    options,
                    prompt=text_to_html(prompt),
                    extra=origin_html(self.title, time),
                    tags=tags,
                    label=time,
                    spoken=(sentence.start, sentence.end),
                )
        return Sources(list(sources.values()))


def with_translations_beside(film: Subtitles, path: Path, own: Language) -> list[Subtitles]:
    """The film with each fitting file of its folder."""
    others = []
    for other in translations_beside(path)[:_MOST_TRANSLATIONS]:
        with suppress(ClozeError):  # the user can still choose it, and then learns the cause
            others.append(Subtitles.parse(InputFile.at(other).text, name=other.name))
    return [both for other in most_familiar_first(others, own) if (both := film.if_fitting(other))]


def most_familiar_first(files: Sequence[Subtitles], own: Language) -> list[Subtitles]:
    """Those in the user's own language, then those in English."""
    return sorted(files, key=lambda file: (file.language != own, file.language.code != "en"))


def _cues(text: str, name: str) -> list[Timed]:
    pysubs2 = library("pysubs2")
    if pysubs2 is None:
        raise ClozeError(f"{name} cannot be read. {HOW_TO_GET_LIBRARIES}")
    text = io.StringIO(text, newline=None).read()
    form = "ass" if re.search("^Dialogue:", text, re.MULTILINE) else "srt"
    if text.lstrip().startswith("WEBVTT"):
        # pysubs2 would take a comment, or the next cue's name, for text.
        form, text = "vtt", "\n\n".join(_VTT_CUE.findall(text))
    try:
        with warnings.catch_warnings(action="ignore"):  # any warning opens Anki's error box
            events = pysubs2.SSAFile.from_string(text, form, keep_html_tags=True)
    except (ValueError, LookupError) as error:
        raise UnreadableFileError(name, f"is damaged ({error}): save it again as SRT") from error
    spoken = (each for each in events if each.is_text and not _UNSPOKEN_STYLE.search(each.style))
    cues = (Timed(each.start, max(each.end, each.start + 1), each.plaintext) for each in spoken)
    return sorted(cues, key=lambda cue: cue.start)


def _in_step(own: Sequence[Timed], theirs: Sequence[Timed]) -> tuple[list[Timed], bool]:
    """Theirs, moved to where most start together with one of ours, and whether enough then do."""
    fewer = min(len(own), len(theirs))
    if fewer < _LEAST_TO_TELL:
        return sorted(theirs), True
    starts = sorted(sentence.start for sentence in own)
    votes: Counter[tuple[float, int]] = Counter()
    for speed in _SPEEDS:
        for start in (sentence.start * speed for sentence in theirs):
            first, last = (bisect_left(starts, start + way * _LARGEST_SHIFT) for way in (-1, 1))
            votes.update({(speed, round((ours - start) / _STEP)) for ours in starts[first:last]})

    def together(speed: float, steps: int) -> int:
        return sum(votes[speed, steps + near] for near in (-1, 0, 1))

    speed, steps = max(votes, key=lambda move: (together(*move), votes[move]), default=(1, 0))
    # Chance alone brings a fifth of them together.
    is_in_step = 5 * together(speed, steps) >= 2 * fewer
    if not is_in_step or together(speed, steps) < 1.2 * together(1, 0):
        speed, steps = 1, 0
    shift = steps * _STEP
    moved = (
        Timed(round(start * speed) + shift, round(end * speed) + shift, text)
        for start, end, text in theirs
    )
    return sorted(moved), is_in_step


def _said_during(own: Timed, near: Sequence[Timed]) -> str:
    def share(other: Timed) -> float:
        """Of the shorter one's time."""
        shared = min(own.end, other.end) - max(own.start, other.start)
        return shared / max(1, min(own.end - own.start, other.end - other.start))

    best = max(map(share, near), default=0)
    return " ".join(each.text for each in near if best > 0.25 and share(each) >= min(best, 0.5))


def _clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
