"""The characters that stand for cells in the rows of a layout, a position or a snapshot."""

COVERED, FLAG, MARK = "#", "F", "?"
MINE, HIT, WRONG_FLAG = "*", "X", "W"  # a snapshot shows these only at the end, or for a file's known mines
SAFE = "."  # in a layout
DIGITS = "012345678"
NONZERO_DIGITS = DIGITS[1:]
UNOPENED = COVERED + MARK  # what a reveal can open
