"""What exercises are made from. Every value is plain text, never HTML."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class KnowledgePoint:
    """A word to learn. `pos` is its part of speech, in any common notation."""

    id: str
    word: str
    reading: str
    meaning: str
    tags: Sequence[str] = ()
    pos: str = ""

    def tagged(self, prefix: str) -> tuple[str, ...]:
        """The names in tags such as `cluster:food`, or Anki's nested `cluster::food`."""
        tags = self.tags.split() if isinstance(self.tags, str) else self.tags
        parts = (tag.casefold().partition(":") for tag in tags)
        names = (name.lstrip(":") for head, _, name in parts if head == prefix)
        return tuple(sorted({name for name in names if name}))


@dataclass(frozen=True)
class ExampleSentence:
    """A sentence for any word it holds or, given `knowledge_point_id`, that word's own example."""

    id: str
    text: str
    translation: str = ""
    knowledge_point_id: str | None = None
