"""The figures of large cells, and how they are drawn from half blocks and quadrants.

A character holds two dots by two, so a dot is twice as high as it is wide.
"""

from operator import add

from textual.geometry import Size

Figure = tuple[str, ...]  # rows of dots, with `#` for ink

# A character's place here is the sum of its inked dots: 1 and 2 above, 4 and 8 below.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def _figures(sheet: str) -> dict[str, Figure]:
    """Read blocks of figures that stand side by side, each under its character."""
    figures: dict[str, Figure] = {}
    for block in sheet.strip().split("\n\n"):
        columns = zip(*(line.split() for line in block.splitlines()), strict=True)
        figures |= {character: tuple(rows) for character, *rows in columns}
    return figures


_LARGEST = _figures("""
    0         1         2         3         4         5         6         7         8
    .######.  ...##...  #######.  #######.  ##....##  ########  .######.  ########  .######.
    ##....##  .####...  ......##  ......##  ##....##  ##......  ##......  .....##.  ##....##
    ##....##  ...##...  .######.  ..#####.  ########  #######.  #######.  ....##..  .######.
    ##....##  ...##...  ##......  ......##  ......##  ......##  ##....##  ...##...  ##....##
    .######.  .######.  ########  #######.  ......##  #######.  .######.  ...##...  .######.

    ⚑           ☀           ☠           ✗           ✓           !   ?         %
    ..####....  .#..##..#.  .########.  ###....###  ........##  ##  #######.  ###....##.
    ..########  ..######..  ##..##..##  .###..###.  .......##.  ##  ......##  ###...##..
    ..####....  ##########  ##########  ...####...  ##...###..  ##  ..#####.  ....##....
    ..#.......  ..######..  ..######..  .###..###.  .##.###...  ..  ........  ..##...###
    #####.....  .#..##..#.  ..#.##.#..  ###....###  ..###.....  ##  ..##....  .##....###
""")

# These fill the height of their tile. A sign on a bright tile is lower, or it would cut the tile in two.
_LARGE = _figures("""
    0       1       2       3       4       5       6       7       8
    .####.  ..##..  #####.  #####.  ##..##  ######  .####.  ######  .####.
    ##..##  ####..  ....##  ....##  ##..##  ##....  ##....  ....##  ##..##
    ##..##  ..##..  .####.  .####.  ######  #####.  #####.  ...##.  .####.
    ##..##  ..##..  ##....  ....##  ....##  ....##  ##..##  ..##..  ##..##
    .####.  ######  ######  #####.  ....##  #####.  .####.  ..##..  .####.

    ⚑       ☀           ☠       ✗       ✓
    ......  ....##....  ......  ......  ........
    ####..  .#.####.#.  ######  ##..##  .....##.
    ######  ##########  #.##.#  .####.  .##.##..
    #.....  .#.####.#.  .####.  ##..##  ..###...
    ......  ....##....  ......  ......  ........
""")


def _negative(font: dict[str, Figure]) -> dict[str, Figure]:
    """Put a minus before each digit, for a number that has counted down past zero."""
    minus = ("....", "....", "###.", "....", "....")
    return {f"-{digit}": tuple(map(add, minus, font[digit])) for digit in "12345678"}


# The figures for each size of cell. A cell of another size, and a sign with no figure, keep one character.
FONTS = {Size(8, 4): _LARGEST | _negative(_LARGE), Size(6, 3): _LARGE | _negative(_LARGE)}


def centred(figure: Figure, width: int, height: int) -> list[str]:
    """Return the rows of a field of so many dots, with the figure in its middle."""
    margin = ["." * width] * ((height - len(figure)) // 2)
    return [*margin, *(row.center(width, ".") for row in figure), *margin]


def in_quadrants(upper: str, lower: str) -> str:
    """Return the line of characters that shows two rows of dots."""
    characters = ""
    for x in range(0, len(upper), 2):
        dots = upper[x : x + 2] + lower[x : x + 2]
        characters += QUADRANTS[sum(1 << place for place, dot in enumerate(dots) if dot == "#")]
    return characters
