"""What a language knows: word ends, dictionary forms, frequency, phrases. No anki, no Qt."""
