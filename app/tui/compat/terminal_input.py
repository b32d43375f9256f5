"""The one path by which a terminal's input becomes Textual's events, on every system."""

import os
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator
from time import perf_counter

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from app.tui.terminal.keys import simplify_report, unlocked
from app.tui.terminal.reports import KeyReport, MouseReport, Report, ReportReader, StatusAnswer, TerminalName
from app.tui.terminal.tmux import LostPresses, drops_presses

ESCAPE_SECONDS = 0.03  # a lone Escape is known only by nothing following it
_CUT_REPORT_SECONDS = 0.5  # a slow line may leave a gap inside a report


class PressRecovered(Message):
    """The terminal has dropped a press of a button, and this one could be put back."""


class TerminalInput:
    """It has the `feed` and `tick` of Textual's parser, and so can stand in for it in any driver."""

    def __init__(self, answered: Callable[[], None] = lambda: None) -> None:
        """`answered` is called whenever the terminal answers a question about its status."""
        self._answered = answered
        self._reader, self._parser = ReportReader(), XTermParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._arrived_at = 0.0
        self._lost_presses: LostPresses | None = None
        self._recovered = False
        self._recognise(f"{os.environ.get('TERM_PROGRAM')} {os.environ.get('TERM_PROGRAM_VERSION')}")

    @property
    def waiting(self) -> bool:
        """Whether `tick` may soon have something to give."""
        return self._reader.waiting or perf_counter() - self._arrived_at < 4 * ESCAPE_SECONDS

    def feed(self, data: str | bytes) -> Iterator[Message]:
        """Each event carries the time at which it arrived."""
        if isinstance(data, str):
            data = data.encode(errors="ignore")
        # Windows ticks only every 100 ms, so an Escape may be overdue. It would turn this key into Alt+key.
        if not self._reader.inside_a_report and not self._reader.is_cut_after_escape(data):
            yield from self._expire_held_back()
        self._arrived_at = perf_counter()
        for piece in self._reader.read(data):
            for message in self._messages(piece):
                message.time = self._arrived_at
                yield message

    def tick(self) -> Iterator[Message]:
        yield from self._parser.tick()
        yield from self._expire_held_back()

    def _expire_held_back(self) -> Iterator[Message]:
        patience = _CUT_REPORT_SECONDS if self._reader.inside_a_report else ESCAPE_SECONDS
        if not self._reader.waiting or perf_counter() - self._arrived_at < patience:
            return
        held_back = self._reader.give_up()
        if held_back == b"\x1b":
            yield events.Key("escape", "\x1b")  # Textual's parser would wait for a second tick
        else:
            yield from self._messages(held_back)

    def _messages(self, piece: Report | bytes) -> Iterator[Message]:
        match piece:
            case MouseReport():
                yield from self._mouse(piece)
            case KeyReport():
                for event in self._parse(simplify_report(piece)):
                    yield unlocked(event, piece) if isinstance(event, events.Key) else event
            case TerminalName(name):
                self._recognise(name)
            case StatusAnswer():
                self._answered()
            case _:
                yield from self._parse(self._decode(piece))

    def _mouse(self, report: MouseReport) -> Iterator[Message]:
        if self._lost_presses and (press := self._lost_presses.missing_before(report, self._arrived_at)):
            yield from self._parse(str(press))
            if not self._recovered:
                self._recovered = True
                yield PressRecovered()
        yield from self._parse(str(report))

    def _parse(self, text: str) -> Iterator[Message]:
        if text:  # the parser takes an empty text for the end of its input
            yield from self._parser.feed(text)

    def _recognise(self, terminal_name: str) -> None:
        self._lost_presses = LostPresses() if drops_presses(terminal_name) else None
