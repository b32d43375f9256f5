"""A player's drills: choosing them, asking them and scoring the answers."""
