"""The public test player, with what only this project's tests need: styles, odd events and an emulator."""

import time

from textual import events

from app import testing
from app.tui.compat.painting import render_screen
from core import Cell
from tests.support.cells import read_cell
from tests.support.emulator import Emulator

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Player(testing.Player):
    def __init__(self, pilot, clock):
        super().__init__(pilot)
        self.app, self.clock = pilot.app, clock
        self.terminal = None

    @property
    def session(self):
        return self.app.in_play.current

    @property
    def board(self):
        return list(self.snapshot.rows)

    @property
    def state(self):
        return self.session.snapshot.state

    @property
    def mines_left(self):
        return self.session.snapshot.mines_left

    @property
    def cursor(self):
        return str(self._board.cursor)

    @property
    def strips(self):
        return render_screen(self.app)

    @property
    def status(self):
        return " ".join(self.lines[0].split())

    def region_of(self, name):
        return self._region_of(Cell.parse(name))

    def drawn(self, name):
        """The characters that stand in a cell, or the one that its large figure shows."""
        return read_cell(self.strips, self.region_of(name))

    def style_of(self, name):
        region = self.region_of(name)
        middle = region.y + (region.height - 1) // 2
        return next(iter(self.strips[middle].crop(region.x, region.right))).style

    async def use_terminal(self):
        """From now on an emulator is sent the app's output, and is checked after every input."""
        self.terminal = Emulator(self.app)
        await self.settle()

    async def settle(self):
        if self.terminal:
            for text_box in self.app.screen.query("Input"):
                text_box.cursor_blink = False  # or it could blink between the last frame and the check
            for button in self.app.screen.query("Button"):
                button.active_effect_duration = 0  # nor may a pressed one spring back
        await super()._settle()
        if self.terminal:
            self.terminal.assert_current()

    _settle = settle

    async def until(self, condition, seconds=20):
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, "\n".join([f"never saw {condition!r} in:", *self.lines])
            await self.pilot.pause(0.01)

    def send(self, kind, place, button=0, **modifiers):
        """`place` is a cell's name, or x and y."""
        self._send(
            kind, self.region_of(place).offset if isinstance(place, str) else place, button, **modifiers
        )

    async def press(self, place, button=LEFT, **modifiers):
        self.send(events.MouseDown, place, button, **modifiers)
        await self.settle()

    async def release(self, place, button=LEFT):
        self.send(events.MouseUp, place, button)
        await self.settle()

    async def move(self, place, held=0):
        self.send(events.MouseMove, place, held)
        await self.settle()

    async def click_at(self, *places, button=LEFT, **modifiers):
        """All at once, with no wait between the clicks."""
        for place in places:
            self.send(events.MouseDown, place, button, **modifiers)
            self.send(events.MouseUp, place, button)
        await self.settle()

    async def click_on(self, words):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if words in line)
        await self.click_at((line.index(words), y))

    async def resize(self, width, height):
        if self.terminal:
            self.terminal.resize(width, height)
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))
        await self.settle()
