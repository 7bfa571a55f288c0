"""Points out a choice of fields whose cards cannot be answered, or answer themselves."""

from .roles import Field, Role, Sample, mostly

# A dictionary's entry names its word, but exercises take only the senses from it.
_LONGEST_PLAIN_MEANING = 300


def sentence_warning(sample: Sample, *, text: str, prompt: str = "", target: str = "") -> str:
    """For cloze cards, or "" if all is well. Give `target` only if the pattern hides it."""
    fields = {field.name: field for field in Field.all_in(sample)}
    sentence, cue, word = (fields.get(name) for name in (text, prompt, target))
    if sentence is None:
        return ""
    if not any(sentence.texts):
        return f"“{text}” has no text in these notes. Choose the field with the sentence."
    if word and sentence.is_repeated_in(word):
        return (
            f"“{target}” is the whole of “{text}”, so the cards would hide all of it. "
            "Choose a sentence, and as its target a field with one word of it."
        )
    if sentence.holds_single_words and not sentence.holds_sentences:
        return f"“{text}” holds single words, so the cards would hide all of it. Choose a sentence."
    if cue and (sentence.is_repeated_in(cue) or (word and word.is_repeated_in(cue))):
        return f"“{prompt}” would show the answer on the front. Choose a translation as the prompt."
    if cue and cue.is_named(Role.READING, Role.AUDIO):
        return f"“{prompt}” would give the answer away by its sound. A translation asks for more."
    return ""


def vocabulary_warning(sample: Sample, *, word: str, meaning: str) -> str:
    """For exercises, or "" if all is well."""
    fields = {field.name: field for field in Field.all_in(sample)}
    asked, answer = fields.get(word), fields.get(meaning)
    if asked is None or answer is None:
        return ""
    for field in (asked, answer):
        if not any(field.texts):
            return f"“{field.name}” has no text in these notes. Choose another field."
    is_plain = mostly(len(value) <= _LONGEST_PLAIN_MEANING for value in answer.values if value)
    if is_plain and asked.is_repeated_in(answer):
        return f"“{meaning}” has the word itself, so each question would show its answer."
    if answer.is_named(Role.READING, Role.VARIANT):
        return f"“{meaning}” spells the word again. Choose the field that says what it means."
    return ""
