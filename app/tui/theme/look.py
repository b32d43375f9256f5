"""A theme and its glyphs, as far as this terminal can show them."""

import os
from typing import Literal, NamedTuple

from rich.console import Console
from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from app.tui.theme.colours import (
    MIN_CONTRAST,
    blend,
    clearest,
    contrast,
    nearest_256,
    number_in_256,
    readable,
)
from app.tui.theme.glyphs import GLYPHS
from app.tui.theme.palettes import IN_16, IN_256, PALETTES
from app.tui.theme.sixteen import BRIGHT, SENT_AS, nearest_16, readable_16

Depth = Literal["truecolor", "256", "16", "none"]
Role = Literal["text", "strong", "muted", "key", "good", "warn", "bad", "button", "lit", "chosen"]


class Span(NamedTuple):
    """Text that is never read as markup. Its role gives its colour in any theme."""

    text: str
    role: Role = "text"
    action: str = ""  # in the panel, the page's action that a click on it runs


def depth_of(console: Console) -> Depth:
    """Return how many colours this terminal can show, or "none" if the player wants none."""
    if os.environ.get("NO_COLOR"):
        return "none"
    depths: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256"}
    return depths.get(console.color_system, "16")


class Look:
    def __init__(self, theme: str, glyphs: str, depth: Depth, *, blocks: bool = True) -> None:
        """`blocks` says whether this terminal draws block characters with no gaps between them."""
        self.name = theme
        self.palette = (PALETTES | {"256": IN_256, "16": IN_16}.get(depth, {}))[theme]
        self.glyphs = GLYPHS[glyphs]
        self.depth = depth
        self.blocks = blocks and not self.glyphs.ascii
        self._roles: dict[tuple[Role, str], Style] = {}

    @property
    def shaded(self) -> bool:
        """Whether shades of a background can be told apart. If not, glyphs must do their work."""
        return self.depth in ("truecolor", "256")

    @property
    def draws_shapes(self) -> bool:
        """Whether gaps and large figures can be drawn from block characters."""
        return self.blocks and self.shaded

    def style(self, ink: str, ground: str, *, bold: bool = False, shape: bool = False) -> Style:
        """The ink is made readable, unless it only draws a `shape`."""
        if self.depth == "none":
            return Style(bold=bold)
        if self.depth == "16":
            under = nearest_16(ground)
            over = nearest_16(ink) if shape else readable_16(ink, under)
            # Many terminals draw a dark colour in bold as its bright twin, which turns black to grey.
            return Style(color=SENT_AS[over], bgcolor=SENT_AS[under], bold=bold and over >= BRIGHT)
        if self.depth == "256":
            ground = nearest_256(ground)
            ink = nearest_256(ink) if shape else readable(ink, ground, in_256=True)
            ink, ground = (f"color({number_in_256(colour)})" for colour in (ink, ground))
        elif not shape:
            ink = readable(ink, ground)
        return Style(color=ink, bgcolor=ground, bold=bold)

    def role_style(self, role: Role, ground: str) -> Style:
        if (role, ground) not in self._roles:
            self._roles[role, ground] = self._role_style(role, ground)
        return self._roles[role, ground]

    def _role_style(self, role: Role, ground: str) -> Style:
        palette = self.palette
        if role in ("button", "lit"):
            ground = palette.warn if role == "button" else palette.accent
            style = self.style(clearest(ground), ground, bold=True)
            return style + Style(reverse=self.depth == "none")
        if role == "chosen":
            style = self.style(palette.text, blend(ground, palette.accent, 0.3), bold=True)
            return style + Style(underline=not self.shaded)
        inks = {"muted": palette.muted, "key": palette.accent, "good": palette.good, "bad": palette.bad}
        # The classic theme has dark text for its bars, and a dark page.
        plain = palette.text if contrast(palette.text, ground) >= MIN_CONTRAST else clearest(ground)
        ink = (inks | {"warn": palette.warn}).get(role, plain)
        return self.style(ink, ground, bold=role not in ("text", "muted"))

    def textual_theme(self) -> Theme:
        """The same colours for the style sheets and for Textual's own widgets."""
        if self.depth == "none":
            return BUILTIN_THEMES["ansi-dark"]
        palette = self.palette
        ground = palette.bar
        accent = self._ground(palette.accent) if self.depth == "16" else palette.accent
        return Theme(
            name=f"sapper-{self.name}",
            dark=palette.dark,
            primary=accent,
            accent=accent,
            foreground=palette.text,
            background=self._ground(palette.page),
            surface=self._ground(ground),
            panel=palette.field or blend(ground, palette.text, 0.14),
            success=self._ink(palette.good, ground),
            warning=self._ink(palette.warn, ground),
            error=self._ink(palette.bad, ground),
            variables={
                "text-muted": self._ink(palette.muted, ground),
                "block-cursor-foreground": clearest(accent),
                "block-cursor-background": accent,
            },
        )

    def _ground(self, colour: str) -> str:
        if self.depth == "16":
            return SENT_AS[nearest_16(colour)]
        return nearest_256(colour) if self.depth == "256" else colour

    def _ink(self, colour: str, ground: str) -> str:
        if self.depth == "16":
            return SENT_AS[readable_16(colour, nearest_16(ground))]
        return readable(colour, ground)
