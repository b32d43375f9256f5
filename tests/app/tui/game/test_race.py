import os
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from app.store.sources.loading import load
from app.tui.board.view import BoardView
from core import Cell, Chord, Flag, Reveal, Settings
from core.coach.race.ghost import Ghost
from core.records.timeline import Timeline
from tests.support.coached_games import saved
from tests.support.cut_off import cut_off
from tests.support.needs import needs_toollib
from tests.support.races import EVEN, raced, timed
from tests.support.saved_games import swept

CAREER = os.environ.get("SAPPER_CAREER")
ADA = replace(EVEN, player="Ada", origin="imported")
EXPERT = Settings(16, 30, 99, seed=103)


@pytest.fixture
def race(play):
    """Watches a replay, and presses the key that races it."""

    @asynccontextmanager
    async def start(record=ADA, **options):
        async with play(page=lambda app: app.navigator.replay_screen(Timeline(record)), **options) as player:
            await player.keys("r")
            await player.until(lambda: player.app.screen is player.app.game_screen)
            await player.use_terminal()
            yield player

    return start


async def run(player, moves):
    """Click each cell after so many seconds, as in `1C+0.5`."""
    for word in moves.split():
        cell, wait = word.split("+")
        player.clock.now += float(wait)
        await player.click(cell)


def shares(player):
    return [int(found) for found in re.findall(r"[▇·] +(\d+)%", player.text)]


def boards(player):
    return [each for each in player.app.screen.query(BoardView) if each.display]


def an_expert_ghost():
    return swept(EXPERT, Random(1), slip=0)


async def test_the_ghost_waits_for_the_first_click_which_opens_its_start(race):
    async with race() as player:
        player.clock.now += 60
        await player.keys("i")
        assert "reveals 1A, as the ghost did" in player.text and "Start the race first." in player.text
        assert shares(player) == [0, 0] and player.drawn("1A") == "✓"
        await player.click("1B")
        assert player.board == ["1###########"] and shares(player) == [17, 17] and "level" in player.text


@pytest.mark.parametrize("strict", [False, True])
async def test_the_race_starts_at_the_ghosts_first_opening_and_on_its_clock(race, strict):
    ghost = timed("1E@0 1A@.4 1F@.9 1C@2 1J@3 1L@4", ".*.*....*.*.")  # 1A is a needless guess
    async with race(replace(ghost, settings=replace(ghost.settings, strict=strict))) as player:
        assert "at the ghost's first opening, 0.90 s in." in player.text
        assert [player.drawn(cell) for cell in ("1A", "1E", "1F")] == ["✓"] * 3 and player.cursor == "1F"
        await run(player, "1B+60")
        assert player.board == ["1###1001####"] and shares(player) == [63, 63] and "level" in player.text
        assert player.session.elapsed_ms == 900 and not player.session.helped
        assert player.session.record.play().snapshot == player.session.snapshot
        if not strict:
            await run(player, "1C+1 1J+1 1L+0.5")
            assert "You beat Ghost's 4.00 s by 0.60 s." in player.text


async def test_a_low_window_says_how_the_race_starts_to_a_newcomer_too(race, newcomer):
    async with race(size=(40, 12)) as player:
        assert "Any click starts the race." in player.text


async def test_a_ghost_with_a_given_start_waits_for_the_first_move(race):
    async with race(timed("1C@0 1E@1", start="1A")) as player:
        player.clock.now += 60
        await player.keys("G", "G")
        assert "Your first move starts the race." in player.text and shares(player) == [17, 17]
        await player.click("1K")
        assert player.board == ["1#########2#"] and shares(player) == [33, 33] and not player.session.helped


async def test_the_ghost_runs_with_no_input_and_stands_still_in_a_pause(race):
    async with race() as player:
        await player.click("1A")
        player.clock.now += 2.5
        await player.until("1.5 s behind", seconds=10)
        assert shares(player) == [17, 50]
        await player.keys("p")
        player.clock.now += 60
        await player.keys("p")
        await run(player, "1K+0 1I+0 1G+0.1 1E+0.3")
        assert shares(player) == [83, 50] and "0.3 s ahead" in player.text


