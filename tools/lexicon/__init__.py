"""Makes and measures what `cloze_addon.language` knows about single words."""
