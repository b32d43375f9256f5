"""Paints screenshots of real positions in random skins. The same seed gives the same picture.

>>> shot = paint(1, size=(9, 12), scene="cropped")
>>> len(shot.rows) < 9 or len(shot.rows[0]) < 12, shot.cut_edges == shot.lattice.open_edges
(True, True)
"""

import colorsys
import io
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from app.screenshots.reading import Lattice
from core import Cell, Game, Reveal, Settings
from core.edges import EDGES

STYLES = ("bevelled", "flat", "chequered", "gapped", "gradient")
SCENES = ("window", "bare", "desktop", "phone", "cropped")
TYPEFACES = ("smooth", "pixel", "pen")
SIZES = ((8, 8), (9, 9), (8, 10), (14, 18), (16, 16), (16, 30), (20, 12))

_DRAWN = 96  # the side at which a tile is drawn, before it shrinks to its cell with smooth edges
_USUAL_INKS = ("#00f", "#008000", "#f00", "#000080", "#800000", "#008080", "#000", "#555")
_PIXEL_DIGITS = (  # seven rows of five bits, a row to each digit of base 32
    "4c4444e", "eh1248v", "u11e11u", "26aiv22", "vgu11he", "68guhhe", "v124888", "ehhehhe",
)  # fmt: skip
_PEN_DIGITS = (  # strokes through points, each an x from 0 to 6 and a y from 0 to 9
    "12 30 39, 19 59", "02 11 20 40 51 62 54 09 69", "01 20 40 61 63 44 24 44 66 68 49 29 08",
    "49 40 06 66", "60 10 04 33 54 66 58 39 08", "50 30 11 04 07 29 49 67 65 44 24 06", "00 60 29",
    "24 03 01 20 40 61 63 44 24 06 08 29 49 68 66 44",
)  # fmt: skip


@dataclass(frozen=True)
class Skin:
    style: str
    cell: int  # pixels from one line to the next
    covered: tuple
    opened: tuple
    ground: tuple  # the frame, and what shows between tiles
    inks: tuple  # of the digits 1 to 8
    typeface: str
    weight: int
    digit_height: float  # as a share of the cell
    rounding: int
    flag: tuple


@dataclass(frozen=True)
class PaintedScreenshot:
    """A picture and the truth about it. `rows` and `lattice` hold only the cells that show whole."""

    image: Image.Image
    rows: tuple
    lattice: Lattice
    cut_edges: frozenset
    skin: Skin

    def encoded(self, image_format="PNG", **options):
        """Return the bytes of the picture's file."""
        file = io.BytesIO()
        self.image.save(file, image_format, **options)
        return file.getvalue()


