"""Sets play up as it is in Minesweeper Arbiter, so that new wins continue the games imported from it."""

from dataclasses import replace
from typing import Any, NamedTuple

from app.store.config.last_choice import GameChoice
from app.store.config.preferences import Preferences
from core.settings import LEVELS, Settings

# Games that are played with `flag_from_number` have bests of their own.
_PREFERENCES = {"beginner_size": "8x8", "left_chords": False, "flag_from_number": False}


class ArbiterSetup(NamedTuple):
    """What has to change for play to be as in Arbiter."""

    preferences: dict[str, Any]  # each that differs, with its new value
    before: Settings
    after: Settings

    @classmethod
    def of(cls, preferences: Preferences, choice: GameChoice) -> "ArbiterSetup":
        """Return the changes from these preferences and this last choice of a game."""
        changes = {name: value for name, value in _PREFERENCES.items() if getattr(preferences, name) != value}
        before = choice.settings
        after = Settings(
            before.rows,
            before.columns,
            before.mines,
            first_click="safe",
            question_marks=before.question_marks,
        )
        if before.level == "beginner":
            after = replace(after, **LEVELS["ranked-beginner"]._asdict())
        return cls(changes, before, after)

    @property
    def is_needed(self) -> bool:
        return bool(self.preferences) or self.before != self.after
