"""A game as data, and the ways to walk through it."""
