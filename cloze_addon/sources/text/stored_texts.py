"""Finds the notes that texts have already."""

from collections.abc import Callable, Sequence

from ...core.cloze.same_fronts import longest_word
from ...core.recipe import TYPED
from ...store.corrections import may_have_old_digests, other_key
from ...store.reading import Found
from ...store.stored import GeneratedNote, newest
from .batches import PASSAGE_PREFIX, group_key, stored_text
from .source import TextSource


class StoredTexts:
    """The groups that some sources have, even those that are no longer named after their text.

    `read` is `read_generated` for one collection.
    """

    def __init__(self, read: Callable[..., Found], sources: Sequence[TextSource]) -> None:
        self._keys = {id(source): group_key(source) for source in sources}
        old_keys = (other_key(source.text) for source in sources if source.options.html)
        keys = {*self._keys.values(), *filter(None, old_keys)}
        has_passage = any(key.startswith(PASSAGE_PREFIX) for key in keys)
        # A corrected sentence is no longer named after its text, so its words are looked for.
        sentences = (s for s in sources if s.origin == TYPED and not s.options.passage)
        typed = {longest_word(source.spelling(source.text)) for source in sentences} - {""}
        self.found = read(keys, holding=typed, prefix=PASSAGE_PREFIX * has_passage)
        self._renamed: dict[str, str] = {}
        for key, notes in self.found.groups.items():
            if key.startswith(PASSAGE_PREFIX):
                self._renamed[newest(notes).stamp] = key
            if notes[0].state.shared.origin == TYPED and any(map(_may_be_misnamed, notes)):
                options = newest(notes).recipe.options
                self._renamed[group_key(TextSource(stored_text(notes), options))] = key

    def __contains__(self, source: TextSource) -> bool:
        key = self.key_of(source)
        return key in self.found.groups or key in self.found.damaged_groups

    def key_of(self, source: TextSource) -> str:
        """The source's group key. A passage keeps its first key when it is edited."""
        key = self._keys[id(source)]
        if not key.startswith(PASSAGE_PREFIX):
            return key if key in self.found.groups else self._renamed.get(key, key)
        if key in self._renamed:
            return self._renamed[key]
        while key in self.found.groups:
            key += "_"
        return key


def _may_be_misnamed(note: GeneratedNote) -> bool:
    shared = note.state.shared
    return shared.is_corrected or may_have_old_digests(shared.recipe.text)
