"""Fair and strict play on the screen, and all that must follow a new deal."""

import threading
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual import events

from app.play.new_records import practice_on_layout
from core import Cell, Game, Layout, Reveal, Settings, three_bv
from core.records.record import Event
from tests.support import oracle
from tests.support.fair_games import FIFTY_FIFTY
from tests.support.positions import lattice
from tests.support.steps import take_steps

FIRST = Layout(FIFTY_FIFTY)


@pytest.fixture
def play_with(play):
    @asynccontextmanager
    async def begin(layout=FIRST, first="4A", threads=False, **switches):
        async with play(threads=threads) as player:
            settings = Settings(*layout.grid, layout.mines, first_click="any", **switches)
            player.app.screen.begin(practice_on_layout(settings, layout))
            await player.settle()
            await take_steps(player, first)
            yield player

    return begin


@pytest.fixture
def slow_rulings(monkeypatch):
    """Each ruling on 1A takes too long for the screen's thread, and comes when the test sets this event."""
    done, rule_on = threading.Event(), Game.rule_on

    def slowly(game, move, watch=None):
        while getattr(move, "cell", None) == Cell(0, 0) and not done.wait(0.005):
            watch()
        return rule_on(game, move)

    monkeypatch.setattr(Game, "rule_on", slowly)
    return done


async def test_a_rescue_is_said_as_it_happens_and_undo_takes_it_back(play_with):
    async with play_with(fair=True) as player:
        await player.click("1A")
        assert player.state == "playing"
        assert "Rescued: you had to guess, so the mine was moved." in player.text
        await player.keys("u")
        assert (player.session.game.layout, "Rescued" in player.text) == (FIRST, False)


async def test_a_punishment_shows_the_safe_move_with_its_proof(play_with):
    async with play_with(strict=True) as player:
        await player.click("1H")
        verdict = player.app.screen.result.loss.verdict
        assert player.state == "lost"
        assert "Strict play: 1H was a needless guess, as " in player.text
        assert verdict.numbers
        assert "as 2G was safe. A 1-1: the blue 1 " in player.text
        assert "touches both and allows only one, so 2G is safe." in player.text
        assert {player.drawn(str(cell)) for cell in verdict.safe} == {"✓"}


async def test_a_punishment_does_not_say_that_the_layouts_made_the_mine_certain(play_with):
    async with play_with(strict=True) as player:
        await player.click("1H")
        first = player.app.screen.result.loss.verdict.steps[0].text
        assert first.endswith("in strict play such a guess always loses.")
        assert "%" not in first


async def test_a_position_too_hard_to_count_is_said_to_be_so(play):
    layout, position = lattice(41)
    async with play(size=(100, 50)) as player:
        settings = Settings(41, 41, layout.mines, first_click="any", strict=True)
        numbers = [Cell(*at) for at in oracle.cells(position.rows) if position[Cell(*at)].isdigit()]
        moves = tuple(Event(0, Reveal(cell)) for cell in numbers)
        safe = next(Cell(20, column) for column in range(10, 41) if not layout.is_mine(Cell(20, column)))
        player.app.screen.take_over(
            replace(practice_on_layout(settings, layout), events=moves), len(moves), safe
        )
        await player.keys("space")
        assert player.state == "playing"
        assert "Too hard to work out, so no mine was moved." in player.text


async def test_a_game_resumes_on_its_new_deal(play_with, play):
    async with play_with(fair=True) as player:
        await player.click("1A")
        board, dealt = player.board, player.session.game.layout
    async with play(resume=True) as player:
        assert (player.board, player.session.game.layout) == (board, dealt)
        assert "fair" in player.status
        await take_steps(player, "p u")
        assert player.session.game.layout == FIRST != dealt


async def test_a_retry_starts_from_the_first_layout_and_is_rescued_alike(play_with):
    async with play_with(fair=True) as player:
        await player.click("1A")
        dealt = player.session.game.layout
        await player.keys("R")
        assert player.session.game.layout == FIRST
        await player.click("4A", "1A")
        assert player.session.game.layout == dealt