def paint(seed, *, size=None, scene="window", screen=None, rows=None, **skin_fields):
    """Return a screenshot. What is not given is random: `size` or `rows`, and any field of `Skin`.

    `screen` is the width and height of a desktop or a phone. Either grows if the board needs it.
    """
    rng = Random(seed)
    rows = tuple(rows or mid_game(rng, size or rng.choice(SIZES)))
    skin = replace(random_skin(rng, skin_fields.get("style")), **skin_fields)
    if scene == "phone":
        screen = screen or (1080, 2340)
        skin = replace(skin, cell=skin_fields.get("cell", (screen[0] - 40) // (len(rows[0]) + 1)))
    image = _board(rows, skin)
    left = top = 0
    if scene not in ("bare", "cropped"):
        image, left, top = _in_window(image, skin, rng)
    if scene in ("desktop", "phone"):
        image, x, y = _on_screen(image, screen or (1920, 1080), rng, cluttered=scene == "desktop")
        left += x
        top += y
    xs = tuple(left + skin.cell * column for column in range(len(rows[0]) + 1))
    ys = tuple(top + skin.cell * row for row in range(len(rows) + 1))
    # With no frame in sight, nothing shows that the board ends.
    open_edges = frozenset(EDGES if scene == "bare" else ())
    shot = PaintedScreenshot(image, rows, Lattice(xs, ys, open_edges), frozenset(), skin)
    return _cropped(shot, rng) if scene == "cropped" else shot


def mid_game(rng, size):
    """Return the rows of a half-played game, with flags on none, some or all of the mines in reach."""
    height, width = size
    mines = round(height * width * rng.uniform(0.13, 0.21))
    game = Game(Settings(rows=height, columns=width, mines=mines, seed=rng.randrange(10**6)))
    snapshot = game.apply(Reveal(Cell(rng.randrange(height), rng.randrange(width))))
    grid = game.layout.grid
    cells = [Cell(row, column) for row in range(height) for column in range(width)]
    covered_at_end = grid.area * rng.uniform(0.35, 0.7)
    while True:
        covered = [cell for cell in cells if snapshot[cell] == "#"]
        frontier = [cell for cell in covered if any(snapshot[near] != "#" for near in grid.around(cell))]
        safe = [cell for cell in frontier if not game.layout.is_mine(cell)]
        if len(covered) <= covered_at_end or not safe:
            break
        for cell in rng.sample(safe, 1 + len(safe) // 4):
            snapshot = game.apply(Reveal(cell))
        if snapshot.over:
            return mid_game(rng, size)
    share = rng.choice((0, 0.4, 0.7, 1))
    flags = {cell for cell in frontier if game.layout.is_mine(cell) and rng.random() < share}
    symbols = "".join("F" if cell in flags else snapshot[cell] for cell in cells)
    return tuple(symbols[start : start + width] for start in range(0, grid.area, width))


def random_skin(rng, style=None):
    """Return a skin, light or dark, whose digits a player could read."""
    style = style or rng.choice(STYLES)
    dark = rng.random() < 0.35
    hue = rng.random()
    lightness = rng.uniform(0.1, 0.22) if dark else rng.uniform(0.76, 0.93)
    opened = _colour(rng.random(), lightness, rng.choice((0, 0.15, 0.35)))
    covered = _colour(hue, rng.uniform(0.38, 0.6), rng.choice((0, 0.3, 0.6)))
    if style == "bevelled" and rng.random() < 0.5:
        covered = opened  # only the bevel tells them apart
    ground = _colour(hue, rng.choice((0.04, 0.3)) if dark else rng.choice((0.67, 0.99)), 0.1)
    inks = [_colour(rng.random(), 0.72 if dark else 0.33, 0.85) for _ in range(8)]
    palette = rng.choice(("usual", "usual", "random", "one colour"))
    if palette == "usual":
        inks = [_mix(ImageColor.getrgb(ink), "white", 0.5 * dark) for ink in _USUAL_INKS]
    elif palette == "one colour":
        inks = inks[:1] * 8
    return Skin(
        style=style,
        cell=rng.choice((16, 18, 20, 24, 25, 30, 32, 37, 45, 56)),
        covered=covered,
        opened=opened,
        ground=ground,
        inks=tuple(inks),
        typeface=rng.choice(TYPEFACES),
        weight=rng.randrange(4),
        digit_height=rng.uniform(0.48, 0.7),
        rounding=rng.choice((0, 10, 22)),
        flag=rng.choice(((230, 20, 10), (240, 90, 20), (250, 250, 250) if dark else (25, 25, 25))),
    )


def _colour(hue, lightness, saturation):
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation))


def _mix(colour, name, share):
    pairs = zip(colour, ImageColor.getrgb(name), strict=True)
    return tuple(round(own + (other - own) * share) for own, other in pairs)


@cache
def _font(size):
    return ImageFont.load_default(size)


def _board(rows, skin):
    tiles = {(symbol, odd): _tile(symbol, odd, skin) for symbol in set("".join(rows)) for odd in (0, 1)}
    image = Image.new("RGB", (skin.cell * len(rows[0]), skin.cell * len(rows)))
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            image.paste(tiles[symbol, (x + y) % 2], (x * skin.cell, y * skin.cell))
    if skin.style == "gradient":  # light falls across the whole board, so that no two cells are the same
        light = Image.radial_gradient("L").crop((100, 100, 256, 256)).resize(image.size)
        image.paste("black", mask=light.point(lambda level: level // 5))
    return image


def _tile(symbol, odd, skin):
    is_covered = symbol in "#F"
    face = skin.covered if is_covered else skin.opened
    tile = Image.new("RGB", (_DRAWN, _DRAWN), face)
    draw = ImageDraw.Draw(tile)
    line = max(3, round(_DRAWN / skin.cell))
    if skin.style == "chequered":
        tile.paste(_mix(face, "black", 0.07 * odd), (0, 0, _DRAWN, _DRAWN))
    elif skin.style == "gapped":
        tile.paste(skin.ground, (0, 0, _DRAWN, _DRAWN))
        draw.rounded_rectangle((5, 5, _DRAWN - 6, _DRAWN - 6), skin.rounding, face)
    elif skin.style == "bevelled" and is_covered:
        draw.polygon((0, 0, _DRAWN, 0, 0, _DRAWN), _mix(face, "white", 0.7))
        draw.polygon((_DRAWN, _DRAWN, _DRAWN, 0, 0, _DRAWN), _mix(face, "black", 0.4))
        draw.rectangle((12, 12, _DRAWN - 13, _DRAWN - 13), face)
    else:
        if skin.style == "gradient" and is_covered:
            shade = Image.linear_gradient("L").resize(tile.size)
            tile.paste(ImageOps.colorize(shade, _mix(face, "white", 0.35), _mix(face, "black", 0.2)))
        line_colour = _mix(skin.opened, "grey", 0.6) if skin.style == "bevelled" else skin.ground
        draw.rectangle((0, 0, _DRAWN, line - 1), line_colour)
        draw.rectangle((0, 0, line - 1, _DRAWN), line_colour)
    if symbol == "F":
        _draw_flag(draw, skin)
    elif symbol not in "#0":
        digit = _digit(int(symbol), skin)
        corner = ((_DRAWN - digit.width) // 2, (_DRAWN - digit.height) // 2)
        tile.paste(skin.inks[int(symbol) - 1], corner, digit)
    return tile.resize((skin.cell, skin.cell), Image.Resampling.BOX)


def _draw_flag(draw, skin):
    if skin.weight % 2:  # a pennant to the left of a pole on a foot
        draw.polygon((54, 18, 54, 52, 22, 35), "red")
        draw.rectangle((48, 50, 54, 72), "black")
        draw.rectangle((28, 68, 70, 78), "black")
    else:
        draw.rectangle((30, 20, 36, 78), skin.flag)
        draw.polygon((36, 20, 74, 36, 36, 52) if skin.weight else (36, 20, 72, 24, 72, 52, 36, 48), skin.flag)


def _digit(number, skin):
    """Return the mask of a digit, at the scale at which tiles are drawn."""
    mask = Image.new("L", (128, 128))
    draw = ImageDraw.Draw(mask)
    if skin.typeface == "smooth":
        draw.text((20, 0), str(number), 255, _font(100), stroke_width=skin.weight + 1)
    elif skin.typeface == "pen":
        for stroke in _PEN_DIGITS[number - 1].split(","):
            points = [(20 + 9 * int(x), 20 + 9 * int(y)) for x, y in stroke.split()]
            draw.line(points, 255, 11 + 3 * skin.weight, joint="curve")
    else:
        for y, bits in enumerate(_PIXEL_DIGITS[number - 1]):
            for x, bit in enumerate(f"{int(bits, 32):05b}"):
                if bit == "1":
                    draw.rectangle((14 * x, 14 * y, 14 * x + 14 + 5 * skin.weight, 14 * y + 14), 255)
    mask = mask.crop(mask.getbbox())
    height = round(_DRAWN * skin.digit_height)
    return mask.resize((mask.width * height // mask.height, height), Image.Resampling.LANCZOS)


def _in_window(board, skin, rng):
    """Return the board in a frame under two counters and a button, and the board's left and top."""
    margin = rng.randint(skin.cell // 4, skin.cell // 2)
    bar = round(skin.cell * rng.uniform(1.3, 2))
    top = bar + 2 * margin
    window = Image.new("RGB", (board.width + 2 * margin, board.height + top + margin), skin.ground)
    draw = ImageDraw.Draw(window)
    outline = (margin - 2, top - 2, margin + board.width + 1, top + board.height + 1)
    draw.rectangle(outline, _mix(skin.ground, "grey", rng.choice((0, 0.8))))
    window.paste(board, (margin, top))
    for left in (margin, window.width - margin - 3 * bar // 2):
        draw.rectangle((left, margin, left + 3 * bar // 2, margin + bar), "black")
        draw.text((left + 2, margin + 2), f"{rng.randrange(200):03}", "red", _font(3 * bar // 4))
    left = (window.width - bar) // 2
    draw.ellipse((left, margin, left + bar, margin + bar), "gold", "black")
    return window, margin, top


def _on_screen(window, screen, rng, cluttered):
    """Return the window on a screen with a row of icons, and the window's left and top."""
    width = max(screen[0], window.width)
    height = max(screen[1], window.height + 160)
    shade = Image.linear_gradient("L").resize((width, height))
    image = ImageOps.colorize(shade, _colour(rng.random(), 0.2, 0.4), _colour(rng.random(), 0.5, 0.4))
    draw = ImageDraw.Draw(image)
    for _ in range(5 * cluttered):  # other windows, with text on ruled lines
        x = rng.randrange(width - 300)
        y = rng.randrange(height - 200)
        pitch = rng.randint(16, 30)
        draw.rectangle((x, y, x + width // 3, y + 15 * pitch), _colour(0, rng.choice((0.1, 0.95)), 0), "grey")
        for line_top in range(y, y + 15 * pitch, pitch):
            words = "".join(rng.choices("etaoinshrdlu 0123  ", k=width // 2 // pitch))
            draw.text((x + 8, line_top), words, "grey", _font(3 * pitch // 4))
            draw.line((x, line_top, x + width // 3, line_top), "grey")
    for x in range(12, width // 2, 60):
        draw.rounded_rectangle((x, height - 56, x + 44, height - 12), 8, _colour(rng.random(), 0.55, 0.7))
    draw.text((20, 10), "12:48", "white", _font(32))
    left = rng.randint(0, width - window.width) if cluttered else (width - window.width) // 2
    top = rng.randint(80, height - window.height - 80)
    image.paste(window, (left, top))
    return image, left, top


def _cropped(bare, rng):
    """Return a bare board cut through its cells at one to four edges, and framed at the others."""
    cut_edges = frozenset(rng.sample(EDGES, rng.randint(1, 4)))
    cell = bare.skin.cell
    lost = {edge: rng.randint(1, 2) if edge in cut_edges else 0 for edge in EDGES}
    # Beyond the last whole cell there shows either a part of the next one, or the frame.
    beyond = {edge: round(cell * rng.uniform(0.2, 0.7)) for edge in EDGES}
    rows = bare.rows[lost["top"] : len(bare.rows) - lost["bottom"]]
    rows = tuple(row[lost["left"] : len(row) - lost["right"]] for row in rows)
    xs = tuple(beyond["left"] + cell * column for column in range(len(rows[0]) + 1))
    ys = tuple(beyond["top"] + cell * row for row in range(len(rows) + 1))
    image = Image.new("RGB", (xs[-1] + beyond["right"], ys[-1] + beyond["bottom"]), bare.skin.ground)
    image.paste(bare.image, (xs[0] - cell * lost["left"], ys[0] - cell * lost["top"]))
    return PaintedScreenshot(image, rows, Lattice(xs, ys, cut_edges), cut_edges, bare.skin)
