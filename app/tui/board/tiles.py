"""How one cell is drawn, at any size and in any state."""

from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from app.tui.theme.colours import blend, clearest, nearest_256
from app.tui.theme.look import Look
from core.symbols import COVERED, FLAG, HIT, MARK, MINE, UNOPENED, WRONG_FLAG

Focus = Literal["hover", "cursor", "pressed"]
Light = Literal["area", "number", "safe", "mined", "guess"]

FOUND = "+"  # a mine on a board that was won
HIDDEN = " "  # any cell of a paused board
CERTAIN = 100


class Tile(NamedTuple):
    symbol: str
    alternate: int  # 0 or 1, as on a chessboard
    focus: Focus | None = None
    light: Light | None = None
    percent: int | None = None  # 0 and 100 only where proven
    remote: bool = False  # beside no number, where all cells share one chance and figures would be noise


class Tiles(dict[Tile, list[list[Segment]]]):
    """Each tile's segments, a list for each of its lines. They are drawn when first asked for."""

    def __init__(self, look: Look, size: Size) -> None:
        super().__init__()
        self.look, self.size = look, size
        self.spaced = size.height > 1 and look.blocks

    def __missing__(self, tile: Tile) -> list[list[Segment]]:
        ink, ground = self._colours(tile)
        style = self.look.style(
            ink, ground, bold=tile.percent is None and tile.symbol != COVERED
        ) + self._emphasis(tile)
        self[tile] = lines = self._lines(tile, style, ground)
        return lines

    def _lines(self, tile: Tile, style: Style, ground: str) -> list[list[Segment]]:
        label, (width, height) = self._label(tile), self.size
        width -= self.spaced
        before = (width - cell_len(label)) // 2
        face = Segment(" " * before + label + " " * (width - before - cell_len(label)), style)
        blank = Segment(" " * width, style + Style(underline=False))
        lines = [[face if line == (height - 1) // 2 else blank] for line in range(height)]
        if not self.spaced:
            return lines
        page = self.look.palette.page
        if self.look.shaded:
            # Half a line and one column are gaps of about the same width.
            # A label cannot sit between two lines, so a low tile is drawn as a key with its side in shadow.
            keycap = height == 2 and tile.symbol in UNOPENED + FLAG and tile.focus != "pressed"
            side = blend(ground, "#000000", 0.25 if self.look.palette.dark else 0.14) if keycap else ground
            lines[-1] = [Segment("▀" * width, self.look.style(side, page, shape=True))]
        return [[*line, Segment(" ", self.look.role_style("text", page))] for line in lines]

    def _label(self, tile: Tile) -> str:
        glyphs, symbol = self.look.glyphs, tile.symbol
        if symbol in UNOPENED:
            if tile.focus == "pressed":
                return " " if self.look.shaded else "_"
            if tile.light == "safe" or tile.percent == 0:
                return glyphs.safe
            if tile.light == "mined" or tile.percent == CERTAIN:
                return "!"
            if tile.percent is not None and not tile.remote:
                return f"{tile.percent:02}" + "%" * (self.size.width > 4)
            if tile.light == "guess":
                return "%"
        if symbol == FLAG and (tile.light == "safe" or tile.percent == 0):
            return glyphs.wrong_flag
        return {
            COVERED: "□" if not (glyphs.ascii or self.look.shaded) else glyphs.covered,
            MARK: "?",
            "0": " ",
            FLAG: glyphs.flag,
            MINE: glyphs.mine,
            FOUND: glyphs.mine,
            HIT: glyphs.hit,
            WRONG_FLAG: glyphs.wrong_flag,
        }.get(symbol, symbol)

    def _colours(self, tile: Tile) -> tuple[str, str]:
        palette, is_open = self.look.palette, tile.symbol.isdigit()
        # A tint starts from one shade, or a 256-colour terminal would round it to two different hues.
        tinted = tile.light or tile.focus == "cursor"
        ink, ground = self._plain_colours(tile._replace(alternate=0) if tinted else tile)
        if tile.symbol == HIT:
            return ink, ground
        if tile.percent is not None and tile.symbol != FLAG and not tile.light:
            ground = self._heat(tile)
            ink = ink if tile.remote and tile.percent in range(1, CERTAIN) else clearest(ground)
        if tile.light:
            ink, ground = self._lit(tile, ink, ground)
        if tile.focus == "pressed":
            return ink, self._shade(palette.opened, tile.alternate)
        if tile.focus == "hover":
            return ink, self._hovered(tile, ground)
        if tile.focus == "cursor" and is_open:
            return ink, palette.open_cursor
        if tile.focus == "cursor":
            return palette.bad if tile.symbol == FLAG else "#000000", blend(ground, palette.cursor, 0.8)
        return ink, ground

    def _lit(self, tile: Tile, ink: str, ground: str) -> tuple[str, str]:
        palette = self.look.palette
        if tile.symbol.isdigit() or tile.symbol == MINE:
            return ink, palette.lit
        tint = {"safe": palette.good, "mined": palette.bad, "guess": palette.guess}.get(tile.light or "")
        if tint is None:
            return ink, blend(ground, palette.accent, 0.45)
        if tile.symbol == FLAG:
            return ink, blend(ground, tint, 0.35 if tile.light == "mined" else 0.85)
        return "#000000", blend(ground, tint, 0.85)

    def _hovered(self, tile: Tile, ground: str) -> str:
        palette = self.look.palette
        if tile.symbol == FLAG:
            return blend(ground, palette.bad, 0.25)
        if not palette.dark:
            return blend(ground, palette.cursor, 0.4)
        return blend(ground, "#ffffff", 0.1 if tile.symbol.isdigit() else 0.22)

    def _plain_colours(self, tile: Tile) -> tuple[str, str]:
        palette, symbol = self.look.palette, tile.symbol
        opened = self._shade(palette.opened, tile.alternate)
        covered = self._shade(palette.covered, tile.alternate)
        if symbol.isdigit():
            return palette.digits[int(symbol) - 1], opened
        return {
            FLAG: (palette.flag, palette.flagged),
            WRONG_FLAG: (palette.warn, blend(palette.flagged, "#000000", 0.6)),
            MINE: (palette.text, palette.mine),
            FOUND: (palette.text, blend(palette.opened[0], palette.good, 0.45)),
            HIT: ("#ffffff", blend(palette.bad, "#b00000", 0.75)),
            HIDDEN: (palette.text, opened),
        }.get(symbol, (palette.text, covered))

    def _shade(self, pair: tuple[str, str], alternate: int) -> str:
        if not alternate or self.spaced or not self.look.shaded:
            return pair[0]
        return nearest_256(pair[1], unlike=nearest_256(pair[0])) if self.look.depth == "256" else pair[1]

    def _heat(self, tile: Tile) -> str:
        """Cool to hot, with most of the change at the low risks that a player must choose between."""
        palette, percent = self.look.palette, tile.percent or 0
        covered = self._shade(palette.covered, tile.alternate)
        if percent == 0:
            return palette.good
        if tile.remote and percent != CERTAIN:
            return covered
        if percent < 20:
            heat = blend(palette.good, palette.warn, percent / 20)
        else:
            heat = blend(palette.warn, palette.bad, min((percent - 20) / 40, 1))
        if percent == CERTAIN or self.look.depth == "256":  # which has no dim hues
            return heat
        strength = 0.58 - 0.2 * (tile.alternate and not self.spaced)
        return blend(palette.page if palette.dark else blend(covered, "#ffffff", 0.8), heat, strength)

    def _emphasis(self, tile: Tile) -> Style:
        """What colour says elsewhere."""
        figures_apart = tile.percent in range(1, CERTAIN) and not tile.remote and tile.alternate == 1
        if self.look.shaded:
            return Style(underline=figures_apart and self.look.depth == "256")
        return Style(reverse=tile.focus in ("cursor", "hover"), underline=bool(tile.light) or figures_apart)
