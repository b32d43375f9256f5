"""The actions that keys run, and the keymap. Bindings, help, key bars and the menu all read these tables."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from typing import NamedTuple


class Action(NamedTuple):
    """Something that a key can do, with its default keys."""

    keys: tuple[str, ...]
    label: str  # short, for a key bar
    description: str


def _action(keys: str, label: str, description: str) -> Action:
    return Action(tuple(keys.split()), label, description)


CURSOR = {
    "up": _action("up k", "Up", "Move up"),
    "down": _action("down j", "Down", "Move down"),
    "left": _action("left h", "Left", "Move left"),
    "right": _action("right l", "Right", "Move right"),
    "leap_up": _action("shift+up K", "Leap up", "Move up five cells"),
    "leap_down": _action("shift+down J", "Leap down", "Move down five cells"),
    "leap_left": _action("shift+left H", "Leap left", "Move left five cells"),
    "leap_right": _action("shift+right L", "Leap right", "Move right five cells"),
    "left_edge": _action("home 0", "Left edge", "Jump to the left edge"),
    "right_edge": _action("end dollar_sign", "Right edge", "Jump to the right edge"),
    "top_edge": _action("pageup", "Top", "Jump to the top edge"),
    "bottom_edge": _action("pagedown", "Bottom", "Jump to the bottom edge"),
    "next_frontier": _action("tab", "Next", "Next covered cell beside a number, or the hinted one"),
    "previous_frontier": _action("shift+tab", "Previous", "Previous covered cell beside a number"),
}
PLAYING = {
    "reveal": _action("space enter", "Reveal", "Reveal, or chord on a number"),
    "flag": _action("f", "Flag", "Place or remove a flag"),
    "flag_mode": _action("m", "Flag mode", "Flag mode: swap the mouse buttons"),
    "pause": _action("p", "Pause", "Pause, or resume"),
    "undo": _action("u", "Undo", "Undo, even a loss"),
}
GAMES = {
    "new_game": _action("n", "New", "New game: choose the board"),
    "beginner": _action("1", "Beginner", "New Beginner game, between games"),
    "intermediate": _action("2", "Intermediate", "New Intermediate game, between games"),
    "expert": _action("3", "Expert", "New Expert game, between games"),
    "restart": _action("r f2", "Next game", "Next game: a new board with the same settings"),
    "retry": _action("R", "Retry", "Retry this same board"),
    "back": _action("b", "Back", "Back to the game you just left"),
    "daily": _action("y", "Daily", "Today's daily board"),
    "open": _action("O ctrl+o", "Open", "Open a board or a replay"),
    "screenshot": _action("V ctrl+v", "Screenshot", "Solve the screenshot on the clipboard"),
    "imports": _action("I", "Import", "Import replays, or take an import back"),
    "copy": _action("c", "Copy", "Copy this board's command, and the result"),
    "export": _action("E", "Export", "Export this game to a file"),
}
LEARNING = {
    "hint": _action("i", "Hint", "Hint; ask again for more"),
    "next_step": _action("greater_than_sign full_stop", "Why", "Next step of the proof"),
    "previous_step": _action("less_than_sign backspace", "Step back", "Previous step of the proof"),
    "odds": _action("o", "Odds", "Odds: each cell's chance of a mine"),
    "analyse": _action("a", "Analyse", "Analyse this position"),
    "solver_step": _action("x", "Step", "Let the solver make one move"),
    "solver_run": _action("X", "Watch", "Watch the solver play, or stop it"),
    "review": _action("v", "Review", "Review the last finished game"),
    "figures": _action("number_sign", "Figures", "This game's figures: ZiNi, STNB and more"),
    "stats": _action("s", "History", "History: past games, statistics and your report"),
    "drills": _action("d", "Learn", "The course: lessons, drills and today's practice"),
    "puzzles": _action("P", "Puzzles", "Puzzles, to solve by logic alone"),
    "ghost": _action("G", "Ghost", "In a race, show or hide the ghost's board"),
    "race_report": _action("W", "Compare", "After a race, see where it was won and lost"),
}
PENCIL = {
    "pencil": _action("e", "Pencil", "Pencil mark: maybe a mine, maybe safe, none"),
    "erase": _action("C delete", "Erase", "Clear all pencil marks"),
}
PROGRAM = {
    "names": _action("g", "Names", "Show or hide row and column names"),
    "theme": _action("t", "Theme", "Next theme"),
    "pictures": _action("T", "Pictures", "Tiles as pictures, or as text"),
    "preferences": _action("comma", "Preferences", "Preferences"),
    "menu": _action("colon ctrl+p", "Menu", "Menu of every command"),
    "redraw": _action("ctrl+l", "Redraw", "Redraw the screen"),
    "suspend": _action("ctrl+z", "Suspend", "Suspend to the shell"),
    "help": _action("question_mark f1", "Help", "Help"),
    "quit": _action("q ctrl+c", "Quit", "Quit"),
}
REPLAY = {
    "watch": _action("space", "Play", "Play or stop"),
    "step_back": _action("left h", "Back", "One move back"),
    "step_forward": _action("right l", "Step", "One move forward"),
    "jump_back": _action("pageup shift+left", "Jump back", "Ten moves back"),
    "jump_forward": _action("pagedown shift+right", "Jump", "Ten moves forward"),
    "to_start": _action("home", "Start", "To the start"),
    "to_end": _action("end", "End", "To the end"),
    "previous_mistake": _action("left_square_bracket shift+tab", "Previous", "Previous mistake"),
    "next_mistake": _action("right_square_bracket tab", "Mistake", "Next mistake"),
    "previous_slow_spot": _action("left_parenthesis", "Slow", "Previous slow spot"),
    "next_slow_spot": _action("right_parenthesis", "Slow", "Next slow spot"),
    "previous_extra_click": _action("left_curly_bracket", "Click", "Previous extra click"),
    "next_extra_click": _action("right_curly_bracket", "Click", "Next extra click"),
    "next_detour": _action("m", "Path", "Mouse path: show the next detour"),
    "slower": _action("minus down", "Slower", "Slower"),
    "faster": _action("plus equals_sign up", "Faster", "Faster"),
    "summary": _action("v", "Summary", "The review's summary"),
    "race": _action("r", "Race", "Race this game's ghost, from the start"),
    "take_over": _action("enter", "Play here", "Play from here, as practice"),
}
HISTORY = {
    "next_tab": _action("tab", "Page", "Next page: games, charts, bests, days, report"),
    "previous_tab": _action("shift+tab", "Page", "Previous page"),
    "previous_board": _action("left h", "Board", "Previous board"),
    "next_board": _action("right l", "Board", "Next board"),
    "filter": _action("f", "Filter", "Filter by result, style, level, date, 3BV, player"),
    "clear_filter": _action("x", "Clear", "Clear the filter"),
    "next_order": _action("s", "Sort", "Sort by the next column; or click its title"),
    "reverse_order": _action("r", "Reverse", "Reverse the order"),
    "fold_restarts": _action("z", "Restarts", "Show or hide quick restarts"),
    "next_row": _action("down j", "Down", "Next row or chart"),
    "previous_row": _action("up k", "Up", "Previous row or chart"),
    "rows_down": _action("pagedown", "Page down", "A screenful down"),
    "rows_up": _action("pageup", "Page up", "A screenful up"),
    "first_row": _action("home", "First", "The first row"),
    "last_row": _action("end", "Last", "The last row"),
    "open_game": _action("enter", "Open", "Watch this game, or continue it if it is unfinished"),
    "review_game": _action("v", "Review", "Review this game"),
    "import_new": _action("i", "Add new", "Import new replays from the same folders"),
}
DRILLS = {
    "timed": _action("c", "Clock", "Turn the clock on or off"),
}
PUZZLES = {
    "previous_puzzle": _action("left_square_bracket", "Previous", "Previous puzzle"),
    "next_puzzle": _action("right_square_bracket", "Next", "Next puzzle"),
}
ANALYSIS = {
    "number": _action("0 1 2 3 4 5 6 7 8", "Number", "Type a number, or click a cell to count up"),
    "cover": _action("space number_sign minus x delete", "Cover", "Cover the cell"),
    "known_mine": _action("asterisk", "Mine", "Place a known mine, which the solver trusts"),
    "rub_out": _action("backspace", "Erase", "Erase the previous cell"),
    "next_line": _action("enter", "Next row", "Go to the start of the next row"),
    "trust_flags": _action("F", "Trust flags", "Turn the flags into known mines, or back"),
    "shape": _action("b", "Board", "Set the size, the total and the edges"),
    "total": _action("m", "Total", "Give the usual total for this size, or the mines left"),
    "check": _action("v", "Check", "Compare a cell with the screenshot, doubtful ones first"),
    "look_alikes": _action("a", "Look-alikes", "Correct all that look like the cell just corrected"),
    "top_wall": _action("circumflex_accent", "Top", "Open or close the top edge"),
    "bottom_wall": _action("underscore", "Bottom", "Open or close the bottom edge"),
    "left_wall": _action("left_square_bracket", "Left", "Open or close the left edge"),
    "right_wall": _action("right_square_bracket", "Right", "Open or close the right edge"),
    "redo": _action("U ctrl+y", "Redo", "Redo"),
    "blank": _action("n", "Clear", "Cover every cell"),
    "save": _action("S ctrl+s", "Save", "Save the position to a file"),
    "play_out": _action("p", "Play", "Play it out, on a layout that fits"),
}
LEAVING = {
    "close": _action("escape", "Back", "Back to the screen before"),
    "leave": _action("q", "Close", "Close this screen"),
}

# What preferences can change. The keys of other screens are fixed.
BINDABLE = CURSOR | PLAYING | GAMES | LEARNING | PENCIL | PROGRAM
_FIXED = REPLAY | HISTORY | DRILLS | PUZZLES | ANALYSIS | LEAVING
ACTIONS = BINDABLE | _FIXED

PRESETS: dict[str, dict[str, tuple[str, ...]]] = {
    "default": {},
    "wasd": {
        "up": ("w", "up"),
        "left": ("a", "left"),
        "down": ("s", "down"),
        "right": ("d", "right"),
        "analyse": ("A",),
        "stats": ("S",),
        "drills": ("D",),
    },
}

_KEY_LABELS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "escape": "Esc",
    "comma": ",",
    "dollar_sign": "$",
    "colon": ":",
    "question_mark": "?",
    "number_sign": "#",
    "greater_than_sign": ">",
    "less_than_sign": "<",
    "full_stop": ".",
    "minus": "-",
    "asterisk": "*",
    "circumflex_accent": "^",
    "underscore": "_",
    "plus": "+",
    "equals_sign": "=",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "left_curly_bracket": "{",
    "right_curly_bracket": "}",
    "left_parenthesis": "(",
    "right_parenthesis": ")",
}


class Keymap:
    """The keys of each action: the defaults, overridden by a preset and then by the player's own.

    A key that an override gives to one action is removed from any other.
    """

    def __init__(self, preset: str = "default", own: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self._keys = {name: action.keys for name, action in BINDABLE.items()}
        for changes in (PRESETS[preset], own or {}):
            taken = {key for keys in changes.values() for key in keys}
            self._keys = {
                name: changes.get(name, tuple(key for key in keys if key not in taken))
                for name, keys in self._keys.items()
            }
        self._keys |= {name: action.keys for name, action in _FIXED.items()}

    def actions_by_key(self, names: Iterable[str]) -> dict[str, str]:
        """Return a map from key to action name, for these actions. Of two with one key, the later wins."""
        table = {key: name for name in names for key in self._keys[name]}
        # Terminals with the Kitty keyboard protocol may report R as shift+r.
        shifted = {f"shift+{key.lower()}": name for key, name in table.items() if key.isupper()}
        return shifted | table

    def restricted_to(self, names: Iterable[str]) -> "Keymap":
        """Return a keymap in which only these actions have keys. Of two with one key, the later keeps it."""
        owners = self.actions_by_key(names)
        narrowed = copy(self)
        narrowed._keys = {
            name: tuple(key for key in keys if owners.get(key) == name) for name, keys in self._keys.items()
        }
        return narrowed

    def key_labels(self, name: str) -> list[str]:
        """Return an action's keys as they are shown to the player."""
        return [key_name(key) for key in self._keys[name]]

    def key_label(self, name: str) -> str:
        """Return an action's first key as it is shown to the player, or an empty string if it has none."""
        return next(iter(self.key_labels(name)), "")


@cache
def key_name(key: str) -> str:
    """Return Textual's name for a key as a keyboard labels it, such as `Shift+↑` for `shift+up`."""
    if len(key) == 1:
        return key
    return "+".join(_KEY_LABELS.get(part, part.capitalize()) for part in key.split("+"))
