"""Running an action by its name."""

from inspect import isawaitable

from textual.actions import parse


async def run_action(action: str, *owners: object) -> bool:
    """Call the first owner's `action_` method of this name, as in `undo` or `chart(2)`, if any has one."""
    _, name, arguments = parse(action)
    for owner in owners:
        if method := getattr(owner, f"action_{name}", None):
            if isawaitable(result := method(*arguments)):
                await result
            return True
    return False
