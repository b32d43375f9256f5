"""The items of a key bar: a key, and what it does."""

from functools import cache

from app.store.config.keys import ACTIONS, Keymap
from app.tui.theme.look import Span
from app.tui.widgets.bar import Item

_HELP_RANK = -1


def key_item(keymap: Keymap, action: str, label: str = "", *, rank: int = 0) -> Item:
    """Help is the last to go from any bar, since it lists all the keys that have gone."""
    rank = _HELP_RANK if action == "help" else rank
    return labelled_key(keymap.first(action), label or ACTIONS[action].label, action, rank)


def key_items(keymap: Keymap, *actions: str) -> list[Item]:
    """Where there is not room for all, the last are the first to go."""
    return [key_item(keymap, action, rank=rank) for rank, action in enumerate(actions, 1)]


@cache
def labelled_key(key: str, label: str, action: str, rank: int = 0) -> Item:
    return Item((Span(f" {key}", "key"), Span(f" {label} ")), action, rank)
