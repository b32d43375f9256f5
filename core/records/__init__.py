"""Recorded games: the record itself, and the code that replays, identifies and scores one."""