async def test_the_gap_to_the_ghost_changes_more_often_than_the_clock(race):
    async with race() as player:
        await player.click("1A")
        player.clock.now += 2
        gaps = [f" {seconds}.0 s behind" for seconds in range(1, 14)]

        def has_shown_every_gap():
            if gaps and gaps[0] in player.text:
                gaps.pop(0)
                player.clock.now += 1
            return not gaps

        # With only the clock's redraw, once a second, these 13 gaps would come too late.
        await player.until(has_shown_every_gap, seconds=10)


async def test_a_win_says_where_it_was_won_and_is_practice(race):
    async with race() as player:
        await run(player, "1A+0 1K+0.25 1I+0.25 1G+0.5 1E+0.5 1C+2")
        assert "You beat Ada's 5.00 s by 1.50 s." in player.text
        assert "You gained 1.5 s at the right and lost 1.0 s at the left." in player.text
        assert player.style_of("1K").bgcolor != player.style_of("1A").bgcolor == player.style_of("1E").bgcolor
        await player.click_on("Compare")
        await player.until("Along the way")
        assert "-1.0 s 1A-1D +1.0 s 1E-1H +1.5 s 1I-1L" in player.text
        assert "100% cleared 3.5 s 5.0 s +1.5 s" in player.text
        (board,) = player.app.in_play.history.boards()
        assert (board.wins, board.practice_wins) == (0, 1)


async def test_a_loss_can_be_undone_and_the_race_run_again(race):
    async with race() as player:
        await run(player, "1A+0 1C+1 1D+3")
        assert "You hit a mine at 33%, 2.0 s behind. Ada finished in 5.00 s." in player.text
        await player.keys("u")
        assert shares(player) == [33, 83]
        await run(player, "1E+0 1G+0 1I+0 1K+0.5")
        assert "by 0.50 s, with help." in player.text
        await player.keys("R")
        assert shares(player) == [0, 0] and player.state == "ready"


async def test_a_loss_with_no_lead_says_with_whom_you_were_level(race):
    async with race() as player:
        await run(player, "1A+0 1D+0")
        assert "You hit a mine at 17%, level with the ghost." in player.text


async def test_the_restart_that_a_race_offers_stays_in_the_race(race):
    async with race(size=(100, 30)) as player:
        await run(player, "1A+0 1C+1")
        assert "Next game" not in player.text
        await player.click_on("Race again")
        assert shares(player) == [0, 0] and player.state == "ready"


async def test_a_ghost_that_hit_a_mine_is_beaten_by_any_win(race):
    async with race(timed("1A@0 1C@1 1D@2")) as player:
        await run(player, "1A+0 1C+3")
        assert "hit a mine" in player.text
        await run(player, "1E+9 1G+9 1I+9 1K+9")
        assert "You won the race: Ghost hit a mine at 33%." in player.text


async def test_another_game_ends_the_race_and_going_back_takes_it_up(race):
    async with race() as player:
        await run(player, "1A+0 1C+0.5")
        await player.keys("G", "r")
        assert shares(player) == [] and len(boards(player)) == 1
        await player.keys("G")
        assert "This is not a race. To start one, open a review (v) and press r." in player.text
        await player.keys("b")
        assert shares(player) == [33, 17]


async def test_the_ghosts_board_follows_it_takes_no_click_and_counts_as_help(race):
    async with race() as player:
        await run(player, "1A+0 1K+2")
        assert len(boards(player)) == 1 and not player.session.helped
        await player.click_on("Ghost")
        yours, ghosts = boards(player)
        assert ghosts.snapshot.rows == ("1#2#2#######",) and player.session.helped
        assert yours.region.right <= ghosts.region.x and shares(player) == [33, 50]
        await player.click_at(ghosts.view.region_of(Cell(0, 1)).offset + ghosts.region.offset)
        await run(player, "1I+1")
        assert (player.board, ghosts.snapshot.rows) == (["1#######2#2#"], ("1#2#2#2#####",))
        await player.keys("p")
        assert ghosts.overlay.curtain
        await player.keys("p", "G")
        assert boards(player) == [yours] and yours.region.width == 80


