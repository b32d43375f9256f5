"""The label and colours of a cell in any state, and the cache of drawn tiles."""

from typing import Literal, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from app.play.session import MAYBE_MINE, MAYBE_SAFE
from app.tui.board.face_renderer import FaceRenderer, Lines, TileFace
from app.tui.board.group_marks import (
    SMALL_DIGITS,
    GroupMark,
    count_label,
    lettered_count,
    lettered_label,
)
from app.tui.theme.colours import black_or_white_on, blend, nearest_256
from app.tui.theme.look import Look
from core.records.record import PencilMark
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, UNOPENED, WRONG_FLAG

Focus = Literal["hover", "cursor", "pressed", "pointer"]  # the last is a replay's
Highlight = Literal[
    "area", "number", "safe", "mined", "guess", "risked", "if_safe", "if_mined", "fault", "doubt"
]

FOUND = "+"  # a mine on a board that was won
HIDDEN = " "  # any cell of a paused board
CERTAIN = 100
# What holds only under a supposition is drawn in pencil, so that nobody clicks it.
_HYPOTHETICAL_MARKS: dict[Highlight | None, PencilMark] = {"if_safe": MAYBE_SAFE, "if_mined": MAYBE_MINE}
FADING = 0.6  # how far a finished number's colour is blended into its background
_GOLD = "#ffc533"  # the mines of a won board, in every theme
_GOLD_INK = "#6b2e00"


class Tile(NamedTuple):
    """Everything that decides how a cell looks. Equal tiles are drawn once and cached."""

    symbol: str
    alternate: int  # 0 or 1, as on a chessboard
    focus: Focus | None = None
    highlight: Highlight | None = None
    percent: int | None = None  # 0 and 100 only where proven
    is_interior: bool = False  # beside no number, where all cells share one chance and figures would be noise
    flags_subtracted: int = 0  # the flags to take off a number
    faded: bool = False
    pencil: PencilMark | None = None
    groups: tuple[GroupMark, ...] = ()  # of a proof
    is_won: bool = False  # a flag on a board that was won, which is gold like the mines

    @property
    def has_too_many_flags(self) -> bool:
        return self.flags_subtracted > 0 and self.flags_subtracted > int(self.symbol)

    @property
    def is_raised(self) -> bool:
        """Whether it stands above the open ground, as a key does."""
        is_open = self.symbol.isdigit() or self.symbol in (HIDDEN, MINE, HIT)
        return not (is_open or self.focus == "pressed")

    @property
    def is_safe(self) -> bool:
        """Whether a hint or the odds have proven it so."""
        return self.highlight == "safe" or self.percent == 0


