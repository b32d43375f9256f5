"""What the solver's answers mean for a player: hints, reviews and drills."""
