"""A player for Pilot tests, who knows only what is on the screen and where cells are drawn."""

import time

from textual import events

from core import Cell
from tests.app.tui.emulator import Emulator

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Player:
    def __init__(self, pilot, clock):
        self.pilot, self.app, self.clock = pilot, pilot.app, clock
        self.terminal = None

    async def use_terminal(self):
        """From now on an emulator is sent the app's output, and is checked after every input."""
        self.terminal = Emulator(self.app)
        await self.settle()

    @property
    def session(self):
        return self.app.sessions.current

    @property
    def board(self):
        return list(self.app.page.board.snapshot.rows)

    @property
    def state(self):
        return self.session.snapshot.state

    @property
    def mines_left(self):
        return self.session.snapshot.mines_left

    @property
    def cursor(self):
        return str(self.app.page.board.cursor)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.replace("\xa0", " ") for strip in self.strips]

    @property
    def text(self):
        """The whole screen, with runs of white space made single."""
        return " ".join(" ".join(self.lines).split())

    @property
    def status(self):
        return " ".join(self.lines[0].split())

    def region_of(self, name):
        board = self.app.page.board
        return board.view.region_of(Cell.parse(name)).translate(board.region.offset)

    def drawn(self, name):
        """The characters that stand in a cell."""
        region, strips = self.region_of(name), self.strips
        text = "".join(strips[y].crop(region.x, region.right).text for y in region.line_range)
        return text.strip(" ▀")

    def style_of(self, name):
        region = self.region_of(name)
        middle = region.y + (region.height - 1) // 2
        return next(iter(self.strips[middle].crop(region.x, region.right))).style

    async def keys(self, *keys):
        """As a terminal sends them, without Pilot's wait after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else " " if key == "space" else None))
            await self.settle()

    async def type(self, text):
        await self.keys(*text)

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)
        if self.terminal:
            self.terminal.assert_current()

    async def until(self, condition, seconds=20):
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, "\n".join([f"never saw {condition!r} in:", *self.lines])
            await self.pilot.pause(0.01)

    def send(self, kind, place, button=0, **modifiers):
        """`place` is a cell's name, or x and y. Pilot's own releases are all of the left button."""
        x, y = self.region_of(place).offset if isinstance(place, str) else place
        keys = {"shift": False, "meta": False, "ctrl": False} | modifiers
        self.app.post_message(kind(None, x, y, 0, 0, button, **keys, screen_x=x, screen_y=y))

    async def press(self, place, button=LEFT, **modifiers):
        self.send(events.MouseDown, place, button, **modifiers)
        await self.settle()

    async def release(self, place, button=LEFT):
        self.send(events.MouseUp, place, button)
        await self.settle()

    async def move(self, place, held=0):
        self.send(events.MouseMove, place, held)
        await self.settle()

    async def click(self, *places, button=LEFT, **modifiers):
        for place in places:
            self.send(events.MouseDown, place, button, **modifiers)
            self.send(events.MouseUp, place, button)
        await self.settle()

    async def right_click(self, *places):
        await self.click(*places, button=RIGHT)

    async def click_on(self, words):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if words in line)
        await self.click((line.index(words), y))

    async def resize(self, width, height):
        if self.terminal:
            self.terminal.resize(width, height)
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))
        await self.settle()
