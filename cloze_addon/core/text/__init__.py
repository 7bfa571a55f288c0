"""What a reader sees: HTML, notations, words, sentences, alignment."""
