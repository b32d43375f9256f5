"""The characters that stand for cells in the rows of a layout, a position or a snapshot."""

COVERED = "#"
FLAG = "F"
QUESTION_MARK = "?"

# A snapshot shows these only once the game is over, or for a file's known mines.
MINE = "*"
HIT = "X"  # the mine that was revealed
WRONG_FLAG = "W"

SAFE = "."  # in a layout
DIGITS = "012345678"
NONZERO_DIGITS = DIGITS[1:]
UNOPENED = COVERED + QUESTION_MARK  # what a reveal can open
