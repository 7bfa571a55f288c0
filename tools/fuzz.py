"""Runs the property tests of our own parsers on random input, each for some minutes.

    python3 tools/dev.py fuzz [--minutes N] [NAME ...]

Make a test of whatever it finds.
"""

import argparse
import subprocess
import sys
import time

TARGETS = {
    "plain": "tests/core/cloze/test_real_text.py::test_any_plain_text_keeps_the_promise",
    "html": "tests/core/cloze/test_real_text.py::test_any_field_keeps_the_promise",
    "broken-html": "tests/core/cloze/test_real_text.py::"
    "test_broken_html_gives_whole_notes_that_count_as_unedited",
    "blanks": "tests/core/cloze/test_marked.py::test_the_numbers_are_those_that_anki_finds",
    "markdown": "tests/sources/markdown",
    "state": "tests/store/test_state.py::test_damage_is_never_read_as_another_state",
    "history": "tests/sync/test_any_history.py",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--minutes", type=float, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TARGETS):
        parser.error(f"there is no target {', '.join(unknown)}")
    failed = [name for name in arguments.names or TARGETS if not _survives(name, arguments.minutes)]
    print(f"Failed: {', '.join(failed)}" if failed else "Nothing found.")
    return int(bool(failed))


def _survives(name: str, minutes: float) -> bool:
    """Short rounds, since a run that is cut off while shrinking would hide what it found."""
    command = [sys.executable, "-m", "pytest", "-q", "--hypothesis-profile=fuzz", TARGETS[name]]
    deadline = time.monotonic() + minutes * 60
    rounds = 0
    while time.monotonic() < deadline:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            print(done.stdout, done.stderr)
            return False
        rounds += 1
    print(f"{name}: {rounds} rounds passed", flush=True)
    return True


if __name__ == "__main__":
    sys.exit(main())
