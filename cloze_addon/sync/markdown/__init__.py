"""Sync Markdown: sets the blocks of files against their notes, for the one planner."""
