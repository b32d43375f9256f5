"""`--spoken`: the game in sentences, for screen readers."""
