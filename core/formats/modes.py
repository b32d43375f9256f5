"""What other programs' modes mean in Sapper's terms."""

from dataclasses import dataclass, replace

from core.records.record import GUESSES_FORGIVEN, mode_name
from core.settings import LogicGrade


@dataclass(frozen=True, kw_only=True)
class Mode:
    """How a replay's game differed from an ordinary one. `name` is for a rule that Sapper does not play."""

    name: str = ""
    no_guess: bool = False
    logic: LogicGrade | None = None
    variants: tuple[str, ...] = ()  # as in `Settings.variants`
    helped: bool = False
    known_board: bool = False
    is_recursive: bool = False  # a click could open or flag more cells than it does in Sapper


ORDINARY = Mode()

_UPK = Mode(known_board=True)
_CHEAT = Mode(known_board=True, helped=True)
_NO_GUESS = Mode(no_guess=True)

# The numbers are EVF's. ms_toollib gives the modes of RMV and MVF as the first four of them.
_NUMBERED = {
    0: ORDINARY,
    1: _UPK,
    2: _CHEAT,
    3: Mode(name="density"),
    4: ORDINARY,  # the first click finds an opening, as it does in Sapper
    5: _NO_GUESS,
    6: Mode(no_guess=True, variants=("strict",)),
    7: Mode(variants=("fair", "strict")),
    8: Mode(variants=("fair",)),
    9: Mode(name=GUESSES_FORGIVEN, no_guess=True),
    10: Mode(name=GUESSES_FORGIVEN),
    11: Mode(name="recursive chords", is_recursive=True),
    12: Mode(name="recursive flags", is_recursive=True),
    13: Mode(name="recursive chords and flags", is_recursive=True),
    14: Mode(name="recursive chords", is_recursive=True, no_guess=True),
    15: Mode(name="recursive flags", is_recursive=True, no_guess=True),
    16: Mode(name="recursive chords and flags", is_recursive=True, no_guess=True),
}
_NAMED = {
    "": ORDINARY,
    "classic": ORDINARY,
    "upk": _UPK,
    "cheat": _CHEAT,
    "cheat hinted": Mode(helped=True),
    "no guess": _NO_GUESS,
    "classic ng": _NO_GUESS,
    "lucky": Mode(variants=("fair",)),  # FreeSweeper forgives a forced guess
}


def numbered_mode(number: int, *, helped: bool) -> Mode:
    """Return the mode of a binary replay. `helped` is for a file that admits to help in another way."""
    mode = _NUMBERED.get(number, Mode(name=f"mode {number}"))
    return replace(mode, helped=mode.helped or helped)


def named_mode(text: str) -> Mode:
    """Return the mode on a RAWVF's `Mode:` line."""
    name = mode_name(text)
    return _NAMED.get(name, Mode(name=name))
