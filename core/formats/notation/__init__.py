"""Parses boards as people write them. A text goes through these modules, in this order.

`markup` strips chat, forum and table markup, with `lists` for what programs print.
`blocks` finds the lines of each board, and `titles` keeps a mistyped row from passing as a title.
`splitting` and `sign_grid` list the ways to split a block into cells, using the row parsers in `rows`.
`readings` lists what the cells may mean, from the tables in `signs`, and `totals` finds the mine count.
`choosing` picks a reading that the numbers fit, and `notes` words what may still have been misread.
"""
