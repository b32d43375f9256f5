"""A theme and its glyphs, as far as this terminal can show them."""

import os
from typing import Literal, NamedTuple, get_args

from rich.console import Console
from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from app.tui.theme.colours import (
    ANSI_AS_SENT,
    BRIGHT,
    MIN_CONTRAST,
    black_or_white_on,
    blend,
    contrast,
    ensure_contrast,
    index_in_256,
    nearest_256,
    nearest_ansi,
    readable_ansi,
)
from app.tui.theme.glyphs import GLYPHS
from app.tui.theme.palettes import PALETTES, PALETTES_16, PALETTES_256, GroupColour

ColourDepth = Literal["truecolor", "256", "16", "none"]
GroupRole = Literal["group 1", "group 2", "group 3", "group 4"]
Role = Literal["text", "strong", "muted", "key", "good", "warn", "bad", "button", "lit", "chosen", GroupRole]

_GROUP_ROLES: tuple[GroupRole, ...] = get_args(GroupRole)
_GROUP_LETTERS = "abcdefgh"


class Span(NamedTuple):
    """Text that is never read as markup. Its role gives its colour in any theme."""

    text: str
    role: Role = "text"
    action: str = ""  # in the panel, the page's action that a click on it runs


def group_role(colour: int) -> Role:
    """Return the role of words in the colour of a proof's group."""
    return _GROUP_ROLES[colour % len(_GROUP_ROLES)]


def group_letter(colour: int) -> str:
    """Return the letter that marks a proof's group where there is no colour."""
    return _GROUP_LETTERS[colour % len(_GROUP_LETTERS)]


def colour_depth(console: Console) -> ColourDepth:
    """Return how many colours this terminal can show, or "none" if the player wants none."""
    if os.environ.get("NO_COLOR"):
        return "none"
    depths: dict[str | None, ColourDepth] = {"truecolor": "truecolor", "256": "256"}
    return depths.get(console.color_system, "16")


class Look:
    """Makes the styles for one theme and set of glyphs, within what the terminal can show."""

    def __init__(self, theme: str, glyphs: str, depth: ColourDepth, *, blocks: bool = True) -> None:
        """`blocks` says whether this terminal draws block characters with no gaps between them."""
        palettes = {"256": PALETTES_256, "16": PALETTES_16}.get(depth, PALETTES)
        self.name = theme
        self.palette = palettes[theme]
        self.glyphs = GLYPHS[glyphs]
        self.depth = depth
        self.blocks = blocks and not self.glyphs.ascii
        self._role_style_cache: dict[tuple[Role, str], Style] = {}

    @property
    def has_shades(self) -> bool:
        """Whether shades of a background can be told apart. If not, glyphs must do their work."""
        return self.depth in ("truecolor", "256")

    @property
    def draws_shapes(self) -> bool:
        """Whether gaps and large digits can be drawn from block characters."""
        return self.blocks and self.has_shades

    def group_colour(self, colour: int) -> GroupColour:
        """Return the name and shade of a proof's group. In a sum of many groups, the colours repeat."""
        return self.palette.groups[colour % len(self.palette.groups)]

    def style(self, foreground: str, background: str, *, bold: bool = False, shape: bool = False) -> Style:
        """Return a style in the terminal's colours. The foreground is made readable, except for a `shape`."""
        if self.depth == "none":
            return Style(bold=bold)
        if self.depth == "16":
            return _ansi_style(foreground, background, bold=bold, shape=shape)
        if self.depth == "256":
            return _style_in_256(foreground, background, bold=bold, shape=shape)
        if not shape:
            foreground = ensure_contrast(foreground, background)
        return Style(color=foreground, bgcolor=background, bold=bold)

    def role_style(self, role: Role, background: str) -> Style:
        """Return the style for text of this role on this background."""
        if (role, background) not in self._role_style_cache:
            self._role_style_cache[role, background] = self._make_role_style(role, background)
        return self._role_style_cache[role, background]

    def _make_role_style(self, role: Role, background: str) -> Style:
        palette = self.palette
        if role in ("button", "lit"):
            background = palette.warn if role == "button" else palette.accent
            style = self.style(black_or_white_on(background), background, bold=True)
            return style + Style(reverse=self.depth == "none")
        if role in _GROUP_ROLES:
            background = self.group_colour(_GROUP_ROLES.index(role)).shade
            return self.style(black_or_white_on(background), background, bold=True)
        if role == "chosen":
            style = self.style(palette.text, blend(background, palette.accent, 0.3), bold=True)
            return style + Style(underline=not self.has_shades)
        text_colour = palette.text
        if contrast(text_colour, background) < MIN_CONTRAST:  # the classic theme's dark text on its dark page
            text_colour = black_or_white_on(background)
        foregrounds = {
            "muted": palette.muted,
            "key": palette.accent,
            "good": palette.good,
            "warn": palette.warn,
            "bad": palette.bad,
        }
        return self.style(foregrounds.get(role, text_colour), background, bold=role not in ("text", "muted"))

    def textual_theme(self) -> Theme:
        """Return the same colours as a theme, for the style sheets and Textual's own widgets."""
        if self.depth == "none":
            return BUILTIN_THEMES["ansi-dark"]
        palette = self.palette
        surface = palette.bar
        accent = self._css_background(palette.accent) if self.depth == "16" else palette.accent
        return Theme(
            name=f"sapper-{self.name}",
            dark=palette.dark,
            primary=accent,
            accent=accent,
            foreground=palette.text,
            background=self._css_background(palette.page),
            surface=self._css_background(surface),
            panel=palette.field or blend(surface, palette.text, 0.14),
            success=self._css_foreground(palette.good, surface),
            warning=self._css_foreground(palette.warn, surface),
            error=self._css_foreground(palette.bad, surface),
            variables={
                "text-muted": self._css_foreground(palette.muted, surface),
                "block-cursor-foreground": black_or_white_on(accent),
                "block-cursor-background": accent,
            },
        )

    def _css_background(self, colour: str) -> str:
        if self.depth == "16":
            return ANSI_AS_SENT[nearest_ansi(colour)]
        if self.depth == "256":
            return nearest_256(colour)
        return colour

    def _css_foreground(self, colour: str, background: str) -> str:
        if self.depth == "16":
            return ANSI_AS_SENT[readable_ansi(colour, nearest_ansi(background))]
        return ensure_contrast(colour, background)


def _ansi_style(foreground: str, background: str, *, bold: bool, shape: bool) -> Style:
    background_index = nearest_ansi(background)
    foreground_index = nearest_ansi(foreground) if shape else readable_ansi(foreground, background_index)
    # Many terminals draw a dark colour in bold as its bright twin, which turns black to grey.
    bold = bold and foreground_index >= BRIGHT
    return Style(color=ANSI_AS_SENT[foreground_index], bgcolor=ANSI_AS_SENT[background_index], bold=bold)


def _style_in_256(foreground: str, background: str, *, bold: bool, shape: bool) -> Style:
    background = nearest_256(background)
    foreground = nearest_256(foreground) if shape else ensure_contrast(foreground, background, in_256=True)
    return Style(
        color=f"color({index_in_256(foreground)})", bgcolor=f"color({index_in_256(background)})", bold=bold
    )
