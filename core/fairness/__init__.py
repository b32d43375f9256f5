"""Fair and strict play: what kind of move a reveal is, and a new deal where that overrules the layout.

The same seed and moves give the same game for ever, so the order and the limits of the counting here
are frozen. It shares no reasoning with the solver, which is free to improve.
"""
