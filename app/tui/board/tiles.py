"""How one cell is drawn, at any size and in any state."""

from typing import Literal, NamedTuple

from rich.style import Style
from textual.geometry import Size

from app.play.session import MAYBE_MINE, MAYBE_SAFE
from app.tui.board.faces import Face, Faces, Lines
from app.tui.theme.colours import black_or_white_on, blend, nearest_256
from app.tui.theme.look import Look
from core.records.record import PencilMark
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, UNOPENED, WRONG_FLAG

Focus = Literal["hover", "cursor", "pressed", "pointer"]  # the last is a replay's
Light = Literal["area", "number", "safe", "mined", "guess", "if_safe", "if_mined", "fault"]

FOUND = "+"  # a mine on a board that was won
HIDDEN = " "  # any cell of a paused board
CERTAIN = 100
# What holds only under a supposition is drawn in pencil, so that nobody clicks it.
_SUPPOSED: dict[Light | None, PencilMark] = {"if_safe": MAYBE_SAFE, "if_mined": MAYBE_MINE}
_FADING = 0.6  # how far the ink of a finished number goes towards its ground
_SMALL_DIGITS = "₀₁₂₃₄₅₆₇₈₉"


class Tile(NamedTuple):
    symbol: str
    alternate: int  # 0 or 1, as on a chessboard
    focus: Focus | None = None
    light: Light | None = None
    percent: int | None = None  # 0 and 100 only where proven
    remote: bool = False  # beside no number, where all cells share one chance and figures would be noise
    less: int = 0  # the flags to take off a number
    faded: bool = False
    pencil: PencilMark | None = None

    @property
    def has_too_many_flags(self) -> bool:
        return self.less > 0 and self.less > int(self.symbol)

    @property
    def is_safe(self) -> bool:
        """Whether a hint or the odds have proven it so."""
        return self.light == "safe" or self.percent == 0


