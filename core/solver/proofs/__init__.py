"""Finding reasons that a person can follow."""
