"""Reading a cell back from the screen, as an eye would."""

import unicodedata

from app.tui.theme.font import FONTS

_CORNERS = ("UPPER LEFT", "UPPER RIGHT", "LOWER LEFT", "LOWER RIGHT")


def read_cell(strips, region):
    """Return the characters in a cell, or the one that its large figure shows."""
    lines = [strips[y].crop(region.x, region.right) for y in region.line_range]
    middle = lines[(region.height - 1) // 2].text
    own_lines = lines[:-1] or lines  # the last may hold a column's name
    if all(line.text.endswith("▌") for line in own_lines):  # a bevel, whose top may run beside the label
        middle = middle[:-1].replace("▔", " ")
    if region.height == 1:  # on a proof's group, the cursor is a bar on each side of the label
        middle = middle.replace("▄", " ")
    label = middle.strip()
    if not any("▀" <= character <= "▟" for character in label):
        return label
    assert region.size in FONTS, "\n".join([f"blocks in {region}:", *(strip.text for strip in strips)])
    picture = trimmed(dots_of(lines))
    found = [sign for sign, figure in FONTS[region.size].items() if trimmed(figure) == picture]
    assert len(found) == 1, "\n".join(["this is no figure of the font:", *picture])
    return found[0]


def tile_region(board, cell):
    """Return a cell's characters in its board, minus any that the row's name has taken."""
    view = board.view
    region = view.region_of(cell)
    if view.can_put_names_inside and cell.column == view.left and board._shows_names:
        return region.shrink((0, 0, 0, max(view.name_size.width - 1 - view.x, 0)))
    return region


def dots_of(lines):
    """Return the rows of dots, with `#` wherever the colour is that of the figure's ink."""
    ink = next(iter(lines[1])).style.color
    rows = []
    for line in lines:
        inked = [
            _corners(character) if segment.style.color == ink else ()
            for segment in line
            for character in segment.text
        ]
        for pair in (_CORNERS[:2], _CORNERS[2:]):
            rows.append("".join("#" if corner in each else "." for each in inked for corner in pair))
    return rows


def trimmed(rows):
    filled = [y for y, row in enumerate(rows) if "#" in row]
    left, right = min(rows[y].index("#") for y in filled), max(rows[y].rindex("#") for y in filled)
    return [row[left : right + 1] for row in rows[filled[0] : filled[-1] + 1]]


def _corners(character):
    """Unicode's name for a block says which corners it fills, so this shares no table with the product."""
    name = unicodedata.name(character)
    if name.endswith("HALF BLOCK"):
        return [corner for corner in _CORNERS if name.split()[0] in corner]
    return [corner for corner in _CORNERS if corner in name or name == "FULL BLOCK"]
