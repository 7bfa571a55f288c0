"""The Sets window."""
