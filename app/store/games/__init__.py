"""Saved games: a record file for each, and the locks on those in play."""
