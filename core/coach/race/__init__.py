"""A race against the ghost of another game."""
