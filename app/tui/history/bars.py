"""What the two bars of the history hold."""

from collections.abc import Sequence

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.tui.widgets.bar import BarGroups, BarItem, bar_item, key_item
from app.wording.history import boards_in_words


def choice_items(names: Sequence[str], chosen: int, *, go_to: str, go_on: str) -> list[BarItem]:
    """Return names to click. `go_to` is the action that takes a name's place among them.

    A narrow bar keeps only the chosen name, so a click on that one runs `go_on`, which leads to the next.
    """
    return [
        bar_item(name, "chosen", action=go_on)
        if place == chosen
        else bar_item(name, "muted", action=go_to, arguments=(place,), rank=1)
        for place, name in enumerate(names)
    ]


def status_items(tabs: Sequence[str], chosen: int, wanted: GameFilter) -> BarGroups:
    left = [bar_item("History", "strong", rank=2), *choice_items(tabs, chosen, go_to="tab", go_on="next_tab")]
    right = [
        bar_item("◀", "key", action="previous_board"),
        bar_item(boards_in_words(wanted).center(12), "strong"),
        bar_item("▶", "key", action="next_board"),
    ]
    return left, [], right


def offered_keys(keymap: Keymap, wanted: GameFilter) -> list[BarItem]:
    """Return the keys that every tab has."""
    keys = [key_item(keymap, "filter", rank=1)]
    if wanted.is_narrowed:
        keys.append(key_item(keymap, "clear_filter", rank=2))
    return [*keys, key_item(keymap, "next_tab"), key_item(keymap, "close"), key_item(keymap, "help")]
