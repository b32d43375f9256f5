"""Boards as people write them. A text goes through these layers, in this order.

`wrappers` takes off markup, with `frames` for boxes and `lists` for what programs print.
`blocks` finds the lines of each board, and `remarks` keeps a mistyped row from passing as a title.
`cuts` and `sides` offer the ways to cut a block into cells, whose spellings `rows` knows.
`meanings` offers the ways to read the cells, from the tables of `signs`.
`choosing` takes the way that the numbers fit, and `doubts` words what may still have been misread.
"""
