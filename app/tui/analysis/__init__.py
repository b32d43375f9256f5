"""The analysis board: a position to edit, with its answer."""
