"""Reads a file's deck and tags: from its front matter, or from the lines of Obsidian_to_Anki."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from .syntax import module

# By key in lower case.
Properties = dict[str, list[str]]

_DECK_KEYS = ("deck", "target deck")
_CARD_HEADING = re.compile(r"#+\s.*#anki-", re.IGNORECASE)
_ANY_KEY = re.compile(r"^[^\s#:-][^:\n]*:|\A\s*\{", re.MULTILINE)
# Each is read alone, so that a template's {{date}} in another property spoils nothing.
_PROPERTY = re.compile(
    r"""^["']?(deck|tags?|target deck|file tags)["']? *:(.*(?:\n(?:[ \t\]#-].*|$))*)""",
    re.IGNORECASE | re.MULTILINE,
)
_HASH_OF_A_TAG = re.compile(r"(?<![^\s,\[])#(?=[^\s#])")
_TAG = re.compile(r"""[^\s,\[\]"']+""")


def anki_tag(tag: str) -> str:
    """Nested tags are written `a/b` in Markdown and `a::b` in Anki."""
    return "::".join(part for part in re.split("/|::", tag.lstrip("#")) if part.strip(":"))


def deck_of(properties: Properties) -> str:
    return next((name for key in _DECK_KEYS for name in properties.get(key, ()) if name), "")


def tags_of(properties: Properties) -> tuple[str, ...]:
    listed = properties.get("tags") or properties.get("tag", [])
    names = _TAG.findall(" ".join([*listed, *properties.get("file tags", ())]))
    return tuple(filter(None, map(anki_tag, names)))


def read_front_matter(lines: Sequence[str]) -> tuple[int, Properties]:
    """How many lines it takes, and what it says. A rule at the top of a file is none."""
    if not lines or lines[0].rstrip() != "---":
        return 0, {}
    ends = (at for at in range(1, len(lines)) if lines[at].rstrip() in ("---", "..."))
    end = next(ends, 0)
    text = "\n".join(lines[1:end])
    if not _ANY_KEY.search(text) or any(map(_CARD_HEADING.match, lines[1:end])):
        return 0, {}
    with suppress(ValueError, AttributeError, RecursionError):
        values = {key.lower(): value for key, value in json.loads(text).items()}
        return end + 1, {key: list(_texts(key, value)) for key, value in values.items()}
    found = ((key.lower(), value) for key, value in _PROPERTY.findall(text))
    return end + 1, {key: list(_texts(key, _yaml_value(key, value))) for key, value in found}


@lru_cache(maxsize=1024)
def _yaml_value(key: str, source: str) -> object:
    """People write `tags: #a` and `deck: Law: Tax`, which YAML has no place for."""
    yaml = module("yaml")
    first, line_end, rest = source.expandtabs(2).partition("\n")
    if key not in _DECK_KEYS:
        first = _HASH_OF_A_TAG.sub("", first)
        rest = re.sub(r"(?m)^( *- +)#", r"\1", rest)
    try:
        # This loader makes only strings, lists and dicts, so a deck "No" or "1.10" stays as it is.
        return yaml.load(f"key: {first}{line_end}{rest}", yaml.BaseLoader)["key"]
    except (yaml.YAMLError, RecursionError):
        return first.strip()


def _texts(key: str, value: object) -> Iterator[str]:
    if isinstance(value, str | int) and value not in ("null", "~", ""):
        yield str(value).strip()
    for item in value if isinstance(value, list) else ():
        # An Anki tag cannot hold a space.
        for text in _texts(key, item):
            yield text if key in _DECK_KEYS else re.sub(r"(?<!,)\s+(?![\s#])", "_", text)