class Tiles(dict[Tile, Lines]):
    """Each tile's segments, a list for each of its lines. They are drawn when first asked for."""

    def __init__(self, look: Look, size: Size) -> None:
        super().__init__()
        self.look, self.size = look, size
        self._faces = Faces(look, size)
        self.spaced = self._faces.spaced

    def __missing__(self, tile: Tile) -> Lines:
        ink, ground = self._colours(tile)
        label = self._label(tile)
        is_risk = tile.symbol in UNOPENED and label[0].isdigit()
        is_bare = tile.symbol == COVERED and label.strip() in ("", "□", ".")
        style = self.look.style(ink, ground, bold=not (is_risk or is_bare))
        if tile.faded:
            style = self._faded(ink, ground)
        face = Face(label, ground, self._side(tile, ground), style + self._emphasis(tile))
        self[tile] = lines = self._faces.lines(face)
        return lines

    def risk_label(self, percent: int) -> str:
        """Two full digits would fill a narrow cell and run into the next, so there the second is small."""
        if self.size.width > 2:
            return f"{percent:02}" + ("%" if self.size.width > 4 else "")
        tens, units = divmod(percent, 10)
        return f"{tens}{'x' if self.look.glyphs.ascii else _SMALL_DIGITS[units]}"

    def _faded(self, ink: str, ground: str) -> Style:
        if self.look.has_shades:
            return self.look.style(blend(ink, ground, _FADING), ground, shape=True)
        return self.look.style(ink, ground) + Style(dim=True)

    def _side(self, tile: Tile, ground: str) -> str:
        """A label cannot sit between two lines, so a low tile is a key, with the label on its top."""
        dark = self.look.palette.dark
        if self.look.depth == "256" and (tile.light or tile.symbol == FOUND):
            return ground  # a dimmer shade would have another hue
        if tile.symbol.isdigit() or tile.symbol == HIDDEN or tile.focus == "pressed":
            return blend(ground, self.look.palette.page, 0.55 if dark else 0.3)
        return blend(ground, "#000000", 0.25 if dark else 0.14)

    def _label(self, tile: Tile) -> str:
        glyphs, symbol = self.look.glyphs, tile.symbol
        if symbol in UNOPENED:
            if tile.focus == "pressed":
                return " " if self.look.has_shades else "_"
            if tile.light in _SUPPOSED:
                return _SUPPOSED[tile.light]
            if tile.is_safe:
                return glyphs.safe
            if tile.light == "mined" or tile.percent == CERTAIN:
                return "!"
            if tile.percent is not None and not tile.remote:
                return self.risk_label(tile.percent)
            if tile.light == "guess":
                return "%"
            if tile.pencil:
                return tile.pencil
        if tile.less:
            return str(int(symbol) - tile.less)
        if tile.focus == "pointer" and symbol in (COVERED, "0"):
            return "^" if glyphs.ascii else "↖"
        if symbol == FLAG and tile.is_safe:
            return glyphs.wrong_flag
        return {
            COVERED: "□" if not (glyphs.ascii or self.look.has_shades) else glyphs.covered,
            QUESTION_MARK: "?",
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
            ink = ink if tile.remote and tile.percent in range(1, CERTAIN) else black_or_white_on(ground)
        if tile.symbol == FLAG and tile.is_safe:
            ink, ground = palette.wrong_flag
        elif tile.light:
            ink, ground = self._lit(tile, ink, ground)
        if tile.focus == "pressed":
            return ink, self._shade(palette.opened, tile.alternate)
        if tile.focus == "pointer":
            return "#000000", blend(palette.guess, "#ffffff", 0.3)
        if tile.focus == "hover":
            return ink, self._hovered(tile, ground)
        if tile.light == "fault" and tile.focus == "cursor":  # it is often the number just typed
            return ground, palette.open_cursor
        if tile.focus == "cursor" and is_open:
            return ink, palette.open_cursor
        if tile.focus == "cursor" and tile.percent is not None and tile.symbol != FLAG:
            return "#000000", palette.odds_cursor
        if tile.focus == "cursor":
            return palette.bad if tile.symbol == FLAG else "#000000", blend(ground, palette.cursor, 0.8)
        return ink, ground

    def _lit(self, tile: Tile, ink: str, ground: str) -> tuple[str, str]:
        palette = self.look.palette
        if tile.light == "fault":
            return palette.wrong_flag
        if tile.symbol.isdigit() or tile.symbol == MINE:
            return ink, palette.lit
        if tile.light in _SUPPOSED:
            return palette.text, blend(ground, palette.good if tile.light == "if_safe" else palette.bad, 0.4)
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
        if tile.has_too_many_flags:
            return palette.digits[int(symbol) - 1], palette.mine
        if tile.pencil:
            tint = palette.bad if tile.pencil == MAYBE_MINE else palette.good
            return palette.text, blend(palette.covered[0], tint, 0.3)
        if symbol.isdigit():
            return palette.digits[int(symbol) - 1], opened
        return {
            FLAG: (palette.flag, palette.flagged),
            WRONG_FLAG: (palette.warn, blend(palette.flagged, "#000000", 0.6)),
            MINE: (palette.text, palette.mine),
            FOUND: (palette.text, blend(palette.opened[0], palette.good, 0.45)),
            HIT: ("#ffeb99", blend(palette.bad, "#b00000", 0.75)),
            HIDDEN: (palette.text, opened),
        }.get(symbol, (palette.text, covered))

    def _shade(self, pair: tuple[str, str], alternate: int) -> str:
        if not alternate or self.spaced or not self.look.has_shades:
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
        if percent == CERTAIN or self.look.depth != "truecolor":  # only that has dim hues
            return heat
        # Every risk is on a pale ground in every theme, so all have one ink, and none is taken for a number.
        paleness = (0.15 if palette.dark else 0.42) + 0.22 * (tile.alternate and not self.spaced)
        return blend(heat, "#ffffff", paleness)

    def _emphasis(self, tile: Tile) -> Style:
        """What colour says elsewhere."""
        if self.look.has_shades:
            return Style()
        has_no_colour = tile.focus == "hover" or self.look.depth == "none"
        return Style(
            reverse=has_no_colour and tile.focus not in (None, "pressed"), underline=bool(tile.light)
        )
