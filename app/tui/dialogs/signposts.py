"""What the menu and the help list: places, sections of keys, and features with no key of their own."""

from collections.abc import Mapping
from typing import NamedTuple

from app.store.config import keys
from app.store.config.keys import ACTIONS


class MenuEntry(NamedTuple):
    """A line of the menu or the help, and the action that leads to what it describes."""

    action: str
    text: str
    keywords: str = ""  # more words for the menu's search
    place: str = ""  # the name of a place, whose action is the game screen's from whichever page


PLACES = (
    MenuEntry(
        "new_game",
        "Choose a level, or a board of your own",
        "evil custom size rows columns mines seed",
        place="Play",
    ),
    MenuEntry("daily", "Today's board, the same for everyone", place="Daily"),
    MenuEntry("learn", "From the first click to expert logic", place="Learn"),
    MenuEntry(
        "solve",
        "Enter any position or screenshot, and see what is safe",
        "stuck edit editor paste fragment analysis",
        place="Solve",
    ),
    MenuEntry(
        "stats", "Your games, bests and charts", "sort filter days today records career", place="History"
    ),
)
KEY_SECTIONS = {
    "Replay": keys.REPLAY,
    "History": keys.HISTORY,
    "Drills": keys.DRILLS,
    "Analysis": keys.ANALYSIS,
    "Playing": keys.PLAYING,
    "Learning": keys.LEARNING,
    "Games": keys.GAMES,
    "Pencil marks": keys.PENCIL,
    "Moving": keys.CURSOR,
    "Sapper": keys.LEAVING | keys.PROGRAM,
}
SIGNPOSTS_TITLE = "Where to find"
_SIGNPOSTS = (
    MenuEntry("new_game", "Fair play and strict play", "guessing rules"),
    MenuEntry("new_game", "No guessing, graded logic and a 3BV range", "basic patterns hard"),
    MenuEntry("review", "Race a ghost: r in a review or a replay"),
    MenuEntry("review", "Fewest clicks, and your extra clicks: } in a review", "minimum efficiency"),
    MenuEntry("review", "Where the time and the clicks went: v in a review", "speed coach summary pace"),
    MenuEntry("stats", "Report on what costs you most: the history's last page", "speed coach"),
    MenuEntry("drills", "Drills against the clock: c in the course", "timed pace"),
    MenuEntry("drills", "Patterns, guessing and stretches: in the course", "practice grades lessons drills"),
    MenuEntry(
        "preferences", "Aids: number flags, dim finished, count down, pencil", "settings options from marks"
    ),
    MenuEntry("preferences", "Live figures, ASCII, the size of cells, WASD keys", "settings options glyphs"),
    MenuEntry("help", "Terms and options, explained: t in the help", "glossary words"),
    MenuEntry("help", "For screen readers, start it as sapper --spoken", "speech blind accessibility"),
)


def signposts(descriptions: Mapping[str, str]) -> list[MenuEntry]:
    """Return the pointers whose action a page has, with its usual meaning, given the page's descriptions."""
    return [
        entry for entry in _SIGNPOSTS if descriptions.get(entry.action) == ACTIONS[entry.action].description
    ]
