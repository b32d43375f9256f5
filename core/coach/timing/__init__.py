"""Where the time of a game went."""
