"""Bringing replays into the history, and taking them out again. See docs/reference.md."""
