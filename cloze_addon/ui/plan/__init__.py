"""The window that shows a plan before it is applied."""
