"""The player's preferences and keys."""
