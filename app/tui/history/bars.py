"""What the two bars of the history hold."""

from collections.abc import Sequence

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.tui.widgets.bar import Groups, Item, item
from app.tui.widgets.key_items import key_item
from app.wording.history import boards_in_words


def choice_items(names: Sequence[str], chosen: int, *, go_to: str, go_on: str) -> list[Item]:
    """Return names to click. `go_to` is the action that takes a name's place among them.

    A narrow bar keeps only the chosen name, so a click on that one runs `go_on`, which leads to the next.
    """
    return [
        item(name, "chosen", action=go_on)
        if place == chosen
        else item(name, "muted", action=f"{go_to}({place})", rank=1)
        for place, name in enumerate(names)
    ]


def status_items(tabs: Sequence[str], chosen: int, wanted: GameFilter) -> Groups:
    left = [item("History", "strong", rank=2), *choice_items(tabs, chosen, go_to="tab", go_on="next_tab")]
    right = [
        item("◀", "key", action="previous_board"),
        item(boards_in_words(wanted).center(12), "strong"),
        item("▶", "key", action="next_board"),
    ]
    return left, [], right


def offered_keys(keymap: Keymap, wanted: GameFilter) -> list[Item]:
    """Return the keys that every tab has."""
    keys = [key_item(keymap, "filter", rank=1)]
    if wanted.is_narrowed:
        keys.append(key_item(keymap, "clear_filter", rank=2))
    return [*keys, key_item(keymap, "next_tab"), key_item(keymap, "close"), key_item(keymap, "help")]
