"""The screens for looking at a game or a position without playing it."""
