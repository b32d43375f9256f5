"""What has no key of its own, and the command that leads to it. The menu and the help both list these."""

from collections.abc import Mapping
from typing import NamedTuple

from app.store.config.keys import ACTIONS


class SignpostEntry(NamedTuple):
    action: str
    text: str
    also_found_by: str = ""


_SIGNPOSTS = (
    SignpostEntry("new_game", "Fair play and strict play", "guessing rules"),
    SignpostEntry("new_game", "No guessing, graded logic and a 3BV range", "basic patterns hard"),
    SignpostEntry("new_game", "Levels up to Evil, your own size, or a seed", "custom rows columns mines"),
    SignpostEntry("review", "Race a ghost: r in a review or a replay"),
    SignpostEntry("review", "Fewest clicks, played on the board: f in a review", "minimum efficiency"),
    SignpostEntry("review", "Where the time and the clicks went: v in a review", "speed coach summary pace"),
    SignpostEntry("stats", "History to sort and filter, with charts and bests", "days today records career"),
    SignpostEntry("stats", "Report on what costs you most: the history's last page", "speed coach"),
    SignpostEntry("drills", "Drills against the clock: c in the drills", "timed pace"),
    SignpostEntry("drills", "Patterns or guessing to practise: d in the drills", "practice grades"),
    SignpostEntry("analyse", "Edit or paste any position, on the analysis board", "editor stuck fragment"),
    SignpostEntry(
        "preferences", "Aids: number flags, dim finished, count down, pencil", "settings options from marks"
    ),
    SignpostEntry(
        "preferences", "Live figures, ASCII, the size of cells, WASD keys", "settings options glyphs"
    ),
    SignpostEntry("help", "Terms and options, explained: t in the help", "glossary words"),
    SignpostEntry("help", "For screen readers, start it as sapper --spoken", "speech blind accessibility"),
)


def signposts(descriptions: Mapping[str, str]) -> list[SignpostEntry]:
    """Return those whose command the page has, and gives no meaning of its own."""
    return [each for each in _SIGNPOSTS if descriptions.get(each.action) == ACTIONS[each.action].description]
