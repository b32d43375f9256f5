"""When the player began to practise each kind of stretch. It spares the report the drill log's solver."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from app.store.experience import DRILL_LOG
from app.store.history.filters import OWN_GAMES, GameFilter
from core.coach.stretches.kind import StretchKind


def practice_dates(data_folder: Path, wanted: GameFilter = OWN_GAMES) -> dict[StretchKind, datetime]:
    """Return the time of the first try of each kind, on the player's clock. Damaged lines are passed over.

    There are none if the filter asks for another player's games.
    """
    dates: dict[StretchKind, datetime] = {}
    if wanted.player is not None:
        return dates
    with suppress(OSError), (data_folder / DRILL_LOG).open("rb") as lines:
        for line in lines:
            if b'"stretch"' in line:
                with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
                    fields = json.loads(line)
                    kind = StretchKind(fields["drill"])
                    date = datetime.fromisoformat(fields["date"]).astimezone().replace(tzinfo=None)
                    dates[kind] = min(date, dates.get(kind, date))
    return dates