class TileCache(dict[Tile, Lines]):
    """Maps a tile to its segments, a list for each line. A tile is drawn when it is first looked up."""

    def __init__(self, look: Look, size: Size) -> None:
        super().__init__()
        self.look = look
        self.size = size
        self._renderer = FaceRenderer(look, size)
        self.spaced = self._renderer.spaced

    def __missing__(self, tile: Tile) -> Lines:
        if tile.groups and tile.focus != "pressed":
            lines = self._group_lines(tile)
        else:
            lines = self._renderer.lines(self._face(tile))
        self[tile] = lines
        return lines

    def _group_lines(self, tile: Tile) -> Lines:
        """Return the lines of a cell in a proof's groups. One that the proof settles keeps its own colour."""
        renderer = self._renderer
        face = self._face(tile)
        is_undecided = tile.symbol in UNOPENED and tile.highlight == "area"
        if self.look.depth == "none":
            return self._lettered_lines(tile, face._replace(label="") if is_undecided else face)
        if is_undecided and len(tile.groups) > 1:
            label = ""
            lines = renderer.striped_lines(tile.groups)
        elif is_undecided or tile.highlight == "number":
            face = self._group_face(tile, face.label)
            label = face.label
            lines = renderer.lines(face)
        else:
            return renderer.with_group_edge(face, tile.groups)
        # In a cell with no gap the bar crowds the label, which is too much for a mere hover.
        has_bar = tile.focus is not None and (self.spaced or tile.focus != "hover")
        return renderer.with_cursor_bar(lines, label) if has_bar else lines

    def _lettered_lines(self, tile: Tile, face: TileFace) -> Lines:
        """Return the lines of a cell in a proof's groups where there is no colour. A number is reversed."""
        width, height = self.size
        label = lettered_label(face.label.strip(), tile.groups, width)
        count = lettered_count(tile.groups, width, self.look)
        if count and height == 1 and len(tile.groups) == 1:
            label = count
        # Every other cell is underlined, so that the letters of narrow cells do not run together.
        is_reversed = (tile.highlight == "number") != (tile.focus == "cursor")
        style = Style(bold=True, reverse=is_reversed, underline=width == 2 and bool(tile.alternate))
        lines = self._renderer.lines(face._replace(label=label, style=style))
        if count and height > 1:
            lines[-1] = [Segment(count.center(width), style)]
        return lines

    def _group_face(self, tile: Tile, label: str) -> TileFace:
        """Return the face of a group's number, or of a covered cell that is in no other group."""
        mark = tile.groups[0]
        background = self.look.group_colour(mark.colour).shade
        style = self.look.style(black_or_white_on(background), background, bold=True)
        label = count_label(mark, self.size.width, self.look) or label
        return TileFace(label, background, background, style)

    def _face(self, tile: Tile) -> TileFace:
        foreground, background = self.colours(tile)
        label = self.label(tile)
        is_risk = tile.symbol in UNOPENED and label[0].isdigit()
        is_blank = tile.symbol == COVERED and label.strip() in ("", "□", ".")
        style = self.look.style(foreground, background, bold=not (is_risk or is_blank))
        if tile.faded:
            style = self._faded_style(foreground, background)
        side = self._side_colour(tile, background)
        return TileFace(label, background, side, style + self._emphasis(tile), tile.is_raised)

    def risk_label(self, percent: int) -> str:
        """Return a risk as it fits a cell. In a narrow one the second digit is small, to set it apart."""
        if self.size.width > 2:
            return f"{percent:02}" + ("%" if self.size.width > 4 else "")
        tens, units = divmod(percent, 10)
        return f"{tens}{'x' if self.look.glyphs.ascii else SMALL_DIGITS[units]}"

    def _faded_style(self, foreground: str, background: str) -> Style:
        if self.look.has_shades:
            return self.look.style(blend(foreground, background, FADING), background, shape=True)
        return self.look.style(foreground, background) + Style(dim=True)

    def _side_colour(self, tile: Tile, background: str) -> str:
        """Return the colour of the half line at a tile's foot, which makes it look like a key."""
        dark = self.look.palette.dark
        if self.look.depth == "256" and (tile.highlight or tile.symbol == FOUND or tile.is_won):
            return background  # a dimmer shade would have another hue
        if not tile.is_raised:
            return background
        return blend(background, "#000000", 0.25 if dark else 0.14)

    def label(self, tile: Tile) -> str:
        """Return the characters that a tile shows."""
        glyphs = self.look.glyphs
        symbol = tile.symbol
        if tile.highlight == "doubt":
            return f"{symbol}?" if symbol.isdigit() or symbol == FLAG else "?"
        if symbol in UNOPENED:
            if tile.focus == "pressed":
                return " " if self.look.has_shades else "_"
            if tile.highlight in _HYPOTHETICAL_MARKS:
                return _HYPOTHETICAL_MARKS[tile.highlight]
            if tile.is_safe:
                return glyphs.safe
            if tile.highlight == "mined" or tile.percent == CERTAIN:
                return "!"
            if tile.percent is not None and not tile.is_interior:
                return self.risk_label(tile.percent)
            if tile.highlight == "guess":
                return "%"
            if tile.highlight == "risked":
                return "?"
            if tile.pencil:
                return tile.pencil
        if tile.flags_subtracted:
            return str(int(symbol) - tile.flags_subtracted)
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

    def colours(self, tile: Tile) -> tuple[str, str]:
        """Return the foreground and background, after the heat map, the highlight and the focus."""
        palette = self.look.palette
        is_open = tile.symbol.isdigit()
        # A tint starts from one shade, or a 256-colour terminal would round it to two different hues.
        tinted = tile.highlight or tile.focus == "cursor"
        foreground, background = self._plain_colours(tile._replace(alternate=0) if tinted else tile)
        if tile.symbol == HIT:
            return foreground, background
        if tile.percent is not None and tile.symbol != FLAG and not tile.highlight:
            background = self._heat_colour(tile)
            if not tile.is_interior or tile.percent in (0, CERTAIN):
                foreground = black_or_white_on(background)
        if tile.symbol == FLAG and tile.is_safe:
            foreground, background = palette.wrong_flag
        elif tile.highlight:
            foreground, background = self._highlighted_colours(tile, foreground, background)
        if tile.focus == "pressed":
            return foreground, self._shade(palette.opened, tile.alternate)
        if tile.focus == "pointer":
            return "#000000", blend(palette.guess, "#ffffff", 0.3)
        if tile.focus == "hover":
            return foreground, self._hover_background(tile, background)
        if tile.highlight == "fault" and tile.focus == "cursor":  # it is often the number just typed
            return background, palette.open_cursor
        if tile.focus == "cursor" and is_open:
            return foreground, palette.open_cursor
        if tile.focus == "cursor" and tile.percent is not None and tile.symbol != FLAG:
            return "#000000", palette.odds_cursor
        if tile.focus == "cursor":
            foreground = palette.bad if tile.symbol == FLAG else "#000000"
            return foreground, blend(background, palette.cursor, 0.8)
        return foreground, background

    def _highlighted_colours(self, tile: Tile, foreground: str, background: str) -> tuple[str, str]:
        """Return the foreground and background with the tile's highlight applied."""
        palette = self.look.palette
        if tile.highlight == "fault":
            return palette.wrong_flag
        if tile.highlight == "doubt":  # in no hue of the heat map, or "2?" would pass for a risk
            return black_or_white_on(palette.text), palette.text
        if tile.symbol.isdigit() or tile.symbol == MINE:
            return foreground, palette.lit
        if tile.highlight in _HYPOTHETICAL_MARKS:
            return palette.text, blend(
                background, palette.good if tile.highlight == "if_safe" else palette.bad, 0.4
            )
        tint = {
            "safe": palette.good,
            "mined": palette.bad,
            "guess": palette.guess,
            "risked": palette.warn,
        }.get(tile.highlight or "")
        if tint is None:
            return foreground, blend(background, palette.accent, 0.45)
        if tile.symbol == FLAG:
            return foreground, blend(background, tint, 0.35 if tile.highlight == "mined" else 0.85)
        return "#000000", blend(background, tint, 0.85)

    def _hover_background(self, tile: Tile, background: str) -> str:
        palette = self.look.palette
        if tile.symbol == FLAG:
            return blend(background, palette.bad, 0.25)
        if not palette.dark and tile.is_raised and self.look.depth == "truecolor":
            return blend(background, "#ffffff", 0.45)
        if not palette.dark:
            return blend(background, palette.cursor, 0.4)
        return blend(background, "#ffffff", 0.1 if tile.symbol.isdigit() else 0.22)

    def _plain_colours(self, tile: Tile) -> tuple[str, str]:
        """Return the foreground and background of a tile with no odds, highlight or focus."""
        palette = self.look.palette
        symbol = tile.symbol
        opened = self._shade(palette.opened, tile.alternate)
        covered = self._covered_colour(tile)
        flagged = covered if self.spaced and palette.bevelled else palette.flagged
        if tile.is_won:
            return _GOLD_INK, _GOLD
        if tile.has_too_many_flags:
            return palette.digits[int(symbol) - 1], palette.mine
        if tile.pencil:
            tint = palette.bad if tile.pencil == MAYBE_MINE else palette.good
            return palette.text, blend(palette.covered[0], tint, 0.3)
        if symbol.isdigit():
            return palette.digits[int(symbol) - 1], opened
        return {
            FLAG: (palette.flag, flagged),
            WRONG_FLAG: (palette.warn, blend(palette.flagged, "#000000", 0.6)),
            MINE: (palette.text, palette.mine),
            FOUND: (_GOLD_INK, _GOLD),
            HIT: ("#ffeb99", blend(palette.bad, "#b00000", 0.75)),
            HIDDEN: (palette.text, opened),
        }.get(symbol, (palette.text, covered))

    def _covered_colour(self, tile: Tile) -> str:
        """Return a covered tile's colour. With a bevel to set it apart, it can be close to the ground's."""
        palette = self.look.palette
        if self.spaced and palette.bevelled:
            return palette.bevelled
        return self._shade(palette.covered, tile.alternate)

    def _shade(self, pair: tuple[str, str], alternate: int) -> str:
        """Return one of a pair of chessboard shades. Tiles that have gaps between them all get the first."""
        if not alternate or self.spaced or not self.look.has_shades:
            return pair[0]
        if self.look.depth == "256":
            return nearest_256(pair[1], unlike=nearest_256(pair[0]))
        return pair[1]

    def _heat_colour(self, tile: Tile) -> str:
        """Return a risk's colour. It changes most at the low risks that a player must choose between."""
        palette = self.look.palette
        percent = tile.percent or 0
        if percent == 0:
            return palette.good
        if tile.is_interior and percent != CERTAIN:
            return self._covered_colour(tile)
        if percent < 20:
            heat = blend(palette.good, palette.warn, percent / 20)
        else:
            heat = blend(palette.warn, palette.bad, min((percent - 20) / 40, 1))
        if percent == CERTAIN or self.look.depth != "truecolor":  # only that has dim hues
            return heat
        # Risks are pale in every theme, so all have one text colour, and none is taken for a number.
        paleness = 0.15 if palette.dark else 0.3
        if tile.alternate and not self.spaced:  # or neighbouring risks would run together
            paleness += 0.42
        return blend(heat, "#ffffff", paleness)

    def _emphasis(self, tile: Tile) -> Style:
        """Return the reverse and underline that stand in for focus and highlights where colours are few."""
        if self.look.has_shades:
            return Style()
        has_no_colour = tile.focus == "hover" or self.look.depth == "none"
        return Style(
            reverse=has_no_colour and tile.focus not in (None, "pressed"), underline=bool(tile.highlight)
        )
