"""How long the dialog holds up Anki's window, and what the add-on adds to Anki's start."""

import subprocess
import sys
import time
from pathlib import Path

from .. import ROOT, offline

RESULT = "result: "


def measure(folder: Path) -> list[str]:
    """Real Anki runs in a process of its own, since one process can start it only once."""
    session = [sys.executable, "-m", "tools.bench.ui_session", str(folder.resolve())]
    run = subprocess.run(
        offline.wrap([*session, str(time.time())]),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=1800,
        check=False,
    )
    if run.returncode:
        raise RuntimeError(f"Anki failed during the measurement:\n{run.stdout}{run.stderr}")
    lines = run.stdout.splitlines()
    return [line.removeprefix(RESULT) for line in lines if line.startswith(RESULT)]
