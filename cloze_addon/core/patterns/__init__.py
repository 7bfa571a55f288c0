"""The ways to choose what is hidden: one file each, and a table."""
