"""Loads jieba and BudouX on first use, from the add-on package or else from pip.

Other add-ons share this interpreter and may bring their own jieba, so both libraries are
imported under private names, and jieba's dictionary never goes through its shared cache file.
"""

import heapq
import importlib.util
import io
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Literal, cast

Language = Literal["Chinese", "Japanese", "Thai"]
Splitter = Callable[[str], Iterable[str]]

LIBRARY_FOR: dict[Language, str] = {"Chinese": "jieba", "Japanese": "budoux", "Thai": "budoux"}

_VENDOR_FOLDER = Path(__file__).parent.parent / "_vendor"
_DICTIONARY_WORDS = 60_000

_lock = threading.Lock()
_splitters: dict[Language, Splitter | None] = {}
_chinese_frequencies: dict[str, int] = {}


def splitter_for(language: Language) -> Splitter | None:
    """A function from text to its pieces, or None when the library is not installed."""
    with _lock:
        if language not in _splitters:
            _splitters[language] = _load(language)
        return _splitters[language]


def is_guessed_word(word: str) -> bool:
    """Whether jieba's dictionary lacks this Simplified word, so that it could only be guessed."""
    return splitter_for("Chinese") is not None and not _chinese_frequencies.get(word)


def library_folder(name: str) -> Path | None:
    """Where the library's code is, without importing it."""
    if (_VENDOR_FOLDER / name / "__init__.py").is_file():
        return _VENDOR_FOLDER / name
    spec = importlib.util.find_spec(name)
    return Path(spec.origin).parent if spec and spec.origin else None


def _load(language: Language) -> Splitter | None:
    folder = library_folder(LIBRARY_FOR[language])
    if folder is None:
        return None
    library = _import_privately(folder)
    if language == "Japanese":
        return cast(Splitter, library.load_default_japanese_parser().parse)
    if language == "Thai":
        return cast(Splitter, library.load_default_thai_parser().parse)
    tokenizer = library.Tokenizer()
    # Filling these in skips `initialize`, the only part of jieba that logs or writes a cache.
    frequencies, tokenizer.total = tokenizer.gen_pfdict(_frequent_words(folder))
    _chinese_frequencies.update(frequencies)
    tokenizer.FREQ = _chinese_frequencies
    tokenizer.initialized = True
    return cast(Splitter, tokenizer.cut)


def _frequent_words(folder: Path) -> io.BytesIO:
    """The dictionary at the size that the add-on package ships, so that pip cuts alike."""
    entries = (folder / "dict.txt").read_bytes().splitlines()
    kept = heapq.nlargest(_DICTIONARY_WORDS, entries, key=lambda entry: int(entry.split()[1]))
    return io.BytesIO(b"\n".join(kept))


def _import_privately(folder: Path) -> ModuleType:
    name = f"{__name__}_{folder.name}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    if spec is None or spec.loader is None:
        raise ImportError(f"{folder} is not a Python package")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # jieba has invalid escapes and imports pkg_resources; any warning opens Anki's error box.
    with warnings.catch_warnings(action="ignore"):
        spec.loader.exec_module(module)
    return module
