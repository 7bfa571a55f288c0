"""Text to words to chunks to cloze markup. Free of anki and Qt."""
