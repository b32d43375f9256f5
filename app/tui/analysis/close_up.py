"""A cell of a screenshot and its neighbours, enlarged and drawn in characters."""

from typing import TYPE_CHECKING

from rich.text import Text

from app.store.sources.screenshots import Screenshot
from app.tui.theme.look import Look
from app.tui.widgets.dialog import dialog_text
from core.grid import Cell

if TYPE_CHECKING:
    from PIL.Image import Image

# The neighbours show what covered and open cells look like in this game.
_CELLS_ACROSS = 3
_CELLS_DOWN = 1.5
_INK_RAMP = " .:+#@"


def close_up(screenshot: Screenshot, cell: Cell, lines: int, look: Look) -> Text:
    """Return so many lines of the picture, at four characters across for each, under a mark on the cell."""
    lattice = screenshot.reading.lattice
    left, right = lattice.xs[cell.column : cell.column + 2]
    top, bottom = lattice.ys[cell.row : cell.row + 2]
    across = (right - left) * (_CELLS_ACROSS - 1) / 2
    down = (bottom - top) * (_CELLS_DOWN - 1) / 2
    crop = screenshot.image.crop((left - across, top - down, right + across, bottom + down))
    width = round(2 * lines * _CELLS_ACROSS / _CELLS_DOWN)
    mark = f" {cell} ".center(width // _CELLS_ACROSS - 2, "─")
    drawn = [dialog_text(look, f"┌{mark}┐".center(width), "key")]
    if look.draws_shapes:
        drawn += _in_half_blocks(crop.convert("RGB").resize((width, 2 * lines)), look)
    else:
        drawn += _in_ink(crop.convert("L").resize((width, lines)))
    return Text("\n", no_wrap=True).join(drawn)


def _in_half_blocks(image: "Image", look: Look) -> list[Text]:
    """Return a line for every two rows of pixels, in colour."""
    pixels = image.tobytes()
    colours = [f"#{pixels[at : at + 3].hex()}" for at in range(0, len(pixels), 3)]
    width = image.width
    lines = []
    for start in range(0, len(colours), 2 * width):
        line = Text()
        for at in range(start, start + width):
            line.append("▀", look.style(colours[at], colours[at + width], shape=True))
        lines.append(line)
    return lines


def _in_ink(image: "Image") -> list[Text]:
    """Return a line for each row of grey pixels. The further one is from the usual grey, the more ink."""
    greys = image.tobytes()
    usual = sorted(greys)[len(greys) // 2]
    furthest = max(abs(grey - usual) for grey in greys) + 1
    ink = "".join(_INK_RAMP[abs(grey - usual) * len(_INK_RAMP) // furthest] for grey in greys)
    return [Text(ink[start : start + image.width]) for start in range(0, len(ink), image.width)]
