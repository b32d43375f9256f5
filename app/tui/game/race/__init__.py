"""What the game screen shows of a race against a ghost."""
