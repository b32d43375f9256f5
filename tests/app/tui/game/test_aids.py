import pytest

from app.store.config.preferences import AIDS
from app.tui.theme.colours import contrast
from core import Cell, Flag, Reveal, Settings
from tests.support.fair_games import FIFTY_FIFTY
from tests.support.steps import take_steps

ALL = dict.fromkeys(AIDS, True)


def legibility(player, name):
    style = player.style_of(name)
    return contrast(style.color.triplet.hex, style.bgcolor.triplet.hex)


async def test_no_aid_is_on_until_it_is_asked_for(play):
    async with play(*FIFTY_FIFTY, start="4A") as player:
        await take_steps(player, "1D -1C -2C")
        await player.middle_click("1A")
        await player.keys("e")
        assert "Pencil marks are off. Turn them on in the preferences (,)." in player.text
        assert (player.mines_left, player.drawn("1D"), player.drawn("1A")) == (4, "2", "")
        assert legibility(player, "1D") >= 4.5
        assert not player.session.record.flags_from_numbers


@pytest.mark.parametrize("button", ["click", "right_click", "middle_click"])
async def test_any_click_on_a_number_flags_round_it(play, button):
    async with play(*FIFTY_FIFTY, start="4A", flag_from_number=True) as player:
        await getattr(player, button)("2B")  # a 3 beside four covered cells
        assert player.snapshot.flags == 0
        await getattr(player, button)("1D")
        assert player.board[:2] == ["##F201###", "13F202###"]


async def test_space_flags_from_a_number_and_still_chords(play):
    async with play(*FIFTY_FIFTY, start="4A", flag_from_number=True) as player:
        await player.move("1D")
        await player.keys("space")
        assert player.snapshot.flags == 2
        await take_steps(player, "-1G 1F")
        assert player.snapshot[Cell.parse("2G")] == "2"


async def test_games_with_flags_from_numbers_stand_apart_even_if_lost_before_the_first_flag(play):
    async with play(settings=Settings(6, 6, 14), flag_from_number=True) as player:
        await take_steps(player, "5E sweep r 5E")
        await player.click(
            next(filter(player.session.game.layout.is_mine, player.snapshot.cells_showing("#")))
        )
        await take_steps(player, "s")
        assert "6x6/14, number flags" in player.text
        [stats], _ = player.app.in_play.history.boards_and_unreadable()
        assert (stats.board.flag_from_number, stats.games, stats.wins) == (True, 2, 1)


async def test_a_finished_number_fades_and_comes_back(play):
    async with play(*FIFTY_FIFTY, start="4A", dim_finished=True) as player:
        await player.use_terminal()
        await take_steps(player, "-1C")
        assert legibility(player, "1D") >= 4.5 <= legibility(player, "3C")
        await take_steps(player, "-2C")
        assert 1.5 < legibility(player, "1D") < 3.5
        assert legibility(player, "2B") >= 4.5
        await take_steps(player, "u")
        assert legibility(player, "1D") >= 4.5


async def test_without_colour_a_finished_number_is_dim(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*FIFTY_FIFTY, start="4A", dim_finished=True) as player:
        await take_steps(player, "-1C -2C")
        assert [bool(player.style_of(name).dim) for name in ("1D", "2B")] == [True, False]


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (120, 40)])
async def test_numbers_count_down_in_their_own_colour_and_show_too_many_flags(play, size):
    async with play(*FIFTY_FIFTY, start="4A", size=size, count_down=True) as player:
        await player.use_terminal()
        plain = player.style_of("2B")
        await take_steps(player, "-1C -1A")
        assert [player.drawn(name) for name in ("2A", "2B", "1D", "3A")] == ["0", "1", "1", ""]
        assert player.style_of("2B").color == plain.color
        await take_steps(player, "-1B -2C")
        assert [player.drawn(name) for name in ("2A", "2B")] == ["-1", "-1"]
        assert player.style_of("2B").bgcolor != plain.bgcolor


async def test_a_hint_and_a_finished_board_show_true_numbers(play):
    async with play(*FIFTY_FIFTY, start="4A", **ALL) as player:
        await take_steps(player, "-1C -2C -1G -3G i i i")
        lit = player.app.screen.hints_and_odds.hint.numbers
        assert [player.drawn(str(cell)) for cell in lit] == [player.snapshot[cell] for cell in lit] != []
        await take_steps(player, "1A")
        assert (player.state, player.drawn("1D")) == ("lost", "2")


async def test_pencil_marks_cycle_count_in_no_rule_and_are_cleared_by_one_key(play):
    async with play(*FIFTY_FIFTY, start="4A", **ALL) as player:
        await player.use_terminal()
        before = player.snapshot
        await player.middle_click("1A", "1B", "1B", "2G", "1H", "1H", "1H")
        assert [player.drawn(name) for name in ("1A", "1B", "2G", "1H", "2A")] == ["m", "s", "m", "", "1"]
        assert (player.snapshot, player.session.record.events) == (before, ())
        await take_steps(player, "2G e")
        assert (player.drawn("2G"), "2G is open, so it takes no pencil mark." in player.text) == ("2", True)
        await take_steps(player, "p")
        assert player.drawn("1A") == ""
        await take_steps(player, "p home pageup e r b")
        assert player.drawn("1A") == "s"
        await take_steps(player, "C")
        assert [player.drawn(name) for name in ("1A", "1B")] == ["", ""]


async def test_pencil_marks_come_back_after_a_quit(play):
    async with play(*FIFTY_FIFTY, start="4A", pencil=True) as player:
        await player.middle_click("1A", "1B", "1B")
    async with play(resume=True, pencil=True) as player:
        await player.use_terminal()
        assert [player.drawn(name) for name in ("1A", "1B", "1C")] == ["m", "s", ""]


@pytest.mark.parametrize("steps", ["home pageup e", "C"])
async def test_the_pencil_takes_its_complaint_away_once_it_has_worked(play, steps):
    async with play(*FIFTY_FIFTY, start="4A", **ALL) as player:
        await take_steps(player, "4A e")
        assert "takes no pencil mark" in player.text
        await take_steps(player, steps)
        assert "takes no pencil mark" not in player.text


async def test_a_flag_just_out_of_view_changes_the_number_in_view(play):
    async with play(settings=Settings(60, 90, 900, seed=2, start=Cell(30, 45)), **ALL) as player:
        view, layout = player.app.screen.board.view, player.session.game.layout
        last = view.top + view.shown.rows - 1
        columns = range(view.left, view.left + view.shown.columns)
        number = next(at for at in columns if layout.rows[last][at] + layout.rows[last + 1][at] == ".*")
        player.app.screen.play(Reveal(Cell(last, number)))
        player.app.screen.redraw()
        await player.use_terminal()
        player.app.screen.play(Flag(Cell(last + 1, number)))
        player.app.screen.redraw()
        await player.settle()
        assert player.drawn(str(Cell(last, number))) == str(int(layout.numbers[last][number]) - 1)


async def test_the_dialog_turns_an_aid_on_and_saves_it(play, home):
    async with play(*FIFTY_FIFTY, start="4A") as player:
        await take_steps(player, "-1C , up up up right escape")
        assert player.drawn("1D") == "1"
    assert "[aids]\ncount_down = true" in (home / "config.toml").read_text()
