"""Proofs in a player's words, a step at a time."""
