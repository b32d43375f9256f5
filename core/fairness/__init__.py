"""Fair and strict play: what kind of move a reveal is, and a new deal where that overrules the layout.

The same seed and moves give the same game for ever, so the order and the limits of the counting here
are frozen. From the solver it takes only what has one right answer, such as what single numbers prove.
"""
