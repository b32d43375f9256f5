"""What has no key of its own, and the command that leads to it. The menu and the help both list these."""

from collections.abc import Mapping
from typing import NamedTuple

from app.store.config.keys import ACTIONS


class Entry(NamedTuple):
    action: str
    text: str
    also_found_by: str = ""


_SIGNPOSTS = (
    Entry("new_game", "Fair play and strict play", "guessing rules"),
    Entry("new_game", "No guessing, graded logic and a 3BV range", "basic patterns hard"),
    Entry("new_game", "Levels up to Evil, your own size, or a seed", "custom rows columns mines"),
    Entry("review", "Race a ghost: r in a review or a replay"),
    Entry("review", "Fewest clicks, played on the board: f in a review", "minimum efficiency"),
    Entry("review", "Where the time and the clicks went: v in a review", "speed coach summary pace"),
    Entry("stats", "History to sort and filter, with charts and bests", "days today records career"),
    Entry("stats", "Report on what costs you most: the history's last page", "speed coach"),
    Entry("drills", "Drills against the clock: c in the drills", "timed pace"),
    Entry("drills", "Patterns or guessing to practise: d in the drills", "practice grades"),
    Entry("analyse", "Edit or paste any position, on the analysis board", "editor stuck fragment"),
    Entry(
        "preferences", "Aids: number flags, dim finished, count down, pencil", "settings options from marks"
    ),
    Entry("preferences", "Live figures, ASCII, the size of cells, WASD keys", "settings options glyphs"),
    Entry("help", "Terms and options, explained: t in the help", "glossary words"),
    Entry("help", "For screen readers, start it as sapper --spoken", "speech blind accessibility"),
)


def signposts(descriptions: Mapping[str, str]) -> list[Entry]:
    """Return those whose command the page has, and gives no meaning of its own."""
    return [each for each in _SIGNPOSTS if descriptions.get(each.action) == ACTIONS[each.action].description]
