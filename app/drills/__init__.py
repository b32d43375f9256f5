"""Drills as one player meets them: their stored progress, their own games, and the drill on the screen."""