async def test_two_expert_boards_are_shown_only_where_both_are_whole(race):
    async with race(an_expert_ghost()) as player:
        await player.keys("space", "G")
        assert "needs a larger window" in player.text and not player.session.helped
        await player.resize(124, 24)
        await player.keys("escape", "G")
        for size, count in (((124, 24), 2), ((80, 40), 2), ((80, 24), 1), ((200, 60), 2)):
            await player.resize(*size)
            shown = boards(player)
            assert [each.view.whole for each in shown] == [True] * count and len(shares(player)) == 2
            assert count == 1 or not shown[0].region.overlaps(shown[1].region)


async def test_a_low_window_has_both_bars_on_one_line(race):
    async with race(an_expert_ghost(), size=(40, 12), glyphs="ascii") as player:
        await player.keys("space")
        player.clock.now += 30
        await player.until(" s")
        await player.keys("right")
        assert re.search(r"You #*\.+ Ghost #+\.+ -\d+\.\d s", player.lines[-2]) and player.text.isascii()


async def test_a_name_from_a_file_stays_text(race):
    async with race(replace(ADA, player="[b]\x1b[2J王 " + "long " * 99)) as player:
        assert "[b]?[2J王 long" in player.text and not cut_off(player)
        await run(player, "1A+0 1C+1 1E+1 1G+1 1I+1 1K+1")
        await player.keys("W")
        assert "A dead heat with [b]?[2J王 long." in player.text


async def test_a_replay_with_nothing_to_race_stays_open_and_says_so(play):
    async with play("*..", "...") as player:
        await player.click("1A")
        await player.keys("v", "r")
        assert "nothing to race" in player.text and player.app.screen is not player.app.game_screen


@needs_toollib
@pytest.mark.skipif(not CAREER, reason="SAPPER_CAREER names no folder")
def test_real_replays_are_level_with_themselves_all_the_way():
    for path in sorted(Path(CAREER).glob("*/*-01.avf")):
        ghost = Ghost(load(str(path)).record)
        moves = [each for each in ghost.record.events if isinstance(each.action, Reveal | Flag | Chord)]
        yours = replace(ghost.record, settings=ghost.settings, layout=ghost.layout, events=tuple(moves))
        assert raced(ghost, yours).margin_ms == 0
        for place in range(5, len(moves), 20):
            race = raced(ghost, yours.truncated(place))
            assert race.standing(race.snapshot.time_ms).lead_ms == 0


def test_the_command_refuses_what_cannot_be_raced(sapper, tmp_path):
    (layout := tmp_path / "board.txt").write_text("*..\n...\n")
    status, _, err = sapper("race", str(layout))
    assert status == 1 and "this is a layout, and a race needs a game" in err
    assert "ended at its first reveal" in sapper("race", saved(timed("1B@0")))[2]
    assert "needs a terminal" in sapper("race", saved(EVEN))[2]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("extension", ["sapper", "rawvf"])
def test_a_friend_needs_only_the_file(sapper, tmp_path, extension):
    from tests.support.terminal import Terminal

    file, slow = tmp_path / f"mine.{extension}", timed("1A@0 1C@600", ".*.")
    assert sapper("convert", saved(slow), str(file))[0] == 0
    friends_home = {"SAPPER_HOME": str(tmp_path / "friend")}
    with Terminal([sys.executable, "-m", "app", "race", str(file)], (80, 24), friends_home) as terminal:
        terminal.wait_for("starts the race", timeout=30)
        terminal.type(" ll ")
        terminal.wait_for("You beat Ghost's 600.00 s")
        terminal.type("q")
        assert terminal.wait_for_exit() == 0


async def test_the_board_stays_whole_and_still_as_a_race_starts_in_a_low_window(race):
    async with race(swept(Settings(seed=3), Random(1), slip=0), size=(40, 12)) as player:
        before = player.app.page.board.view
        await player.keys("space")
        after = player.app.page.board.view
        assert (player.state, before.whole, before.region) == ("playing", True, after.region)


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
async def test_the_proof_of_a_lost_race_can_be_walked(race, size):
    ghost = timed("4B@0 1B@1", "*.*./..../..../....")
    async with race(ghost, size=size) as player:
        await run(player, "4B+0 1C+1")
        await player.keys("i")
        assert "Step 1 of" in player.text


async def test_a_race_that_is_lost_at_once_has_no_map_of_times(race):
    async with race() as player:
        await run(player, "1A+0 1B+1")
        await player.keys("W")
        assert "ended too soon" in player.text and "Time gained" not in player.text
