"""Another program's game as its mouse played it, and the way from there to a record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from core.formats.decoding import plain
from core.game import Game, settings_for
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Chord, Miss, Move, Reveal, ToggleMarks
from core.records.record import Event, Record
from core.rules.buttons import Button, Buttons
from core.snapshot import Snapshot

_BUTTONS = {"l": Button.LEFT, "m": Button.MIDDLE, "r": Button.RIGHT}


class ButtonEvent(NamedTuple):
    """`at_ms` is the file's own time. `cell` is None off the board. `marks` switches question marks."""

    at_ms: int
    kind: Literal["press", "release", "move", "marks"]
    button: Button | None
    cell: Cell | None
    shift: bool = False


@dataclass(frozen=True, kw_only=True)
class Replay:
    layout: Layout
    events: tuple[ButtonEvent, ...]
    question_marks: bool = False
    left_chords: bool = False
    counts_misses: bool = True  # whether a click that ends off the board is a click
    given_start: Cell | None = None  # revealed for the player, so the click on it is not theirs
    player: str = ""
    program: str = ""

    def record(self) -> Record:
        """The moves that the events make, up to the end of the game."""
        settings = replace(settings_for(self.layout, self.given_start), question_marks=self.question_marks)
        game = Game(settings, self.layout)
        mouse = _Mouse(Buttons(left_chords=self.left_chords))
        events: list[Event] = []
        zero_ms = clock_ms = 0
        for event in self._own_events():
            if game.snapshot.over:
                break
            move = mouse.move_for(event, game.snapshot)
            if move and (self.counts_misses or not isinstance(move, Miss)):
                if not game.clock_started:
                    zero_ms = event.at_ms
                clock_ms = max(clock_ms, event.at_ms - zero_ms)
                game.apply(move, clock_ms)
                events.append(Event(clock_ms, move))
        return Record(
            settings=settings,
            layout=self.layout,
            events=tuple(events),
            origin="imported",
            player=plain(self.player),
            program=plain(self.program),
        )

    def _own_events(self) -> Iterator[ButtonEvent]:
        events = iter(self.events)
        if self.given_start is not None:
            next((event for event in events if event.kind == "release"), None)
        return events


class _Mouse:
    """The live mouse's state machine, and what only other programs have: Shift-clicks and a marks switch."""

    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self._shifted = False

    def move_for(self, event: ButtonEvent, seen: Snapshot) -> Move | None:
        if event.button is None:
            return ToggleMarks() if event.kind == "marks" else None
        if event.kind == "press":
            if event.button is Button.LEFT:
                self._shifted = event.shift
            return self._buttons.press(event.button, event.cell, seen)
        move = self._buttons.release(event.button, event.cell, seen)
        match move:
            case Reveal(cell) if self._shifted:
                return Chord(cell)
            case Miss("left") if self._shifted:
                return Miss("chord")
        return move


def cell_at(x: int, y: int, cell_size: int, grid: Grid) -> Cell | None:
    """The cell under a pixel."""
    cell = Cell(y // cell_size, x // cell_size)
    return cell if grid.holds(cell) else None


def button_events(coded: Iterable[tuple[int, str, Cell | None]]) -> Iterator[ButtonEvent]:
    """Turn the codes that replays share, such as `lc` and `lr`, into plain presses and releases."""
    held: set[Button] = set()
    left_seen = False
    for at_ms, code, cell in coded:
        if code in ("mv", "mt"):
            yield ButtonEvent(at_ms, "move" if code == "mv" else "marks", None, cell)
            continue
        # A recording may begin only with the release that starts the clock.
        steps = ["lc", "lr"] if code == "lr" and not left_seen else _plain_codes(code, held)
        for step in steps:
            button, is_press = _BUTTONS[step[0]], step[1] == "c"
            left_seen |= button is Button.LEFT
            if is_press:
                held.add(button)
            else:
                held.discard(button)
            yield ButtonEvent(at_ms, "press" if is_press else "release", button, cell, code == "sc")


def _plain_codes(code: str, held: set[Button]) -> list[str]:
    match code:
        case "lc" | "lr" | "rc" | "rr" | "mc" | "mr":
            return [code]
        case "sc":  # left, with Shift
            return ["lc"]
        case "pf":  # a flag from before the start
            return ["rc", "rr"]
        case "cc":  # whichever of left and right is still up
            return [f"{letter}c" for letter in "lr" if _BUTTONS[letter] not in held]
        case "l" | "r" | "m":  # that button changes
            return [code + ("r" if _BUTTONS[code] in held else "c")]
    return []
