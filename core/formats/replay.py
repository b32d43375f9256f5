"""Another program's replay as raw mouse events, and its conversion to a record of moves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from core.errors import Malformed
from core.formats.limits import check_presses
from core.formats.lines import printable_name
from core.formats.modes import ORDINARY, Mode
from core.game import Game, settings_for
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Chord, Flag, Miss, Move, OpeningsLiftFlags, Reveal, ToggleMarks
from core.records.record import Event, Record
from core.records.track import MAX_SAMPLES, UNITS, PointerTrack, Sample
from core.rules.buttons import MouseButton, MouseButtons
from core.rules.ruling import STANDS
from core.settings import Settings
from core.snapshot import Snapshot
from core.symbols import COVERED

_BUTTONS = {"l": MouseButton.LEFT, "m": MouseButton.MIDDLE, "r": MouseButton.RIGHT}


class ButtonEvent(NamedTuple):
    """A press or release of a mouse button, or a toggle of question marks (`marks`).

    `at_ms` is the file's own time, and `cell` is None off the board.
    `sample` is the index in `Replay.samples` of the pointer's position at this event.
    """

    at_ms: int
    kind: Literal["press", "release", "marks"]
    button: MouseButton | None
    cell: Cell | None
    shift: bool = False
    sample: int = 0


@dataclass(frozen=True, kw_only=True)
class Replay:
    """What a replay file holds, with the rules by which its program turned clicks into moves."""

    layout: Layout
    events: tuple[ButtonEvent, ...]
    samples: Sequence[Sample] = ()  # every pointer position, on the board or off it, at the file's times
    cell_size: int = UNITS
    all_samples_count: bool = False  # otherwise only those from the first reveal to the last move do
    question_marks: bool = False
    left_chords: bool = False
    counts_misses: bool = True  # whether a click that ends off the board is a click
    counts_early_clicks: bool = False  # whether clicks that leave the board blank before the start count
    openings_lift_flags: bool = False
    given_start: Cell | None = None  # revealed for the player, so the click on it is not theirs
    player: str = ""
    program: str = ""
    date: datetime | None = None  # with no zone if the file names none
    mode: Mode = ORDINARY
    says_won: bool | None = None  # the header's word, where the format has one

    def record(self) -> Record:
        """Feed the events to a simulated mouse until the game ends, and return the moves as a record."""
        # Each move takes a press of its own, or is a switch of the question marks.
        check_presses(sum(event.kind != "release" for event in self.events))
        settings = self._settings()
        game = Game(settings, self.layout)
        mouse = _MouseReader(MouseButtons(left_chords=self.left_chords))
        events: list[Event] = []
        if self.openings_lift_flags:
            game.apply(OpeningsLiftFlags())
        zero_ms = 0  # the file's time at which the game's clock started
        clock_ms = 0
        first_sample = last_sample = 0
        for event in self._player_events():
            if game.snapshot.over:
                break
            move = mouse.move_for(event, game.snapshot)
            if move and self._counts_as_click(move, game.snapshot):
                if not game.clock_started:
                    zero_ms = event.at_ms
                    first_sample = event.sample
                clock_ms = max(clock_ms, event.at_ms - zero_ms)
                game.apply(move, clock_ms, ruling=STANDS)  # the layout is the one that the rulings left
                events.append(Event(clock_ms, move))
                last_sample = event.sample
        self._check_ending(game.snapshot)
        if not self.counts_early_clicks:
            events = _without_false_starts(events, Game(settings, self.layout))
        if self.openings_lift_flags:
            events.insert(0, Event(0, OpeningsLiftFlags()))
        samples = self.samples if self.all_samples_count else self.samples[first_sample : last_sample + 1]
        has_zone = self.date is not None and self.date.tzinfo is not None
        return Record(
            settings=settings,
            layout=self.layout,
            events=tuple(events),
            track=self._track(samples, zero_ms, clock_ms) if game.clock_started else PointerTrack(),
            origin="imported",
            date=self.date if has_zone else None,
            local_date=None if has_zone else self.date,
            known_board=self.mode.known_board,
            had_help=self.mode.helped,
            mode=self.mode.name,
            player=printable_name(self.player),
            program=printable_name(self.program),
        )

    def _check_ending(self, last: Snapshot) -> None:
        """Raise `Malformed` if a game under a rule that Sapper lacks did not end as its file says."""
        if not self.mode.is_recursive or self.says_won is None:
            return
        if not last.over or (last.state == "won") != self.says_won:
            raise Malformed(f"it was played with {self.mode.name}, which Sapper cannot replay")

    def _settings(self) -> Settings:
        variants: dict[str, Any] = dict.fromkeys(self.mode.variants, True)
        return replace(
            settings_for(self.layout, self.given_start),
            question_marks=self.question_marks,
            no_guess=self.mode.no_guess,
            logic=self.mode.logic,
            **variants,
        )

    def _counts_as_click(self, move: Move, snapshot: Snapshot) -> bool:
        """Return whether the replay's program would count this move as a click."""
        is_early = snapshot.state == "ready" and not snapshot.flags and isinstance(move, Chord | Miss)
        if is_early and not self.counts_early_clicks:
            return False
        return self.counts_misses or not isinstance(move, Miss)

    def _track(self, samples: Sequence[Sample], zero_ms: int, end_ms: int) -> PointerTrack:
        """Return the samples that move on the board, timed from `zero_ms` and kept from running backwards."""
        height, width = (side * self.cell_size for side in self.layout.grid)
        kept: list[Sample] = []
        clock_ms = 0
        last_x = last_y = -1
        for at_ms, x, y in samples:
            if (x != last_x or y != last_y) and 0 <= x < width and 0 <= y < height:
                if at_ms - zero_ms > clock_ms:
                    clock_ms = min(at_ms - zero_ms, end_ms)
                kept.append((clock_ms, x, y))
                last_x = x
                last_y = y
        return PointerTrack(tuple(kept[:MAX_SAMPLES]), self.cell_size) if kept else PointerTrack()

    def _player_events(self) -> Iterator[ButtonEvent]:
        """Return the player's events, which leaves out the click on a given start."""
        events = iter(self.events)
        if self.given_start is not None:
            for event in events:
                if event.kind == "release":
                    break
        return events


