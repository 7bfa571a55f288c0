"""The parts of jieba and budoux that go into the package, since an add-on cannot use pip."""

from importlib.metadata import distribution
from pathlib import Path

DICTIONARY_WORDS = 60_000

_JIEBA_FILES = (
    "jieba/__init__.py",
    "jieba/_compat.py",
    "jieba/finalseg/__init__.py",
    "jieba/finalseg/prob_emit.py",
    "jieba/finalseg/prob_start.py",
    "jieba/finalseg/prob_trans.py",
)
_BUDOUX_FILES = (
    "budoux/__init__.py",
    "budoux/html_processor.py",
    "budoux/parser.py",
    "budoux/skip_nodes.json",
    "budoux/models/ja.json",
    "budoux/models/th.json",
)
# jieba's release on PyPI leaves its licence out.
_JIEBA_LICENCE = Path(__file__).with_name("jieba-LICENSE.txt")


def vendored_files() -> dict[str, bytes]:
    """The content of the vendor folder, by path inside it, taken from the installed libraries."""
    files = {name: _installed(name) for name in (*_JIEBA_FILES, *_BUDOUX_FILES)}
    files["jieba/dict.txt"] = _most_frequent(_installed("jieba/dict.txt"))
    files["jieba/LICENSE"] = _JIEBA_LICENCE.read_bytes()
    budoux_files = distribution("budoux").files or []
    files["budoux/LICENSE"] = next(f for f in budoux_files if f.name == "LICENSE").read_binary()
    return files


def _installed(name: str) -> bytes:
    library = distribution(name.partition("/")[0])
    return Path(str(library.locate_file(name))).read_bytes()


def _most_frequent(dictionary: bytes) -> bytes:
    """Cut jieba's `word frequency tag` lines to the commonest words, without the unused tag."""
    entries = [line.split()[:2] for line in dictionary.splitlines()]
    entries.sort(key=lambda entry: int(entry[1]), reverse=True)
    return b"".join(b"%s %s\n" % tuple(entry) for entry in sorted(entries[:DICTIONARY_WORDS]))
