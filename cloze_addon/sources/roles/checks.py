"""Points out a choice of fields whose cards cannot be answered, or answer themselves."""

from .field import Field, Sample, mostly
from .guessing import guess_sentence_roles, question_and_answer
from .names import Role

# A dictionary's entry names its word, but exercises take only the senses from it.
_LONGEST_PLAIN_MEANING = 300


def sentence_warning(sample: Sample, *, text: str, prompt: str = "", target: str = "") -> str:
    """What is wrong with these fields for cloze cards, or "". `target` is a field to hide."""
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
    if word and (mistake := _word_is_elsewhere(sample, fields, word, sentence)):
        return mistake
    if question_and_answer(list(fields.values())) == (sentence, cue):
        return f"“{prompt}” answers “{text}”. Make it the sentence, and “{text}” the prompt."
    if sentence.holds_single_words and not sentence.holds_sentences:
        return f"“{text}” holds single words, so the cards would hide all of it. Choose a sentence."
    if cue and (sentence.is_repeated_in(cue) or (word and word.is_repeated_in(cue))):
        return f"“{prompt}” would show the answer on the front. Choose a translation as the prompt."
    if cue and cue.is_named(Role.READING, Role.AUDIO):
        return f"“{prompt}” would give the answer away by its sound. A translation asks for more."
    return ""


def vocabulary_warning(sample: Sample, *, word: str, meaning: str, example: str = "") -> str:
    """What is wrong with these fields for exercises, or ""."""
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
    return _word_is_elsewhere(sample, fields, asked, fields[example]) if example in fields else ""


def _word_is_elsewhere(
    sample: Sample, fields: dict[str, Field], word: Field, sentence: Field
) -> str:
    """If the sentence lacks the word, name the one of the two that is probably the wrong field."""
    if word.is_word_of(sentence):
        return ""
    guess = guess_sentence_roles(sample)
    skipped = f"“{word.name}” is seldom in “{sentence.name}”, so most notes would be skipped."
    if word.is_word_of(fields[guess.text]):
        return f"{skipped} Choose “{guess.text}” as the sentence."
    if guess.target and fields[guess.target].is_word_of(sentence):
        return f"{skipped} Choose “{guess.target}” as the word."
    return ""
