import pytest
from textual.containers import Horizontal

from app.tui.board.view import BoardView
from app.tui.widgets.page import Page
from core import Cell, Game, Layout, Settings
from tests.support.player import RIGHT
from tests.support.steps import take_steps


class TwoBoards(Page):
    DEFAULT_CSS = "TwoBoards BoardView { width: 1fr; }"

    def __init__(self, context):
        super().__init__(context)
        games = [Game.on(Layout(["*..", "..."])) for _ in range(2)]
        self.games = {BoardView(game.snapshot, context, playable=True): game for game in games}

    def compose(self):
        yield Horizontal(*self.games)

    def on_board_view_move_made(self, event):
        event.board.show(self.games[event.board].apply(event.move))


async def test_a_page_can_hold_two_boards_that_are_played_apart(play):
    def place(board, name):
        return board.view.region_of(Cell.parse(name)).offset + board.region.offset

    async with play(page=lambda app: TwoBoards(app.context)) as player:
        await player.use_terminal()
        left, right = player.app.page.games
        await player.click_at(place(left, "1A"), button=RIGHT)
        await player.click_at(place(right, "1C"))
        assert (left.snapshot.rows, right.snapshot.rows) == (("F##", "###"), ("#10", "#10"))
        assert left.region.right <= right.region.x


@pytest.mark.parametrize("keys", ["", "v", "s", "d", "O p enter"])
async def test_every_action_of_every_page_has_a_method(play, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p").write_text("1 #1#")
    async with play("*..", "...") as player:
        await player.click("1A")
        await player.keys(*keys.split())
        page = player.app.screen
        owners = (page, *page.parts, player.app.navigator, player.app)
        assert (page is player.app.game_screen) == (not keys)
        assert [
            name for name in page.ACTIONS if not any(hasattr(each, f"action_{name}") for each in owners)
        ] == []


@pytest.mark.parametrize(
    "steps", ["5E", "5E 1C", "5E 1C v", "5E sweep v f", "5E sweep v r space 1C", "5E 1C s", "d", "a"]
)
async def test_help_is_the_last_key_to_leave_a_narrow_bar(play, steps):
    async with play(settings=Settings(seed=5)) as player:
        await take_steps(player, steps)
        for width in (80, 40, 12):
            await player.resize(width, 24)
            assert "? Help" in player.lines[-1]