async def test_the_replay_the_review_and_the_history_follow_the_new_deal(play_with):
    async with play_with(fair=True) as player:
        await take_steps(player, "1A")
        rescued = player.board
        await take_steps(player, "1C")
        end, dealt = player.board, player.session.game.layout
        [row] = player.app.in_play.history.find(limit=2).games
        assert (row.board.value("fair"), row.board.value("strict"), row.three_bv) == (
            True,
            False,
            three_bv(dealt),
        )
        await take_steps(player, "v end")
        assert player.board == end
        await take_steps(player, "left")
        assert player.board == rescued
        await take_steps(player, "left")
        assert "A forced guess: in fair play 1A could not lose." in player.text
        await take_steps(player, "enter")
        assert (player.session.game.layout, player.session.game.settings.fair) == (FIRST, True)


async def test_the_solver_wins_a_fair_game_on_the_screen(play):
    async with play(
        settings=Settings(5, 5, 12, seed=1, first_click="safe", fair=True, strict=True)
    ) as player:
        for _ in range(25):
            await player.keys("x")
        assert (player.state, player.session.record.dealt_again) == ("won", True)


async def test_moves_wait_in_order_behind_a_slow_ruling_and_the_screen_goes_on(play_with, slow_rulings):
    async with play_with(fair=True, threads=True) as player:
        for name, button in (("1A", 1), ("1B", 3)):
            player.send(events.MouseDown, name, button)
            player.send(events.MouseUp, name, button)
        player.send(events.MouseMove, "4I")
        await player.until(lambda: "Counting…" in player.text and player.cursor == "4I")
        assert player.board[0][:2] == "##"
        slow_rulings.set()
        await player.until(lambda: player.board[0][:2] == "1F")


@pytest.mark.parametrize(
    ("away", "back"), [("p", "p"), ("p f", "space"), ("n", "escape"), ("s", "escape"), ("p n", "escape p")]
)
async def test_waiting_moves_outlast_a_pause_or_a_dialog(play_with, slow_rulings, away, back):
    async with play_with(fair=True, threads=True) as player:
        session = player.session
        for name, button in (("1A", 1), ("1B", 3)):
            player.send(events.MouseDown, name, button)
            player.send(events.MouseUp, name, button)
        await player.until("Counting…")
        player.app.post_message(events.Key(away[0], away[0]))
        await player.until(lambda: session.paused)
        slow_rulings.set()
        await player.settle()
        await take_steps(player, away[1:])
        assert session.snapshot.rows[0][:2] == "##"
        await take_steps(player, back)
        assert (session.snapshot.rows[0][:2], session.paused) == ("1F", False)


async def test_a_low_window_says_that_a_loss_was_a_punishment(play_with):
    async with play_with(strict=True) as player:
        await player.resize(40, 12)
        await player.click("1H")
        safe = str(player.app.screen.result.loss.judgement.best)
        assert (f"Needless guess: {safe} was safe." in player.text, player.drawn(safe)) == (True, "✓")


async def test_a_hint_says_when_the_cursor_is_on_a_guess_that_may_be_taken_at_once(play_with):
    async with play_with(fair=True) as player:
        await player.move("1A")
        await player.keys("i")
        assert "nothing can ever settle 1A, so you may guess it now" in player.text
    async with play_with(fair=True) as player:
        await player.move("1H")
        await player.keys("i")
        assert "No guess is needed" in player.text


async def test_another_game_calls_off_a_slow_ruling(play_with, slow_rulings):
    async with play_with(fair=True, threads=True) as player:
        session, screen = player.session, player.app.screen
        player.send(events.MouseDown, "1A", 1)
        player.send(events.MouseUp, "1A", 1)
        await player.until("Counting…")
        player.app.post_message(events.Key("r", "r"))
        await player.until(lambda: not screen.move_queue.busy, seconds=3)
        slow_rulings.set()
        await player.settle()
        assert (session.snapshot[Cell(0, 0)], session.game.layout) == ("#", FIRST)
