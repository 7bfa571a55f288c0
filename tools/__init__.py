"""Development tools. Start from `python3 tools/dev.py --help`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
