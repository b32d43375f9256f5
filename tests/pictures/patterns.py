"""Pictures of the patterns, in Sapper's own tiles: a position, and beside it what the solver proves there."""

from PIL import Image, ImageDraw

from app.tui.board.tile_art import draw_tile
from app.tui.board.tiles import Tile
from app.tui.theme.look import Look
from core import Cell, Position
from core.coach.hint import hint_for_position
from core.symbols import FLAG, MINE

THEME = "dark"
SIDE = 40  # of a tile, in pixels
MARGIN = 8

# By the name of the picture. Each is a whole board, and a `*` is drawn as a flag.
POSITIONS = {
    "one-number": Position(["#1##", "11##"], mines=2),
    "1-1": Position(["#####", "1112#"], mines=3),
    "1-2": Position(["######", "#1122#"], mines=3),
    "1-2-1": Position(["#####", "#121#"], mines=2),
    "1-2-2-1": Position(["######", "#1221#"], mines=2),
    "1-2-with-flags": Position(["####", "*23*"], mines=4),
    "two-numbers": Position(["####", "#14#", "####"], mines=4),
    "chain": Position(["1#2#", "###1"], mines=2),
    "mine-count": Position(["1##", "###"], mines=1),
}


def highlights(position):
    """Return how to mark each cell that takes part in the simplest proof."""
    proof = hint_for_position(position).proof
    return (
        dict.fromkeys(proof.numbers, "number")
        | dict.fromkeys(proof.safe, "safe")
        | {cell: "mined" for cell in proof.mined + proof.known_mines if position[cell] != MINE}
    )


def draw_board(position, marks):
    board = Image.new("RGB", (len(position.rows[0]) * SIDE, len(position.rows) * SIDE))
    for row, symbols in enumerate(position.rows):
        for column, symbol in enumerate(symbols.replace(MINE, FLAG)):
            tile = Tile(symbol, alternate=0, highlight=marks.get(Cell(row, column)))
            board.paste(draw_tile(tile, THEME, SIDE, SIDE), (column * SIDE, row * SIDE))
    return board


def draw_pattern(position):
    """Return the bare position, an arrow, and the position with its proof marked."""
    palette = Look(THEME, "unicode", "truecolor").palette
    before = draw_board(position, {})
    after = draw_board(position, highlights(position))
    size = (2 * (before.width + MARGIN) + SIDE, before.height + 2 * MARGIN)
    picture = Image.new("RGB", size, palette.page)
    picture.paste(before, (MARGIN, MARGIN))
    picture.paste(after, (MARGIN + before.width + SIDE, MARGIN))
    arrow = (picture.width // 2 - 2, picture.height // 2, SIDE // 4)
    ImageDraw.Draw(picture).regular_polygon(arrow, 3, rotation=-90, fill=palette.text)
    return picture


def remake(folder):
    for name, position in POSITIONS.items():
        draw_pattern(position).save(folder / f"pattern-{name}.png")
