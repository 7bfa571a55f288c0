"""Runs mpv and lame, which Anki brings on Windows and macOS."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from ...core.errors import ClozeError

_LONGEST_RUN = 60  # seconds


class MissingProgramError(ClozeError):
    def __init__(self) -> None:
        super().__init__(
            "The cards get no sound or picture, because mpv or lame is missing. "
            "Install both, as with: sudo apt install mpv lame"
        )


def require_programs() -> None:
    if not all(shutil.which(_located([name])[0][0]) for name in ("mpv", "lame")):
        raise MissingProgramError


def run_program(command: Sequence[str], folder: Path | None = None) -> str:
    """What it printed. Callers go by the files that it wrote, as mpv succeeds with none."""
    located, environment = _located(list(command))
    try:
        # A pipe would stay open for as long as any process that mpv has started.
        with TemporaryFile() as printed:
            subprocess.run(
                located,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=subprocess.DEVNULL,
                timeout=_LONGEST_RUN,
                check=False,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            printed.seek(0)
            return printed.read().decode(errors="replace")
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ClozeError(f"{command[0]} could not be run: {error}") from error


def _located(command: list[str]) -> tuple[list[str], dict[str, str]]:
    """Inside Anki, Anki knows where its programs are. Elsewhere they are on the path."""
    sound = sys.modules.get("aqt.sound")
    return sound._packagedCmd(command) if sound else (command, dict(os.environ))
