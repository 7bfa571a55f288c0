"""Installing a Yomitan dictionary of 500,000 entries: its time, and the process's peak memory."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from .timing import seconds

_BANKS, _ROWS = 50, 10_000
_INSTALL = """
import resource, sys
from pathlib import Path
from cloze_addon.dictionaries import Shelf
from cloze_addon.language import named
from cloze_addon.sources.meanings.installing import install
install(Shelf(Path(sys.argv[1])), Path(sys.argv[2]), named("de"))
print("Peak memory:", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, "MB (target 300)")
"""


def measure(_folder: Path) -> list[str]:
    senses = [{"tag": "li", "content": f"a sense of some length, number {n}"} for n in range(3)]
    article = {"type": "structured-content", "content": {"tag": "ol", "content": senses}}
    with TemporaryDirectory() as scratch:
        with ZipFile(path := Path(scratch, "d.zip"), "w", ZIP_DEFLATED) as archive:
            archive.writestr("index.json", json.dumps({"title": "Large", "format": 3}))
            for bank in range(_BANKS):
                rows = [[f"wort{n}x{bank}", "", "n", "", 0, [article], 0, ""] for n in range(_ROWS)]
                archive.writestr(f"term_bank_{bank + 1}.json", json.dumps(rows))
        command = [sys.executable, "-c", _INSTALL, str(Path(scratch, "shelf")), str(path)]
        taken = seconds(lambda: subprocess.run(command, check=True))
    return [f"{_BANKS * _ROWS:,} entries: {taken:.0f} s (target 60)"]
