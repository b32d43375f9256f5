"""The text of a race against a ghost: its invitation, the lead, and the result."""

from rich.cells import cell_len, chop_cells

from app.store.sources.names import printable
from app.wording.numbers import percent, rounded_seconds, seconds
from core.coach.race.comparison import BoardPart, RaceComparison
from core.coach.race.ghost import Ghost
from core.coach.race.standing import Race, RaceStanding
from core.grid import Cell

_LONGEST_NAME = 16
_DOWN = {1: ("",), 2: ("top", "bottom"), 3: ("top", "", "bottom")}
_ACROSS = {1: ("",), 2: ("left", "right"), 3: ("left", "", "right")}
_GHOST_STATES = {"running": "", "won": "finished", "lost": "hit a mine", "stopped": "stopped"}


def ghost_name(ghost: Ghost, most: int = _LONGEST_NAME) -> str:
    """Return the name in the ghost's file if that fits, or else as many of its words as do."""
    words = printable(ghost.record.player[:200]).split()
    while len(words) > 1 and cell_len(" ".join(words)) > most:
        words.pop()
    return chop_cells(" ".join(words), most)[0] if words else "Ghost"


def gap(ms: int) -> str:
    """Return the size of a gap in seconds, without its sign."""
    return rounded_seconds(abs(ms))


def _is_level(ms: int) -> bool:
    """Return whether a gap is too small to show."""
    return round(ms / 1000, 1) == 0


def signed_gap(gain_ms: int) -> str:
    """Return the time gained on the ghost, with its sign.

    >>> signed_gap(1240), signed_gap(-300), signed_gap(-20)
    ('+1.2 s', '-0.3 s', '0.0 s')
    """
    if _is_level(gain_ms):
        return gap(gain_ms)
    sign = "+" if gain_ms > 0 else "-"
    return sign + gap(gain_ms)


def lead(standing: RaceStanding, if_level: str = "level") -> str:
    """Return a phrase such as "1.2 s behind". Past a ghost that is out, it is only "ahead"."""
    if standing.lead_ms > 0 and standing.ghost_state != "running":
        return "ahead"
    if _is_level(standing.lead_ms):
        return if_level
    side = "ahead" if standing.lead_ms > 0 else "behind"
    return f"{gap(standing.lead_ms)} {side}"


def ghost_state(standing: RaceStanding) -> str:
    """Return the words for what the ghost is doing."""
    return _GHOST_STATES[standing.ghost_state]


def invitation(race: Race, reveal_key: str) -> str:
    """Return the sentence that says how to start the race."""
    if not race.waits_for_start:
        return brief_invitation(race)
    if hunt := race.ghost.free_reveals:
        time = f"{seconds(hunt[-1].time_ms)}\xa0s"
        return f"A click or {reveal_key} starts the race at the ghost's first opening, {time} in."
    return f"A click or {reveal_key} reveals {race.ghost.start}, as the ghost did, and starts the race."


def brief_invitation(race: Race) -> str:
    """Return a short sentence that says what starts the race."""
    trigger = "Any click" if race.waits_for_start else "Your first move"
    return f"{trigger} starts the race."


def outcome(race: Race, *, helped: bool) -> str:
    """Return a sentence or two on how a race ended."""
    ghost = race.ghost
    snapshot = race.snapshot
    margin_ms = race.margin_ms
    name = ghost_name(ghost)
    help_taken = ", with help" if helped else ""
    ghosts_time = f"{seconds(ghost.end.time_ms)}\xa0s"
    if margin_ms == 0:
        return f"A dead heat with {name}{help_taken}."
    if margin_ms is not None:
        # The gap is that between the two times as they are shown, unless those are the same.
        hundredths = abs(ghost.end.time_ms // 10 - snapshot.time_ms // 10)
        by = f"{seconds(10 * hundredths)}\xa0s" if hundredths else f"{abs(margin_ms)} ms"
        if margin_ms > 0:
            return f"You beat {name}'s {ghosts_time} by {by}{help_taken}."
        return f"{name} won by {by}, in {ghosts_time}."
    ghosts_share = percent(ghost.open_history.most_open / ghost.safe_cells)
    ending = "hit a mine" if ghost.end.state == "lost" else "stopped"
    ghosts_end = f"{ending} at {ghosts_share}"
    if snapshot.state == "won":
        return f"You won the race{help_taken}: {name} {ghosts_end}."
    standing = race.standing(snapshot.time_ms)
    your_end = f"You hit a mine at {percent(standing.yours)}, {lead(standing, 'level with the ghost')}."
    if ghost.end.state == "won":
        return f"{your_end} {name} finished in {ghosts_time}."
    return f"{your_end} {name} {ghosts_end}."


def _place_name(part: BoardPart, comparison: RaceComparison) -> str:
    """Return a phrase for a part of the board, such as "at the top left" or "in the middle"."""
    rows, columns = comparison.grid
    name = f"{_DOWN[rows][part.place.row]} {_ACROSS[columns][part.place.column]}".strip()
    return f"at the {name}" if name else "in the middle"


def extent(part: BoardPart) -> str:
    """Return the corners of a part of the board, such as "1A-8J"."""
    return f"{Cell(part.rows[0], part.columns[0])}-{Cell(part.rows[-1], part.columns[-1])}"


def won_and_lost(comparison: RaceComparison) -> str:
    """Return a sentence on where most time was gained and lost, or "" if there is nothing to tell."""
    clauses = []
    for verb, part in (("gained", comparison.best), ("lost", comparison.worst)):
        if part and len(comparison.parts) > 1 and not _is_level(part.gain_ms):
            clauses.append(f"{verb} {gap(part.gain_ms)} {_place_name(part, comparison)}")
    return f"You {' and '.join(clauses)}." if clauses else ""
