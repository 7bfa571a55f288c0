"""Films: their subtitles as sentences, and the sound and picture of each."""
