"""Reads State as format 1 spelled it: ASCII, parted by dots. See docs/format.md."""

import json
import re
import unicodedata
import zlib
from base64 import urlsafe_b64decode
from typing import Any

from ..core.text.canonical import digest

LABEL = "mwc1."
# Editors may put tags and spaces around it. Later formats start likewise.
ANY_VERSION = re.compile(r"mwc([0-9]{1,9})\.[\w.=-]*", re.ASCII)

_PARTS = 9
_FOREIGN = re.compile(r"[^\w=-]", re.ASCII)


def split(state: str) -> list[str]:
    """Group, unit, key, size, digests, declined and the shared part, or else ValueError."""
    body, _, checksum = state.rpartition(".")
    if int(checksum, 16) != zlib.crc32(body.encode()):
        raise ValueError
    return body.split(".")[1:]


def pieces(field: str) -> list[str]:
    """Split a state that Find and Replace has damaged. Some of the parts may be wrong."""
    separator = field[len(LABEL) - 1 : len(LABEL)]
    parts = field.split(separator) if separator and not separator.isalnum() else []
    return [_FOREIGN.sub(_likely_original, part) for part in parts[1 : _PARTS - 1]]


def has_lost_its_ones(state: str) -> bool:
    """True if a replacement of the digit 1 made this state look like a newer version."""
    return "1" not in state and state.count(".") == _PARTS - 1


def read_shared(spelled: str) -> dict[str, Any]:
    """Decode the shared part, even if slightly damaged. Raises ValueError if it is not JSON."""
    values: dict[str, Any] = json.loads(
        urlsafe_b64decode(spelled + "==").decode(errors="replace"), strict=False
    )
    return values


def take_local(origin: dict[str, Any]) -> dict[str, Any]:
    """Replace the names in a Markdown origin by digests, and return its local paths."""
    if "folders" not in origin:
        return {}
    origin["vault"] = name_digest(origin["folders"][0])
    origin["path"] = path_digests(origin["path"])
    if origin.get("deck"):
        origin["deck"] = name_digest(origin["deck"])
    return {"folders": origin.pop("folders"), "inode": origin.pop("inode", "")}


def name_digest(name: str) -> str:
    """What later formats store for the name of a file, folder or deck."""
    return digest(unicodedata.normalize("NFC", name), length=8)


def path_digests(path: str) -> str:
    return "/".join(map(name_digest, path.split("/")))


def glob(start: str) -> str:
    """An SQL glob for a state whose group starts so, even if its punctuation was replaced."""
    return re.sub("[-.]", "?", LABEL + start)


def _likely_original(foreign: re.Match[str]) -> str:
    """The letters behind ß or é. Any other sign has most likely replaced a hyphen."""
    letters = unicodedata.normalize("NFKD", foreign[0].casefold()).encode("ascii", "ignore")
    return letters.decode() if letters.isalpha() else "-"
