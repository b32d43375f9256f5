"""The offer to set play up as in Arbiter, and what that changed."""

from app.store.config.arbiter import ArbiterSetup
from app.store.config.keys import Keymap
from app.wording.numbers import listed
from core.settings import RANKED_OPTIONS

DIFFERENCES = "Beginner on 8 x 8, a first click that is only safe, and no chord on a left click"

_PREFERENCE_CHANGES = {
    "beginner_size": ("Beginner is now 8 x 8.", "Beginner"),
    "left_chords": ("A left click no longer chords: use both buttons, or the middle.", "Click chords"),
    "flag_from_number": ("A click on a number no longer flags round it.", "Number flags"),
}


def changes(setup: ArbiterSetup, keymap: Keymap) -> list[str]:
    """Return a line for each change, and then where to change them back."""
    if not setup.is_needed:
        return ["Play is already set up as in Arbiter."]
    lines = [_PREFERENCE_CHANGES[name][0] for name in setup.preferences]
    rules = [
        option.label
        for option in RANKED_OPTIONS
        if getattr(setup.before, option.name) != getattr(setup.after, option.name)
    ]
    if setup.before.first_click != setup.after.first_click:
        lines.append("The first click is safe, but may not be an opening.")
    if others := [rule for rule in rules if rule != "First click"]:
        lines.append(f"Back to the usual rules: {listed(others)}.")
    if setup.before.three_bv:
        lines.append("Boards can have any 3BV.")
    places = []
    if setup.preferences:
        rows = listed([_PREFERENCE_CHANGES[name][1] for name in setup.preferences])
        places.append(f"{rows} in the preferences (the {keymap.key_label('preferences')} key)")
    if setup.before != setup.after:
        places.append(
            f"{listed(rules or ['the board'])} in a new game (the {keymap.key_label('new_game')} key)"
        )
    return [*lines, f"To change it back: {'; '.join(places)}."]
