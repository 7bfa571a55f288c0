"""Sets: the notes that were added together, and what is done to them as one."""
