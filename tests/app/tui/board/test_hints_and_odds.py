import threading

from app.jobs import Jobs, JobSlot
from app.play.position_draft import PositionDraft
from app.tui.analysis.screen import AnalysisScreen
from core import Cell, Settings, Snapshot

T = ("*...", "....", "...*")
ONE_ONE = ("..*.", "..*.", "....", ".*..")


async def test_each_ask_tells_more(play):
    async with play(*ONE_ONE, start="1A") as player:
        plain = player.style_of("2B")
        await player.keys("home", "i")
        assert "No guess is needed" in player.text
        assert (player.session.helped, "✓" in player.text) == (True, False)
        await player.keys("i")
        assert "Look at" in player.text
        await player.keys("i")
        assert player.drawn("3C") == "✓"
        assert player.style_of("2B").bgcolor != plain.bgcolor
        await player.click("3C")
        assert "safe" not in player.text


async def test_a_wrong_flag_does_not_fool_the_hint(play):
    async with play(*T, start="2B") as player:
        await player.right_click("1B")
        await player.keys("i", "i", "i")
        assert player.drawn("1A") != "✓"
        assert "risk" in player.text


async def test_a_provably_wrong_flag_is_pointed_out(play):
    async with play(*ONE_ONE, start="1A") as player:
        await player.right_click("3C")
        await player.keys("i", "i", "i")
        assert "The flag on 3C is wrong" in player.text
        assert player.drawn("3C") == "✗"


async def test_the_heat_map_follows_the_game_and_reads_without_colour(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play("*....", start="1B", cell_size="small") as player:
        await player.keys("o")
        assert [player.drawn(name) for name in ("1A", "1C", "1D")] == ["5₀", "5₀", "✓"]
        await player.keys("escape")
        assert player.drawn("1A") == "□"
    async with play(*ONE_ONE, start="1A", cell_size="small") as player:
        await player.keys("o")
        before = player.drawn("4A")
        await player.click("3C")
        assert before == "5₀" != player.drawn("4A")
        await player.keys("r")
        await player.click("1A")
        assert not player.session.helped


async def test_help_before_the_first_reveal_costs_nothing(play):
    async with play(settings=Settings(16, 30, 99)) as player:
        await player.keys("i")
        assert "always safe" in player.text
        await player.keys("space")
        assert not player.session.helped


async def test_an_answer_for_an_old_board_is_never_shown(play):
    async with play(*ONE_ONE, start="1A", threads=True) as player:
        gate, finished = threading.Event(), []
        player.app.jobs.start(lambda _: gate.wait(), lambda _: None)
        await player.keys("i", "i", "i")
        assert "Thinking" in player.text
        await player.click("3C")
        gate.set()
        player.app.jobs.start(lambda _: True, finished.append)
        await player.until(lambda: finished)
        assert ("✓" in player.text, "Thinking" in player.text, player.session.helped) == (False, False, False)


def test_a_finished_job_that_was_replaced_is_not_delivered():
    mailbox, seen = [], []
    latest = JobSlot(Jobs(mailbox.append, seen.append, inline=True))
    latest.start(lambda _: "old", seen.append)
    latest.start(lambda _: "new", seen.append)
    for deliver in mailbox:
        deliver()
    assert seen == ["new"]


async def test_the_solver_plays_a_step_or_runs(play):
    async with play(settings=Settings(6, 6, 6, seed=4, no_guess=True)) as player:
        await player.keys("x")
        opened = player.board
        await player.keys("x")
        assert player.board != opened
        assert "Solver:" in player.text
        await player.keys("X")
        await player.until("Won")
        assert player.session.helped


async def test_a_loss_is_called_luck_or_a_mistake(play):
    async with play("*.", "..", start="2B") as player:
        await player.click("1A")
        assert "Bad luck" in player.text
        assert "33%" in player.text
    async with play(*ONE_ONE, start="1A") as player:
        await player.click("1C")
        assert "3C was safe" in player.text
        assert player.drawn("3C") == "✓"


async def test_a_position_opens_with_its_odds(play):
    view = Snapshot(rows=("#1###",), mines=1, state="playing")
    async with play(
        page=lambda app: AnalysisScreen(app.context, PositionDraft.of(view), with_odds=True)
    ) as player:
        assert (player.drawn("1A"), player.drawn("1E")) == ("50%", "✓")
        await player.keys("i")
        assert "mine count" in player.text


async def test_an_impossible_position_says_why(play):
    view = Snapshot(rows=("#3#",), mines=2, state="playing")
    async with play(
        page=lambda app: AnalysisScreen(app.context, PositionDraft.of(view), with_odds=True)
    ) as player:
        assert "1B" in player.text


async def test_the_solver_stops_for_a_dialog_a_pause_and_a_failed_search(play):
    async with play(settings=Settings(16, 30, 99), threads=True) as player:
        gate, finished = threading.Event(), []
        player.app.jobs.start(lambda _: gate.wait(), lambda _: None)
        await player.keys("x", "question_mark")
        gate.set()
        player.app.jobs.start(lambda _: True, finished.append)
        await player.until(lambda: finished)
        assert player.state == "ready"
        await player.keys("escape", "X")
        await player.until(lambda: player.state == "playing")
        player.session.pause()
        await player.until(lambda: not player.app.game_screen.autopilot.running)
    async with play(settings=Settings(3, 3, 7, no_guess=True)) as player:
        await player.keys("X")
        assert ("Stop" in player.text, player.session.helped) == (False, False)


async def test_the_map_and_the_words_round_alike(play):
    async with play(*T, start="2B") as player:
        await player.keys("o", "up")
        assert player.drawn("1B") == "13%"
        assert "1C has a risk of 13%" in player.text


async def test_odds_asked_for_after_a_step_of_the_solver_come_with_their_legend(play):
    async with play(settings=Settings(seed=7, start=Cell(4, 4))) as player:
        await player.keys("x")
        await player.until(lambda: "Solver:" in player.text)
        await player.keys("o")
        assert "% risk" in player.text and "Solver:" not in player.text
