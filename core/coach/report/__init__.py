"""What many games say of their player: what costs most, and what has changed."""
