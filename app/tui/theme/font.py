"""The bitmap fonts of large cells, and how they are drawn from half blocks and quadrants.

A character holds two pixels by two, so a pixel is twice as high as it is wide.
"""

from operator import add

from textual.geometry import Size

Bitmap = tuple[str, ...]  # rows of pixels, with `#` for one that is set

# A character's index here is the sum of its set pixels: 1 and 2 above, 4 and 8 below.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def _parse_font(sheet: str) -> dict[str, Bitmap]:
    """Return the bitmap of each character, from blocks in which they stand side by side under their names."""
    bitmaps: dict[str, Bitmap] = {}
    for block in sheet.strip().split("\n\n"):
        columns = zip(*(line.split() for line in block.splitlines()), strict=True)
        bitmaps |= {character: tuple(rows) for character, *rows in columns}
    return bitmaps


_LARGEST = _parse_font("""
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
_LARGE = _parse_font("""
    0       1       2       3       4       5       6       7       8
    .####.  ..##..  #####.  #####.  ##..##  ######  .####.  ######  .####.
    ##..##  ####..  ....##  ....##  ##..##  ##....  ##....  ....##  ##..##
    ##..##  ..##..  .####.  .####.  ######  #####.  #####.  ...##.  .####.
    ##..##  ..##..  ##....  ....##  ....##  ....##  ##..##  ..##..  ##..##
    .####.  ######  ######  #####.  ....##  #####.  .####.  ..##..  .####.

    ⚑       ☀           ☠       ✗       ✓         !   ?       %
    ......  ....##....  ......  ......  ........  ..  #####.  ........
    ####..  .#.####.#.  ######  ##..##  .....##.  ##  ....##  ##..##..
    ######  ##########  #.##.#  .####.  .##.##..  ##  ..###.  ...##...
    #.....  .#.####.#.  .####.  ##..##  ..###...  ..  ......  ..##..##
    ......  ....##....  ......  ......  ........  ##  ..##..  ........
""")


def _negative_digits(font: dict[str, Bitmap]) -> dict[str, Bitmap]:
    """Return each digit with a minus before it, for a number that has counted down past zero."""
    minus = ("....", "....", "###.", "....", "....")
    return {f"-{digit}": tuple(map(add, minus, font[digit])) for digit in "12345678"}


# The bitmaps for each size of cell. A cell of another size, and a sign with no bitmap, keep one character.
FONTS = {Size(8, 4): _LARGEST | _negative_digits(_LARGE), Size(6, 3): _LARGE | _negative_digits(_LARGE)}


def centre_bitmap(bitmap: Bitmap, width: int, height: int) -> list[str]:
    """Return the bitmap in the middle of an empty one of this size."""
    margin = ["." * width] * ((height - len(bitmap)) // 2)
    return [*margin, *(row.center(width, ".") for row in bitmap), *margin]


def to_quadrants(upper: str, lower: str) -> str:
    """Return the line of characters that shows two rows of pixels.

    >>> to_quadrants("###.", "..#.")
    '▀▌'
    """
    characters = ""
    for x in range(0, len(upper), 2):
        pixels = upper[x : x + 2] + lower[x : x + 2]
        index = sum(1 << bit for bit, pixel in enumerate(pixels) if pixel == "#")
        characters += QUADRANTS[index]
    return characters
