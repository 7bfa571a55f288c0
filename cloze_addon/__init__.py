"""Multi-Word Cloze. The public interface is `cloze_addon.api`."""
