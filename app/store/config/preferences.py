"""The player's preferences, and the values that each can have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from app.store.config.keys import PRESETS, Keymap

THEMES = ("dark", "light", "classic", "colorblind")
GRAPHICS = ("auto", "kitty", "sixel", "off")
AIDS = ("flag_from_number", "dim_finished", "count_down", "pencil")
_YES_OR_NO = (False, True)


@dataclass(frozen=True)
class Preferences:
    """The player's preferences, with their defaults. `ENTRIES` says where each is stored."""

    theme: str = "dark"
    glyphs: str = "unicode"
    graphics: str = "auto"
    cell_size: str = "large"
    names: bool = False
    live_figures: bool = False
    confirm_quit: bool = True
    beginner_size: str = "9x9"
    left_chords: bool = True
    flag_from_number: bool = False
    dim_finished: bool = False
    count_down: bool = False
    pencil: bool = False
    key_preset: str = "default"
    own_keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def beginner_level(self) -> str:
        """The level that the key for Beginner starts."""
        return "ranked-beginner" if self.beginner_size == "8x8" else "beginner"

    @cached_property
    def keymap(self) -> Keymap:
        return Keymap(self.key_preset, self.own_keys)


class PreferenceEntry(NamedTuple):
    """A preference's table (empty at the top level) and name in `config.toml`, and its valid values."""

    table: str
    name: str
    values: tuple[str | bool, ...]


ENTRIES = {
    "theme": PreferenceEntry("", "theme", THEMES),
    "glyphs": PreferenceEntry("", "glyphs", ("unicode", "ascii", "emoji")),
    "graphics": PreferenceEntry("", "graphics", GRAPHICS),
    "cell_size": PreferenceEntry("", "cell_size", ("small", "medium", "large")),
    "names": PreferenceEntry("", "names", _YES_OR_NO),
    "live_figures": PreferenceEntry("", "live_figures", _YES_OR_NO),
    "confirm_quit": PreferenceEntry("", "confirm_quit", _YES_OR_NO),
    "beginner_size": PreferenceEntry("", "beginner_size", ("9x9", "8x8")),
    "left_chords": PreferenceEntry("mouse", "left_chords", _YES_OR_NO),
    **{aid: PreferenceEntry("aids", aid, _YES_OR_NO) for aid in AIDS},
    "key_preset": PreferenceEntry("keys", "preset", tuple(PRESETS)),
}
