"""The state that each generated note carries in a field. docs/format.md specifies it.

It is one run of ASCII letters, digits and `.-_=`, which no editor rewrites, which holds no cloze
markup, and which Find and Replace on the user's words does not hit.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from typing import NamedTuple

import orjson

from ..core.recipe import Origin, Recipe
from ..core.text.canonical import canonical, digest
from .errors import StateError
from .notetypes import KINDS

FORMAT_VERSION = 1
PREFIX = f"mwc{FORMAT_VERSION}"
_ANY_VERSION = re.compile(r"mwc([0-9]{1,9})\.[\w.=-]*", re.ASCII)
_DIGEST_LENGTH = 6


@dataclass(frozen=True)
class Shared:
    """The part that the notes of one unit have in common."""

    origin: Origin
    recipe: Recipe
    # The tags that we gave, as opposed to the user's.
    tags: tuple[str, ...] = ()
    # The rest describes the whole group when this note was written. The highest revision holds.
    revision: int = 0
    # A digest of the source, by which an unchanged one is skipped unread.
    stamp: str = ""
    # The ids of all its units, which tells a unit whose notes were deleted from a new one.
    roster: str = ""

    @cached_property
    def encoded(self) -> str:
        values = {name: getattr(self, name) for name in self.__dataclass_fields__}
        values |= {"origin": self.origin.to_json(), "recipe": self.recipe.to_json()}
        filled = {name: value for name, value in values.items() if value}
        return urlsafe_b64encode(orjson.dumps(filled)).decode()


class State(NamedTuple):
    group: str
    unit: str
    key: str
    size: int
    # Of each generated field as we wrote it, which is how a hand edit is noticed.
    digests: str
    # A digest of the change that the user declined, so that they are not asked again.
    declined: str
    shared: Shared

    def encode(self) -> str:
        group, unit, key, size, digests, declined, shared = self
        body = f"{PREFIX}.{group}.{unit}.{key}.{size}.{digests}.{declined}.{shared.encoded}"
        return f"{body}.{zlib.crc32(body.encode()):08x}"

    def with_digest(self, index: int, html: str) -> "State":
        start = index * _DIGEST_LENGTH
        digests = self.digests[:start] + field_digest(html) + self.digests[start + _DIGEST_LENGTH :]
        return self._replace(digests=digests)

    def digest_at(self, index: int) -> str:
        return self.digests[index * _DIGEST_LENGTH : (index + 1) * _DIGEST_LENGTH]


def decode_state(field: str) -> State | None:
    """None for a note that has none: one that the user added to our note type."""
    if not field.startswith(f"{PREFIX}.") or "<" in field or "&" in field or " " in field:
        if not canonical(field):
            return None
        match = _ANY_VERSION.search(field)
        if match and int(match[1]) > FORMAT_VERSION:
            raise StateError("A newer Multi-Word Cloze wrote this note. Update the add-on.")
        field = match[0] if match else ""
    body, _, checksum = field.rpartition(".")
    try:
        if int(checksum, 16) == zlib.crc32(body.encode()):
            _, group, unit, key, size, digests, declined, shared = body.split(".")
            return State(group, unit, key, int(size), digests, declined, _decode_shared(shared))
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    raise StateError(
        "Its State field is damaged, so it is left alone. "
        "Empty that field to keep it as a note of your own."
    )


@lru_cache(maxsize=16_384)
def _decode_shared(encoded: str) -> Shared:
    values = orjson.loads(urlsafe_b64decode(encoded))
    origin, recipe = (
        Origin.from_json(values.pop("origin")),
        Recipe.from_json(values.pop("recipe", {})),
    )
    return Shared(origin, recipe, tuple(values.pop("tags", ())), **values)


def group_named_in(field: str) -> str:
    """The group that a state which cannot be read still seems to belong to."""
    return "".join(field.split(".")[1:2])


def search_key(group: str, unit: str | None = None) -> str:
    """What the state of every note of a group, or of one of its units, contains."""
    return f".{group}." if unit is None else f".{group}.{unit}."


@lru_cache(maxsize=1024)
def field_digest(html: str) -> str:
    return digest(canonical(html), length=_DIGEST_LENGTH)


def field_digests(kind: str, fields: Mapping[str, str]) -> str:
    first, *others = map(fields.get, KINDS[kind].generated, repeat(""))
    return field_digest(first) + _other_digests(*others)


@lru_cache(maxsize=8192)
def _other_digests(*values: str) -> str:
    """The fields after the first are mostly the same for all notes of a unit."""
    return "".join(map(field_digest, values))
