"""Text and styles as a terminal holds them: one character and its pen in each screen cell."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

from app.tui.terminal.pictures import PictureLine, picture_over

# The SGR codes that turn each effect on and off. One code turns off both bold and dim.
_EFFECT_ON = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_EFFECT_OFF = {"bold": "22", "dim": "22", "italic": "23", "underline": "24", "reverse": "27", "strike": "29"}
_VISIBLE_ON_A_SPACE = frozenset({"underline", "reverse", "strike"})
_DEFAULT_FOREGROUND = "39"
_DEFAULT_BACKGROUND = "49"


class Pen(NamedTuple):
    """The colours, as SGR codes, and the effects that a terminal draws with.

    A blank has no foreground, so any pen with its background can draw it.
    """

    foreground: str | None = _DEFAULT_FOREGROUND
    background: str = _DEFAULT_BACKGROUND
    effects: frozenset[str] = frozenset()

    @property
    def sort_key(self) -> tuple[str, str, int]:
        """A key that groups pens by background, and within that by foreground."""
        return self.background, self.foreground or "", len(self.effects)

    def merge(self, other: "Pen") -> "Pen | None":
        """Return one pen that can stand for both, or None if there is none."""
        if self == other:
            return self
        if self.background != other.background:
            return None
        if self.foreground is None and not other.effects & _VISIBLE_ON_A_SPACE:
            return other
        if other.foreground is None and not self.effects & _VISIBLE_ON_A_SPACE:
            return self
        return None


class ScreenCell(NamedTuple):
    """One character position on the screen. The second half of a wide character has no text."""

    text: str
    pen: Pen
    over: PictureLine | None = None


Line = list[ScreenCell | None]  # None is a cell whose content is not known


@lru_cache(maxsize=8192)
def screen_cells(segment: Segment, colour_system: ColorSystem) -> tuple[ScreenCell, ...]:
    """Return a cell for each column that the segment fills. Control characters are dropped."""
    pen = _pen_for(segment.style or Style.null(), colour_system)
    blank_pen = pen if pen.effects & _VISIBLE_ON_A_SPACE else Pen(None, pen.background)
    blank = ScreenCell(" ", blank_pen)
    cells: list[ScreenCell] = []
    for character in segment.text:
        width = cell_len(character)
        if character in " \xa0":
            cells.append(blank)
        elif width:
            cells.append(ScreenCell(character, pen))
            if width > 1:
                cells.append(ScreenCell("", pen))
        elif cells and cells[-1].text and character.isprintable():  # an accent joins the letter before it
            cells[-1] = ScreenCell(cells[-1].text + character, pen)
    over = picture_over(segment.style) if segment.style else None
    if over:
        return tuple(ScreenCell(cell.text, cell.pen, over) for cell in cells)
    return tuple(cells)


@lru_cache(maxsize=8192)
def switch_pen(current: Pen, wanted: Pen) -> tuple[str, Pen]:
    """Return the shortest escape sequence after which text is drawn as `wanted`, and the pen it leaves."""
    if wanted.foreground is None:
        wanted = Pen(current.foreground, wanted.background, current.effects - _VISIBLE_ON_A_SPACE)
    off_codes = {_EFFECT_OFF[effect] for effect in current.effects - wanted.effects}
    still_on = {effect for effect in current.effects if _EFFECT_OFF[effect] not in off_codes}
    on_codes = {_EFFECT_ON[effect] for effect in wanted.effects - still_on}
    codes = sorted(off_codes) + sorted(on_codes)
    if wanted.foreground and wanted.foreground != current.foreground:
        codes.append(wanted.foreground)
    if wanted.background != current.background:
        codes.append(wanted.background)
    if not codes:
        return "", wanted
    return f"\x1b[{';'.join(codes)}m", wanted


@lru_cache(maxsize=2048)
def _pen_for(style: Style, colour_system: ColorSystem) -> Pen:
    foreground = _DEFAULT_FOREGROUND
    background = _DEFAULT_BACKGROUND
    if style.color:
        foreground = ";".join(style.color.downgrade(colour_system).get_ansi_codes())
    if style.bgcolor:
        background = ";".join(style.bgcolor.downgrade(colour_system).get_ansi_codes(foreground=False))
    effects = frozenset(effect for effect in _EFFECT_ON if getattr(style, effect))
    return Pen(foreground, background, effects)
