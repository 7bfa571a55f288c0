"""Forty cards with clips and stills from a ten-minute 720p film, against ffmpeg's cutting."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_addon import api
from tools.made_film import LINE_SECONDS, make_film

from .timing import DECK, collection, ratio, seconds

_CARDS = 40
_STEP = 15  # seconds from one line to the next


def measure(folder: Path) -> list[str]:
    lines = (folder / "sentences" / "en.txt").read_text("utf-8").splitlines()
    lines = [line for line in lines if line.count(".") == 1 and '"' not in line][:_CARDS]
    with TemporaryDirectory() as scratch, collection() as col:
        film = make_film(Path(scratch, "f.mkv"), lines, size="1280x720", gap=_STEP - LINE_SECONDS)
        api.generate(lines[0], max_cards=1)  # loads the language
        ours = seconds(lambda: api.add_file(col, film, deck=DECK, max_cards=1))
        files = len(list(Path(col.media.dir()).iterdir()))
        theirs = seconds(lambda: _cut_with_ffmpeg(film))
    return [ratio(f"{files} clips and stills, to ffmpeg", ours, theirs, "1")]


def _cut_with_ffmpeg(film: Path) -> None:
    """One after the other, as the usual tools do."""
    for number in range(_CARDS):
        seek = ["ffmpeg", "-y", "-loglevel", "error", "-ss", f"{number * _STEP + 0.75}", "-i", film]
        sound = ["-t", "1.5", "-vn", "-ac", "1", "-b:a", "64k", film.with_suffix(".mp3")]
        still = ["-frames:v", "1", "-vf", "scale=640:-2", film.with_suffix(".jpg")]
        for output in (sound, still):
            subprocess.run([*map(str, (*seek, *output))], check=True)
