"""Reads the deck and tags from YAML front matter. Anki ships no YAML library."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_KEY = re.compile(r"([^\s#:-][^:]*):\s*(.*)")
_BLOCK_SCALAR = re.compile(r"[>|][+-]?")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'""")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*)?$")
_TAG = re.compile(r"""[^\s,\[\]"']+""")


@dataclass(frozen=True)
class FrontMatter:
    line_count: int = 0
    deck: str = ""
    tags: tuple[str, ...] = ()


def anki_tag(tag: str) -> str:
    """Nested tags are written `a/b` in Markdown and `a::b` in Anki."""
    return "::".join(part for part in re.split("/|::", tag.lstrip("#")) if part.strip(":"))


def read_front_matter(lines: Sequence[str]) -> FrontMatter:
    if not lines or lines[0].rstrip() != "---":
        return FrontMatter()
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for index in range(1, len(lines)):
        line = lines[index].rstrip()
        if line in ("---", "...") and values:
            deck = next(filter(None, map(_scalar, values.get("deck", ()))), "")
            return FrontMatter(index + 1, deck, _tags(values.get("tags") or values.get("tag", ())))
        if key := _KEY.fullmatch(line):
            first = "" if _BLOCK_SCALAR.fullmatch(key[2]) else key[2]
            current = values[key[1].strip("\"' ").lower()] = [first]
        elif line.lstrip().startswith("#") and "#anki-" not in line.lower():
            continue
        elif values and line.startswith((" ", "\t", "-", "]")):
            current.append(line.strip().removeprefix("- "))
        elif line:
            break  # the first line was only a rule
    return FrontMatter()


def _scalar(value: str) -> str:
    value = value.strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip()
    if quoted := _QUOTED.match(value):
        return re.sub(r'\\(["\\])', r"\1", quoted[1] or "") or (quoted[2] or "").replace("''", "'")
    value = value.partition(" #")[0].strip()
    return "" if value in ("null", "~") or value.startswith("#") else value


def _tags(values: Sequence[str]) -> tuple[str, ...]:
    # An Anki tag cannot hold a space.
    text = " ".join(
        _QUOTED.sub(_without_spaces, _COMMENT.sub("", value)) for value in values if value != "null"
    )
    return tuple(filter(None, map(anki_tag, _TAG.findall(text))))


def _without_spaces(quoted: re.Match[str]) -> str:
    tags = quoted[0][1:-1].split(",")
    return ",".join("_".join(tag.split()).replace("_#", ",") for tag in tags)
