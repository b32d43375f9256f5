"""Mine probabilities, guesses and proofs. The solver sees only a `Position`, so it cannot cheat."""
