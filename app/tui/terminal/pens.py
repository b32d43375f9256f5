"""Text and styles as a terminal holds them: one character and its pen at each place."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

# Each effect with the codes that turn it on and off. Bold and dim share the second.
_EFFECTS = {
    "bold": ("1", "22"),
    "dim": ("2", "22"),
    "italic": ("3", "23"),
    "underline": ("4", "24"),
    "reverse": ("7", "27"),
    "strike": ("9", "29"),
}
_SEEN_ON_A_SPACE = frozenset({"underline", "reverse", "strike"})


class Pen(NamedTuple):
    """The colours are the terminal's own codes. A blank has no ink, so any pen of its ground can draw it."""

    ink: str | None = "39"
    ground: str = "49"
    effects: frozenset[str] = frozenset()

    @property
    def order(self) -> tuple[str, str, int]:
        """A key that sorts pens of one ground together, and within that, pens of one ink."""
        return self.ground, self.ink or "", len(self.effects)

    def shared_with(self, other: "Pen") -> "Pen | None":
        """Return a pen that draws both as this one does and as the other does, if there is one."""
        if self == other:
            return self
        inked, blank = (other, self) if self.ink is None else (self, other)
        serves = blank.ink is None and blank.ground == inked.ground and not inked.effects & _SEEN_ON_A_SPACE
        return inked if serves else None

    def change_to(self, wanted: "Pen") -> tuple[str, "Pen"]:
        """Return the least that must be sent in order to draw as `wanted` does, and the pen after it."""
        return _change(self, wanted)


class Spot(NamedTuple):
    """One place on the screen. The second half of a wide character has no text."""

    text: str
    pen: Pen


@lru_cache(maxsize=8192)
def spots_of(segment: Segment, colours: ColorSystem) -> tuple[Spot, ...]:
    pen = _pen_of(segment.style or Style.null(), colours)
    blank = Spot(" ", pen if pen.effects & _SEEN_ON_A_SPACE else Pen(None, pen.ground))
    spots: list[Spot] = []
    for character in segment.text:
        width = cell_len(character)
        if character in " \xa0":
            spots.append(blank)
        elif width:
            spots += [Spot(character, pen), Spot("", pen)][:width]
        elif spots and spots[-1].text and character.isprintable():  # an accent joins the letter before it
            spots[-1] = Spot(spots[-1].text + character, pen)
    return tuple(spots)


@lru_cache(maxsize=2048)
def _pen_of(style: Style, colours: ColorSystem) -> Pen:
    ink = ";".join(style.color.downgrade(colours).get_ansi_codes()) if style.color else "39"
    ground = ";".join(style.bgcolor.downgrade(colours).get_ansi_codes(False)) if style.bgcolor else "49"
    return Pen(ink, ground, frozenset(effect for effect in _EFFECTS if getattr(style, effect)))


@lru_cache(maxsize=8192)
def _change(held: Pen, wanted: Pen) -> tuple[str, Pen]:
    if wanted.ink is None:
        wanted = Pen(held.ink, wanted.ground, held.effects - _SEEN_ON_A_SPACE)
    offs = {_EFFECTS[effect][1] for effect in held.effects - wanted.effects}
    kept = {effect for effect in held.effects if _EFFECTS[effect][1] not in offs}
    codes = [*sorted(offs), *sorted(_EFFECTS[effect][0] for effect in wanted.effects - kept)]
    if wanted.ink and wanted.ink != held.ink:
        codes.append(wanted.ink)
    if wanted.ground != held.ground:
        codes.append(wanted.ground)
    return f"\x1b[{';'.join(codes)}m" if codes else "", wanted
