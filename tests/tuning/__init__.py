"""Measuring how well the solver guesses, and fitting its weights. `docs/solver.md` has the commands."""
