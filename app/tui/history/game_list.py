"""The list of past games."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.store.history.rows import GameRow
from app.tui.theme.look import Look, Role
from app.tui.widgets.canvas import Canvas
from app.wording import history as words


def _when(date: datetime) -> str:
    # A record's date may lie past the end of the local calendar.
    with suppress(OverflowError, OSError, ValueError):
        date = date.astimezone()
    return date.strftime("%d %b %H:%M")


# Each column's title, its format and its text. A narrow window loses them from the right.
_COLUMNS: tuple[tuple[str, str, Callable[[GameRow], str]], ...] = (
    ("When", "<13", lambda game: _when(game.date) if game.date else "-"),
    ("Result", "<16.15", words.outcome),
    ("Time", ">7", lambda game: words.seconds(game.time_ms)),
    ("3BV", ">8", lambda game: f"{'' if game.result == 'won' else f'{game.solved_3bv}/'}{game.three_bv}"),
    ("3BV/s", ">7", lambda game: words.speed(game.speed)),
    ("Eff.", ">6", lambda game: words.percent(game.efficiency)),
    ("  Board", "<", lambda game: f"  {words.board_name(game.board)}"),
)
_ROLES: dict[str, Role] = {"won": "text", "lost": "muted", "unfinished": "warn"}


class GameList(Canvas):
    class Clicked(Message):
        """The chosen game was clicked."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, id="games")
        self.games: Sequence[GameRow] = ()
        self.index = 0
        self._top = 0
        self._pressed_index: int | None = None

    @property
    def chosen(self) -> GameRow | None:
        return self.games[self.index] if self.games else None

    @property
    def page_size(self) -> int:
        return max(self.size.height - 1, 1)

    def show(self, games: Sequence[GameRow]) -> None:
        self.games = games
        self.choose(self.index)

    def choose(self, index: int) -> None:
        self.index = clamp(index, 0, max(len(self.games) - 1, 0))
        self._top = clamp(self._top, max(self.index + 1 - self.page_size, 0), self.index)
        self.refresh()

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        index = self._top + y - 1
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            by = 3 if isinstance(event, events.MouseScrollDown) else -3
            self._top = clamp(self._top + by, 0, max(len(self.games) - self.page_size, 0))
            self.choose(self._top + max(y - 1, 0))
        elif y > 0 and index < len(self.games):
            self.choose(index)
            if isinstance(event, events.MouseDown):
                self._pressed_index = index if event.button == 1 else None
            elif isinstance(event, events.MouseUp) and self._pressed_index == index:
                self._pressed_index = None
                await self.announce(self.Clicked())

    def draw_line(self, y: int) -> list[Segment]:
        look, index = self.look, self._top + y - 1
        role: Role = "muted"
        if y == 0:
            text = "".join(format(title, form) for title, form, _ in _COLUMNS)
        elif index < len(self.games):
            game = self.games[index]
            text = "".join(format(spell(game), form) for _, form, spell in _COLUMNS)
            role = "lit" if index == self.index else _ROLES[game.result]
        else:
            text = "No games yet." if index == 0 else ""
        style = look.role_style(role, look.palette.page if y else look.palette.bar)
        return [Segment(f" {text}".ljust(self.size.width), style)]
