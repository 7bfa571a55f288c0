"""The windows about a language's words: which the user knows, and where meanings come from."""
