from dataclasses import replace

import pytest

from app.tui.replay.playback import Playback
from core import Cell, Flag, Layout, Reveal
from core.game import settings_for
from core.records.record import Event, Record
from core.records.timeline import Timeline
from tests.support.player import Clock

LAYOUT = Layout(["..*.", "..*.", "....", ".*.."])
MOVES = [
    (0, Reveal, "1A"),
    (1000, Reveal, "4A"),
    (1500, Flag, "4B"),
    (4000, Reveal, "3C"),
    (6000, Reveal, "2C"),
]
LOST = Record(
    settings=settings_for(LAYOUT),
    layout=LAYOUT,
    events=tuple(Event(at, move(Cell.parse(name))) for at, move, name in MOVES),
    origin="imported",
    player="[b]Name",
)


@pytest.fixture
def reviewing(play):
    return lambda **options: play(
        page=lambda app: app.navigator.replay_screen(Timeline(LOST), reviewing=True), **options
    )


def test_playback_keeps_the_games_own_pace_or_a_multiple():
    clock = Clock()
    playback = Playback(Timeline(LOST), clock)
    playback.play()
    places = []
    for seconds, faster in ((0.9, 0), (0.7, 1), (1.1, 0), (0.2, 0), (9, 0)):
        clock.now += seconds
        playback.advance()
        playback.change_speed(faster)
        places.append(playback.timeline.move_number)
    assert (places, playback.playing, playback.time_ms) == ([1, 3, 3, 4, 5], False, 6000)


async def test_a_replay_plays_by_itself(play):
    async with play(page=lambda app: app.navigator.replay_screen(Timeline(LOST))) as player:
        await player.keys("plus", "plus", "plus", "plus")
        await player.until("Lost.")
        assert "[b]Name" in player.status
        assert player.drawn("2C") == "☠"


async def test_stepping_and_jumping_both_ways(reviewing):
    async with reviewing() as player:
        places = []
        for key in ("left", "home", "left", "right", "pagedown", "pageup", "end"):
            await player.keys(key)
            places.append(player.app.screen.timeline.move_number)
        assert places == [3, 0, 0, 1, 5, 0, 5]


async def test_the_review_of_a_loss_opens_on_the_losing_move_and_says_why(reviewing):
    async with reviewing() as player:
        assert player.cursor == "2C"
        assert "Lost here. A blunder: 2C had to be a mine." in player.text


async def test_moves_are_numbered_as_in_the_printed_review_where_flags_do_not_count(reviewing):
    async with reviewing() as player:
        await player.keys("home")
        numbers = []
        for _ in MOVES:
            numbers.append(player.status.split()[-1])
            await player.keys("right")
        assert numbers == ["1/4", "2/4", "3/4", "3/4", "4/4"]


async def test_mistakes_are_marked_and_can_be_jumped_between(reviewing):
    async with reviewing() as player:
        await player.keys("end")
        assert "1 blunder" in player.text
        assert [mark for mark in player.lines[-2] if mark in "?!"] == ["?", "!"]
        await player.keys("left_square_bracket")
        assert (player.cursor, player.drawn("2C")) == ("2C", "!")
        assert "A blunder" in player.text
        await player.keys("right_square_bracket")
        assert player.cursor == "4A"
        assert "A needless guess" in player.text
        assert "3C was safe" in player.text
        await player.keys("o")
        assert player.drawn("4B") == "50%"


async def test_a_click_on_a_mark_goes_to_it(reviewing):
    async with reviewing() as player:
        await player.click_at((player.lines[-2].index("?"), 22))
        assert player.status.endswith("move 2/4")


async def test_the_summary(reviewing):
    async with reviewing() as player:
        await player.keys("v")
        for words in ("1 blunder", "surviving", "Every click changed the board.", "2.5"):
            assert words in player.text


async def test_taking_over_is_practice_from_that_move(reviewing):
    async with reviewing() as player:
        await player.keys("left")
        board = player.board
        await player.click_on("Play here")
        assert (player.app.screen, player.board) == (player.app.game_screen, board)
        assert (player.session.origin, player.session.elapsed_ms) == ("practice", 1500)
        await player.click("4C")
        assert player.board != board


async def test_v_reviews_the_game_just_lost_or_the_last_finished(play):
    async with play(*LAYOUT.rows, start="1A") as player:
        await player.keys("v")
        assert "has been finished in Sapper yet" in player.text
        await player.click("4B")
        for keys in (["v"], ["escape", "r", "v"]):
            await player.keys(*keys)
            assert "Lost here. A needless guess: 4B" in player.text


@pytest.mark.parametrize(("origin", "words"), [("imported", "always safe"), ("practice", "19% risk")])
async def test_a_hint_at_the_start_knows_the_first_click_rule(play, origin, words):
    timeline = Timeline(replace(LOST, origin=origin))
    async with play(page=lambda app: app.navigator.replay_screen(timeline, reviewing=True)) as player:
        await player.keys("home", "i")
        assert words in player.text.partition("good place to start")[0].rpartition("▀")[2]


@pytest.mark.parametrize("key", "io")
async def test_escape_puts_help_away_before_it_leaves(reviewing, key):
    async with reviewing() as player:
        await player.keys("home", "right")
        before = player.lines
        await player.keys(key)
        assert player.lines != before
        await player.keys("escape")
        assert player.lines == before
        await player.keys("escape")
        assert player.app.screen is player.app.game_screen


async def test_q_leaves_even_from_a_hint(reviewing):
    async with reviewing() as player:
        await player.keys("home", "i", "q")
        assert player.app.screen is player.app.game_screen


async def test_a_win_without_flags_leaves_the_counter_at_zero(play):
    async with play("*..", "...", start="2C") as player:
        await player.click("2A")
        assert "Won" in player.status
        await player.keys("v")
        assert "⚑ 0" in player.status


async def test_a_replays_result_is_copied_with_its_board_and_its_player(reviewing):
    async with reviewing() as player:
        await player.keys("c")
        result, command = player.app.clipboard.splitlines()
        assert "lost after 6.00 s" in result and "played by [b]Name." in result
        assert command.startswith("sapper open 4x4:")
        assert "result and board" in player.text
