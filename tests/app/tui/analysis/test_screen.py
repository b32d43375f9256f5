from pathlib import Path

import pytest
from textual import events

from app.play.position_draft import PositionDraft
from app.store.sources.loading import load
from app.tui.analysis.screen import AnalysisScreen
from core import Cell, Settings
from core.grid import Grid
from tests.support.player import LEFT, MIDDLE
from tests.support.saved_games import BEGUN, store

T = ("*...", "....", "...*")
CORNER = ("01##", "01##", "12##", "####")


@pytest.fixture
def edit(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def begin(*rows, total=None, **options):
        return play(page=lambda app: AnalysisScreen(app.context, PositionDraft(rows, total)), **options)

    return begin


def draft_of(player):
    return player.app.page.draft


def lit(player, light):
    return [str(cell) for cell, each in player.app.page.board.overlay.highlights.items() if each == light]


async def paste(player, text):
    player.app.post_message(events.Paste(text))
    await player.pilot.pause()
    await player.settle()


async def test_a_board_is_typed_row_by_row_and_the_answer_follows(edit):
    async with edit(*PositionDraft.blank(Grid(4, 4)).rows) as player:
        assert "type it row by row" in player.text
        await player.keys("0", "1", "enter", "0", "1", "space", "x", "enter", "1", "5", "backspace", "2")
        assert draft_of(player).rows == CORNER
        assert ("1 safe" in player.status, "3C is safe" in player.text, player.drawn("3C")) == (
            True,
            True,
            "✓",
        )


def empty_editor(play):
    return play(page=lambda app: AnalysisScreen(app.context, PositionDraft.blank(Grid(9, 9))))


async def test_an_answer_that_rests_on_a_wall_nobody_chose_is_drawn_in_pencil(play):
    async with empty_editor(play) as player:
        await player.keys("enter", *"111", "enter", *"000")
        assert lit(player, "if_safe") == ["1C"] and player.drawn("1C") != "✓"
        assert "1C is certain only if the board ends at the left." in player.text
        assert player.drawn("4A") == "✓" and "with these walls" in player.status
        await player.keys("o")
        assert lit(player, "if_safe") == ["1C"] and "only if the board ends" in player.text


@pytest.mark.parametrize("keys", [("b", "enter"), ("right_square_bracket",)])
async def test_walls_that_the_player_has_chosen_are_taken_on_trust(play, keys):
    async with empty_editor(play) as player:
        await player.keys("enter", *"111", "enter", *"000", *keys)
        assert player.drawn("1C") == "✓" and "only if the board ends" not in player.text


async def test_an_answer_that_needs_no_wall_has_no_caveat(play):
    async with empty_editor(play) as player:
        await player.keys("enter", "enter", "right", "right", "0")
        assert "8 safe" in player.status and "only if the board ends" not in player.text


async def test_clicks_count_a_cell_up_flag_it_and_paint(edit):
    async with edit("####", "####") as player:
        await player.click_at("1A", "1A")
        await player.right_click("1B")
        assert draft_of(player).rows == ("1F##", "####")
        await player.click_on("Mine ")
        await player.press("2B")
        await player.move("2C", held=LEFT)
        await player.release("2C")
        await player.move("2D")
        await player.click_at("1B", button=MIDDLE)
        assert draft_of(player).rows == ("1###", "#**#")


async def test_a_contradiction_lights_just_the_numbers_at_fault(edit):
    async with edit("######", "141##1") as player:
        assert lit(player, "fault") == ["2B"] and "open that edge" in player.text
        await player.keys("end", "pagedown", "home", "right", "3")
        assert lit(player, "fault") in (["2A", "2B"], ["2B", "2C"])
        assert "cannot both be right" in player.text
        assert player.style_of("2B").bgcolor != player.style_of("2F").bgcolor
        await player.keys("left", "2")
        assert lit(player, "fault") == [] and "Impossible" not in player.status


async def test_a_total_that_does_not_fit_is_named(edit):
    async with edit("#1#", total=2) as player:
        assert "mine count of 2" in player.text and lit(player, "fault") == []


async def test_an_open_edge_takes_away_what_rested_on_the_wall(edit):
    async with edit("###", "11#", total=1) as player:
        assert "2 safe" in player.status
        await player.keys("left_square_bracket")
        assert "Nothing certain" in player.status and "open at the left" in player.status
        assert "one mine in five" in player.text and "╎" in player.text
        await player.keys("u")
        assert "2 safe" in player.status and "╎" not in player.text
        await player.keys("U")
        assert draft_of(player).open_edges == {"left"}


async def test_the_dialog_sets_the_size_the_total_and_the_edges(edit):
    async with edit("#1#", "###") as player:
        await player.keys("b", "0", "enter")
        assert "Rows must be" in player.text
        await player.keys("backspace", "1", "down", "5", "down", "1", "enter")
        assert draft_of(player) == PositionDraft(("#1###",), 1) and "2 safe" in player.status
        await player.click_on("walls all round")
        await player.keys("down", "down", "down", "right", "enter")
        assert draft_of(player).open_edges == {"top"}


async def test_flags_are_checked_until_they_are_trusted(edit):
    async with edit("F1#") as player:
        assert "Nothing certain" in player.status
        await player.keys("F")
        assert draft_of(player).rows == ("*1#",) and "1C is safe" in player.text


async def test_the_odds_and_the_steps_of_a_proof_are_a_key_away(edit):
    async with edit(*CORNER, total=3) as player:
        await player.keys("o")
        assert player.drawn("4A").startswith("50")
        await player.keys("i")
        assert "3C is safe" in player.text
    async with edit("#1##", "11##") as player:
        await player.keys("i")
        assert player.app.page.hints_and_odds.stepper.is_stepping
        await player.keys("i", "backspace")
        assert "Step 1 of 2" in player.text and lit(player, "safe") == []
        await player.keys("escape")
        assert draft_of(player).rows == ("#1##", "11##") and lit(player, "safe") == ["1C", "2C"]


async def test_a_contradiction_offers_the_edges_and_the_total(edit):
    async with edit("41#", "###") as player:
        await player.until("Impossible")
        await player.click_on("edges and total")
        assert "Top edge" in player.text


async def test_a_paste_is_read_and_can_be_undone(edit):
    async with edit("#1#") as player:
        await paste(player, "3\r0 1 x x\r0 1 x x\r1 2 x x\rx x x x")
        assert draft_of(player) == PositionDraft(CORNER, 3) and "'X' as a covered cell" in player.text
        await paste(player, "1#\n##\n\n2#\n##")
        assert draft_of(player).rows == CORNER and "give just one" in player.text
        assert "as a covered cell" not in player.text
        await player.keys("u")
        assert draft_of(player).rows == ("#1#",)


async def test_a_paste_in_the_open_dialog_is_read_whole(play):
    async with play() as player:
        await player.keys("O")
        await paste(player, "1#\n##\n\n..1#\n..1#\n")
        assert "Board above" in player.text
        await player.keys("tab", "2", "enter")
        assert draft_of(player).rows == ("001#", "001#") and "'.' as 0" in player.text
        await player.keys("escape", "O")
        await paste(player, "3 01##/01##/12##/####")
        await player.keys("enter")
        assert draft_of(player) == PositionDraft(CORNER, 3)


async def test_a_paste_during_play_changes_nothing(play):
    async with play(*T) as player:
        await player.click("2B")
        before = player.session.record
        await paste(player, "mines: 1\n#1#\n###")
        assert (player.session.record, player.app.screen) == (before, player.app.game_screen)
        assert "O opens" in player.text


async def test_saving_and_copying_keep_the_edges_and_overwrite_nothing_unasked(edit):
    Path("position.txt").write_text("precious")
    async with edit("1F#", "##*") as player:
        await player.keys("circumflex_accent", "S", "enter")
        assert "exists already" in player.text and Path("position.txt").read_text() == "precious"
        await player.click_on("Replace")
        await player.until("Saved to")
        assert PositionDraft.of(load("position.txt").view) == draft_of(player)
        await player.keys("c")
        assert player.app.clipboard == "mines: unknown\nopen edges: top\n1F#\n##*\n"
        await player.keys("S", *"a.mine", "enter")
        assert "needs a total" in player.text and not Path("a.mine").exists()


async def test_unsaved_work_takes_a_second_escape(edit):
    async with edit("###") as player:
        await player.keys("1", "escape")
        assert "not saved" in player.text
        await player.keys("escape")
        assert player.app.screen is player.app.game_screen


async def test_playing_it_out_is_practice_on_a_layout_that_fits(edit):
    async with edit(*CORNER, total=3) as player:
        await player.keys("p")
        await player.until(lambda: player.app.screen is player.app.game_screen)
        assert (tuple(player.board), player.session.origin, player.mines_left) == (CORNER, "practice", 3)
        await player.click("3C")
        assert player.state == "playing" and player.board[2][2].isdigit()


async def test_analysing_a_game_in_play_counts_as_help_and_changes_no_cell(play):
    async with play(*T) as player:
        await player.keys("a", "escape")
        await player.click("2B")
        assert not player.session.helped
        await player.keys("a")
        assert draft_of(player) == PositionDraft(("####", "#1##", "####"), 2)
        await player.keys("3", "escape", "escape")
        assert (player.session.helped, player.board) == (True, ["####", "#1##", "####"])


async def test_on_the_daily_board_it_asks_first(play):
    async with play() as player:
        await player.keys("y", "enter")
        await player.keys("a")
        assert type(player.app.screen).__name__ == "DailyHelpDialog" and not player.session.helped


async def test_all_four_open_edges_are_drawn_even_where_the_board_filled_the_window(edit):
    async with edit(*PositionDraft.blank(Grid(9, 9)).rows) as player:
        await player.keys("circumflex_accent", "underscore", "left_square_bracket", "right_square_bracket")
        assert sum("╌" in line for line in player.lines) == 2
        assert sum(line.count("╎") == 2 for line in player.lines) == 9


async def test_a_lost_game_is_analysed_as_it_stood_and_so_is_a_replay(play):
    async with play(*T) as player:
        await player.click("2B")
        await player.right_click("1B")
        await player.click("1A")
        await player.keys("a")
        assert draft_of(player).rows == ("#F##", "#1##", "####") and not player.session.helped
        await player.keys("escape", "v", "home", "right", "a")
        assert draft_of(player).rows == ("####", "#1##", "####")


async def test_an_answer_does_not_scroll_the_board_while_it_is_edited(edit):
    rows = ("01#" + "#" * 97, "01" + "#" * 98, "12" + "#" * 98, *["#" * 100] * 60)
    async with edit(*rows) as player:
        await player.keys("pagedown", "end", "left", "f")
        assert player.app.page.board.view.shows(Cell(62, 99)) and player.cursor == "63CV"


async def test_the_answer_comes_from_the_job_thread(edit):
    async with edit("####", "####", "####", "####", threads=True, settings=Settings()) as player:
        await player.keys("0", "1", "enter", "0", "1", "enter", "1", "2")
        await player.until("3C is safe")


@pytest.mark.parametrize(("arguments", "status"), [((), 1), (("--board", "2"), 2), (("missing.txt",), 1)])
def test_the_command_fails_in_one_line(sapper, arguments, status):
    outcome = sapper("edit", *arguments)
    assert (outcome.status, outcome.err.count("\n")) == (status, 1)


def test_editing_an_unfinished_game_of_the_history_counts_as_help(sapper, monkeypatch):
    game_id = store(BEGUN)
    monkeypatch.setattr("app.cli.launch.require_terminal", lambda *_: None)
    monkeypatch.setattr("app.cli.launch.play_screen", lambda in_play, *_: in_play.leave())
    assert "counts as help" in sapper("edit", game_id).err
    assert load(game_id).record.helped
