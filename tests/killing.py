"""Kills a process in the middle of a write. KILL_ROUNDS sets how often."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = int(os.environ.get("KILL_ROUNDS", "3"))
_PROGRAM = """
import sys
from anki.collection import Collection
from cloze_addon import api
col = Collection(sys.argv[1])
print(flush=True)
{statement}
print(flush=True)
col.close()
"""


def run(statement, collection, *, kill_after=None):
    """Run `statement` on `col` in a new process. Returns the seconds it ran for."""
    command = [sys.executable, "-c", _PROGRAM.format(statement=statement), str(collection)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as child:
        assert child.stdout.readline(), "the collection did not open"
        start = time.monotonic()
        if kill_after is None:
            assert child.stdout.readline(), "the statement failed"
        else:
            time.sleep(kill_after)
            child.kill()
        return time.monotonic() - start


def moments(seconds):
    """Seeded moments, spread over a run of this length and a little beyond."""
    chance = random.Random(9)
    return [seconds * 1.2 * (n + chance.random()) / ROUNDS for n in range(ROUNDS)]
