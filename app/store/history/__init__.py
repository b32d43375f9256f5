"""The history: an index over the saved games, and the questions that it answers."""
