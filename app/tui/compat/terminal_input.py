"""The one path by which a terminal's input becomes Textual's events, on every system."""

import os
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator
from time import perf_counter

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from app.tui.terminal.keys import encode_for_textual, normalise_key
from app.tui.terminal.reports import (
    ESCAPE,
    CharacterSize,
    DeviceAttributes,
    KeyReport,
    KittyReply,
    MouseReport,
    Report,
    ReportParser,
    StatusReply,
    TerminalName,
    WindowSize,
)
from app.tui.terminal.tmux import PressRecovery, drops_presses

ESCAPE_SECONDS = 0.03  # a lone Escape is known only by nothing following it
_REPORT_TIMEOUT_SECONDS = 0.5  # a slow line may leave a gap inside a report


class PressRecovered(Message):
    """Posted the first time that a mouse press which the terminal dropped is recovered."""


class TerminalInput:
    """Parses a terminal's input into Textual's events. A drop-in replacement for its `XTermParser`."""

    def __init__(
        self,
        on_status_reply: Callable[[], None] = lambda: None,
        on_answer: Callable[[Report], None] = lambda _: None,
    ) -> None:
        """`on_answer` is given what the terminal says about itself."""
        self._on_status_reply = on_status_reply
        self._on_answer = on_answer
        self._reports = ReportParser()
        self._textual_parser = XTermParser()
        self._parser_may_hold_keys = False
        self._decoder = getincrementaldecoder("utf-8")("ignore")
        self._arrived_at = 0.0
        self._press_recovery: PressRecovery | None = None
        self._has_recovered_a_press = False
        self._set_terminal_name(f"{os.environ.get('TERM_PROGRAM')} {os.environ.get('TERM_PROGRAM_VERSION')}")

    @property
    def needs_tick(self) -> bool:
        """Whether `tick` may soon have something to yield."""
        return self._reports.has_pending or perf_counter() - self._arrived_at < 4 * ESCAPE_SECONDS

    def feed(self, data: str | bytes) -> Iterator[Message]:
        """Yield the events that the data completes, each stamped with the time at which it arrived."""
        if isinstance(data, str):
            data = data.encode(errors="ignore")
        # Windows ticks only every 100 ms, so an Escape may be overdue. It would turn this key into Alt+key.
        if not self._reports.continues_report(data):
            yield from self._flush_if_overdue()
        self._arrived_at = perf_counter()
        for item in self._reports.feed(data):
            for message in self._to_messages(item):
                message.time = self._arrived_at
                yield message

    def tick(self) -> Iterator[Message]:
        """Yield the events that are known by a timeout, such as a lone Escape. Call while no input comes."""
        yield from self._textual_parser.tick()
        yield from self._flush_if_overdue()

    def _flush_if_overdue(self) -> Iterator[Message]:
        timeout = _REPORT_TIMEOUT_SECONDS if self._reports.is_inside_report else ESCAPE_SECONDS
        if not self._reports.has_pending or perf_counter() - self._arrived_at < timeout:
            return
        pending = self._reports.flush()
        if pending == ESCAPE:
            yield events.Key("escape", ESCAPE.decode())  # Textual's parser would wait for a second tick
        else:
            yield from self._to_messages(pending)

    def _to_messages(self, item: Report | bytes) -> Iterator[Message]:
        match item:
            case MouseReport():
                yield from self._mouse_messages(item)
            case KeyReport():
                for event in self._parse(encode_for_textual(item)):
                    yield normalise_key(event, item) if isinstance(event, events.Key) else event
            case TerminalName(name):
                self._set_terminal_name(name)
                self._on_answer(item)
            case DeviceAttributes() | CharacterSize() | WindowSize() | KittyReply():
                self._on_answer(item)
            case StatusReply():
                self._on_status_reply()
            case _:
                yield from self._parse(self._decoder.decode(item))

    def _mouse_messages(self, report: MouseReport) -> Iterator[Message]:
        """Yield the report's event, after that of any press which was dropped before it."""
        dropped_press = self._press_recovery and self._press_recovery.dropped_before(report, self._arrived_at)
        if dropped_press:
            yield from self._parse_mouse(dropped_press)
            if not self._has_recovered_a_press:
                self._has_recovered_a_press = True
                yield PressRecovered()
        yield from self._parse_mouse(report)

    def _parse_mouse(self, report: MouseReport) -> Iterator[Message]:
        """Yield the report's event, if possible without `feed`, which tries its patterns at each byte."""
        if self._parser_may_hold_keys:  # such as an Escape, which only the next sequence lets go
            yield from self._parse(report.encode())
            self._parser_may_hold_keys = False
        elif event := self._textual_parser.parse_mouse_code(report.encode()):
            yield event

    def _parse(self, text: str) -> Iterator[Message]:
        if text:  # the parser takes an empty text for the end of its input
            self._parser_may_hold_keys = True
            yield from self._textual_parser.feed(text)

    def _set_terminal_name(self, name: str) -> None:
        self._press_recovery = PressRecovery() if drops_presses(name) else None
