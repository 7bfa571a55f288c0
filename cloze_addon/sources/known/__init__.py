"""The words that the user knows."""
