"""A video or sound file, from which the clip and the still of a sentence are cut."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from ...core.media import MediaError, MediaFile
from ...core.report import Progress
from ...core.text.canonical import digest
from ...language import Language
from ..files.decoding import UnreadableFileError
from .programs import require_programs, run_program

# Videos come first, since a film beside its subtitles is preferred to its sound track.
FILM_SUFFIXES = (
    *(".mkv", ".mp4", ".m4v", ".webm", ".avi", ".mov", ".wmv", ".mpg", ".ts"),
    *(".mp3", ".m4a", ".m4b", ".ogg", ".opus", ".flac", ".wav", ".aac"),
)
_ROOM = 250  # milliseconds on either side
# Without the demuxer, seeking takes seven times as long. A playlist must not be followed.
_MPV = ("mpv", "--no-config", "--demuxer=lavf", "--access-references=no", "--load-scripts=no")
_ALONE = ("--ytdl=no", "--osc=no", "--sid=no", "--audio-file-auto=no", "--sub-auto=no")
_SOUND = ("--vid=no", "--ao=pcm", "--audio-channels=mono", "--audio-format=s16")
_STILL = ("--aid=no", "--vo=image", "--vo-image-jpeg-quality=75", "--vf=scale=640:-2", "--frames=1")
_PROBE = "--term-playing-msg=facts ${=duration:0} ${=aid} ${=vid}"
_FACTS = re.compile(r"^facts ([\d.]+) (\S+) (\S+)", re.MULTILINE)
# Films name their sound tracks in ISO 639-2, which the older mpv does not match with ours.
_TRACK_CODES = """ar,ara cs,cze,ces da,dan de,ger,deu el,gre,ell en,eng es,spa fa,per,fas fi,fin
fr,fre,fra he,heb hi,hin hu,hun id,ind it,ita ja,jpn ko,kor nb,nor,nob nl,dut,nld pl,pol pt,por
ro,rum,ron ru,rus sv,swe th,tha tr,tur uk,ukr vi,vie zh,chi,zho"""


class Clip(NamedTuple):
    html: str
    files: tuple[MediaFile, ...]


NO_CLIP = Clip("", ())


@dataclass(frozen=True, slots=True)
class Film:
    """A file's name holds its times in the film, so `make` needs nothing else."""

    path: Path
    # Tells its files from those of other films and sound tracks.
    mark: str
    language: str
    length: int
    has_picture: bool
    # How many milliseconds later than its subtitles say a line is spoken.
    offset: int = 0

    @classmethod
    def at(cls, path: Path, language: Language) -> Self:
        if not path.is_file():
            raise UnreadableFileError(str(path), "cannot be read: check the path")
        require_programs()
        path = path.resolve()  # an absolute path is never taken for an option or an address
        silent = ("--vo=null", "--ao=null", "--audio-display=no", "--length=0.01", "--quiet")
        facts = _FACTS.search(run_program([*_MPV, *_ALONE, *silent, _PROBE, str(path)]))
        if not facts or facts[2] == "no":
            raise UnreadableFileError(path.name, "is no video or sound file, or has no sound")
        mark = digest(path.name, str(path.stat().st_size), language.code).encode().hex()[:16]
        return cls(path, mark, language.code, int(float(facts[1]) * 1000), facts[3] != "no")

    def clip(self, start: int, end: int) -> Clip:
        """For the back of a sentence that its subtitles show at this time."""
        start, end = max(0, start + self.offset - _ROOM), end + self.offset + _ROOM
        end = min(end, self.length or end)
        if end - start <= 2 * _ROOM:
            return NO_CLIP
        sound, still = (f"mwc-{self.mark}-{start}-{end}.{kind}" for kind in ("mp3", "jpg"))
        if not self.has_picture:
            return Clip(f"[sound:{sound}]", (MediaFile(sound, self),))
        html = f'<img class="still" src="{still}">[sound:{sound}]'
        return Clip(html, (MediaFile(sound, self), MediaFile(still, self)))

    def make(self, names: Sequence[str], folder: Path, progress: Progress) -> None:
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            for done, _ in enumerate(pool.map(partial(self._cut, folder), names), 1):
                progress(done, len(names))
        finally:
            pool.shutdown(cancel_futures=True)

    def _cut(self, folder: Path, name: str) -> None:
        stem, kind = name.split(".")
        start, end = (int(time) / 1000 for time in stem.split("-")[-2:])
        if kind == "mp3":  # the mpv that Anki has on Windows cannot write MP3 itself
            codes = (each for each in _TRACK_CODES.split() if each.startswith(f"{self.language},"))
            times = f"--start={start}", f"--end={end}", f"--alang={next(codes, self.language)}"
            self._play(folder, *_SOUND, *times, f"--ao-pcm-file={stem}.wav")
            run_program(["lame", "--quiet", "-b", "64", f"{stem}.wav", name], folder)
        else:
            self._play(folder, *_STILL, f"--start={(start + end) / 2}", f"--vo-image-outdir={stem}")
            for still in (folder / stem).glob("*.jpg"):
                still.replace(folder / name)
        if not (folder / name).is_file():
            raise MediaError(self.path.name, f"nothing could be cut at {start:.0f} seconds")

    def _play(self, folder: Path, *options: str) -> None:
        run_program([*_MPV, *_ALONE, "--no-terminal", *options, str(self.path)], folder)
