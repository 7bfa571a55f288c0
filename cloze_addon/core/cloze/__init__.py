"""What to hide: the ladder, the other patterns, budgets, hints and cloze markup."""
