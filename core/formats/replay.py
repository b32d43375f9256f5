"""Another program's game as its mouse played it, and the way from there to a record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from core.formats.decoding import plain
from core.formats.limits import check_presses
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
    """`at_ms` is the file's own time. `cell` is None off the board. `marks` switches question marks.

    `sample` is the index of the pointer's place at this event, among the replay's samples.
    """

    at_ms: int
    kind: Literal["press", "release", "marks"]
    button: MouseButton | None
    cell: Cell | None
    shift: bool = False
    sample: int = 0


@dataclass(frozen=True, kw_only=True)
class Replay:
    layout: Layout
    events: tuple[ButtonEvent, ...]
    samples: Sequence[Sample] = ()  # every place of the pointer, on the board or off it, at the file's times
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

    def record(self) -> Record:
        """Return the moves that the events make, up to the end of the game."""
        # Each move takes a press of its own, or is a switch of the question marks.
        check_presses(sum(event.kind != "release" for event in self.events))
        settings = self._settings()
        game = Game(settings, self.layout)
        mouse = _Mouse(MouseButtons(left_chords=self.left_chords))
        events: list[Event] = []
        if self.openings_lift_flags:
            game.apply(OpeningsLiftFlags())
        zero_ms = clock_ms = first_sample = last_sample = 0
        for event in self._own_events():
            if game.snapshot.over:
                break
            move = mouse.move_for(event, game.snapshot)
            if move and self._counts(move, game.snapshot):
                if not game.clock_started:
                    zero_ms, first_sample = event.at_ms, event.sample
                clock_ms = max(clock_ms, event.at_ms - zero_ms)
                game.apply(move, clock_ms, ruling=STANDS)  # the layout is the one that the rulings left
                events.append(Event(clock_ms, move))
                last_sample = event.sample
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
            player=plain(self.player),
            program=plain(self.program),
        )

    def _settings(self) -> Settings:
        variants: dict[str, Any] = dict.fromkeys(self.mode.variants, True)
        return replace(
            settings_for(self.layout, self.given_start),
            question_marks=self.question_marks,
            no_guess=self.mode.no_guess,
            logic=self.mode.logic,
            **variants,
        )

    def _counts(self, move: Move, seen: Snapshot) -> bool:
        is_early = seen.state == "ready" and not seen.flags and isinstance(move, Chord | Miss)
        if is_early and not self.counts_early_clicks:
            return False
        return self.counts_misses or not isinstance(move, Miss)

    def _track(self, samples: Sequence[Sample], zero_ms: int, end_ms: int) -> PointerTrack:
        """Keep each new place on the board, and put it on the game's clock, which never runs backwards."""
        height, width = (side * self.cell_size for side in self.layout.grid)
        kept: list[Sample] = []
        clock_ms, last_x, last_y = 0, -1, -1
        for at_ms, x, y in samples:
            if (x != last_x or y != last_y) and 0 <= x < width and 0 <= y < height:
                if at_ms - zero_ms > clock_ms:
                    clock_ms = min(at_ms - zero_ms, end_ms)
                kept.append((clock_ms, x, y))
                last_x, last_y = x, y
        return PointerTrack(tuple(kept[:MAX_SAMPLES]), self.cell_size) if kept else PointerTrack()

    def _own_events(self) -> Iterator[ButtonEvent]:
        events = iter(self.events)
        if self.given_start is not None:
            next((event for event in events if event.kind == "release"), None)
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
    return [event for event in events[:start] if isinstance(event.action, ToggleMarks)] + events[start:]


class _Mouse:
    """The live mouse's state machine, and what only other programs have: Shift-clicks and a marks switch."""

    def __init__(self, buttons: MouseButtons) -> None:
        self._buttons = buttons
        self._shifted = False

    def move_for(self, event: ButtonEvent, seen: Snapshot) -> Move | None:
        if event.button is None:
            return ToggleMarks()
        if event.kind == "press":
            if event.button is MouseButton.LEFT:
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
    """Return the cell under a pixel, or None off the board."""
    cell = Cell(y // cell_size, x // cell_size)
    return cell if grid.contains(cell) else None


def button_events(coded: Iterable[tuple[int, str, Cell | None, int]]) -> Iterator[ButtonEvent]:
    """Turn the codes that replays share, such as `lc` and `lr`, into plain presses and releases.

    Each comes with its time, its cell and the index of its sample.
    """
    held: set[MouseButton] = set()
    left_seen = False
    for at_ms, code, cell, sample in coded:
        if code == "mt":
            yield ButtonEvent(at_ms, "marks", None, cell, sample=sample)
            continue
        # A recording may begin only with the release that starts the clock.
        steps = ["lc", "lr"] if code == "lr" and not left_seen else _plain_codes(code, held)
        for step in steps:
            button, is_press = _BUTTONS[step[0]], step[1] == "c"
            left_seen |= button is MouseButton.LEFT
            if is_press:
                held.add(button)
            else:
                held.discard(button)
            yield ButtonEvent(at_ms, "press" if is_press else "release", button, cell, code == "sc", sample)


def _plain_codes(code: str, held: set[MouseButton]) -> list[str]:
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
