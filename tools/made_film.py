"""Makes a short film in which each line has a pitch of its own, for tests and the benchmark."""

import math
import struct
import subprocess
import wave
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

_RATE = 8000
LINE_SECONDS = 3


def pitch_of_line(number: int) -> int:
    return 300 + 40 * number


def make_film(path: Path, lines: Sequence[str], *, size: str = "160x90", gap: int = 0) -> Path:
    """Writes the film, and its subtitles beside it. `gap` is more silence after each line."""
    step, sound = LINE_SECONDS + gap, path.with_name("sound.wav")
    with wave.open(str(sound), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        for number in range(len(lines)):
            turn = 2 * math.pi * pitch_of_line(number) / _RATE
            tone = [int(12000 * math.sin(turn * at)) for at in range(_RATE)]
            file.writeframes(bytes(2 * _RATE) + struct.pack(f"<{_RATE}h", *tone))
            file.writeframes(bytes(2 * _RATE * (step - 2)))
    picture = f"av://lavfi:testsrc=size={size}:rate=24:duration={step * len(lines)}"
    codecs = "--ovc=mpeg4", "--oac=flac"
    command = ["mpv", "--no-config", picture, f"--audio-file={sound}", *codecs, f"--o={path}"]
    subprocess.run(command, check=True, capture_output=True)
    sound.unlink()
    cues = (
        f"{n + 1}\n{_clock(n * step + 1)} --> {_clock(n * step + 2)}\n{line}\n\n"
        for n, line in enumerate(lines)
    )
    path.with_suffix(".srt").write_text("".join(cues), encoding="utf-8")
    return path


def pitch_of_clip(clip: Path, scratch: Path) -> int:
    """How often its one second of tone crosses zero upward."""
    subprocess.run(["lame", "--quiet", "--decode", clip, scratch], check=True)
    with wave.open(str(scratch)) as file:
        samples = struct.unpack(f"<{file.getnframes()}h", file.readframes(file.getnframes()))
    loud = [sample > 0 for sample in samples if abs(sample) > 3000]
    return sum(after and not before for before, after in pairwise(loud))


def _clock(seconds: int) -> str:
    return f"00:{seconds // 60:02}:{seconds % 60:02},000"
