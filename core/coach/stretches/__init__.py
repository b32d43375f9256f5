"""Stretches: a few seconds of the player's own game, cut out to be played again."""