def _without_false_starts(events: list[Event], game: Game) -> list[Event]:
    """Drop the clicks up to the last time that the board was blank again, as ms_toollib does.

    `game` is a new one, in which to play the events before the first reveal.
    """
    marked: set[Cell] = set()
    start = 0
    for count, (_, move) in enumerate(events, 1):
        if game.snapshot.state != "ready":
            break
        if isinstance(move, Flag | Reveal | ToggleMarks):
            game.apply(move)
        if isinstance(move, Flag):
            marked.add(move.cell)
            if game.snapshot[move.cell] == COVERED:
                marked.remove(move.cell)
            if not marked:
                start = count
    toggles = [event for event in events[:start] if isinstance(event.action, ToggleMarks)]
    return toggles + events[start:]


class _MouseReader:
    """Turns button events into moves as Sapper's mouse does, adding Shift-clicks and the marks toggle."""

    def __init__(self, buttons: MouseButtons) -> None:
        self._buttons = buttons
        self._shifted = False

    def move_for(self, event: ButtonEvent, snapshot: Snapshot) -> Move | None:
        """Update the buttons' state, and return the move that the event completes, if any."""
        if event.button is None:
            return ToggleMarks()
        if event.kind == "press":
            if event.button is MouseButton.LEFT:
                self._shifted = event.shift
            return self._buttons.press(event.button, event.cell, snapshot)
        move = self._buttons.release(event.button, event.cell, snapshot)
        match move:
            case Reveal(cell) if self._shifted:
                return Chord(cell)
            case Miss("left") if self._shifted:
                return Miss("chord")
        return move


def cell_at(x: int, y: int, cell_size: int, grid: Grid) -> Cell | None:
    """Return the cell under a pixel, or None off the board."""
    cell = Cell(y // cell_size, x // cell_size)
    return cell if grid.contains(cell) else None


def button_events(coded: Iterable[tuple[int, str, Cell | None, int]]) -> Iterator[ButtonEvent]:
    """Turn the codes that replays share, such as `lc` and `lr`, into plain presses and releases.

    Each comes with its time, its cell and the index of its sample.
    """
    held: set[MouseButton] = set()
    left_was_used = False
    for at_ms, code, cell, sample in coded:
        if code == "mt":
            yield ButtonEvent(at_ms, "marks", None, cell, sample=sample)
            continue
        # A recording may begin only with the release that starts the clock.
        steps = ["lc", "lr"] if code == "lr" and not left_was_used else _expand_code(code, held)
        for step in steps:
            button = _BUTTONS[step[0]]
            is_press = step[1] == "c"
            left_was_used |= button is MouseButton.LEFT
            if is_press:
                held.add(button)
            else:
                held.discard(button)
            yield ButtonEvent(at_ms, "press" if is_press else "release", button, cell, code == "sc", sample)


def _expand_code(code: str, held: set[MouseButton]) -> list[str]:
    """Return an event's code as presses (`lc`, `rc`, `mc`) and releases (`lr`, `rr`, `mr`)."""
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
