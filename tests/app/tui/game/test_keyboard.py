import pytest
from textual import events

from app.store.config.keys import BINDABLE, PRESETS, Keymap
from core import Settings

T = ("*...", "....", "...*")


async def test_a_whole_game_won_by_keys(play):
    async with play(*T) as player:
        await player.pilot.press("h", "space", "k", "left", "f", "j", "l", "enter")
        assert (player.state, player.board[0]) == ("won", "F100")


async def test_a_loss_can_be_undone(play):
    async with play(*T, start="2B") as player:
        await player.keys("home", "pageup", "space")
        assert (player.state, player.drawn("1A")) == ("lost", "☠")
        await player.keys("u")
        assert player.board == ["####", "#1##", "####"]
        assert "Efficiency" not in player.text
        await player.keys("u")
        assert "Nothing to undo." in player.text


@pytest.mark.parametrize(
    ("keys", "cell"),
    [
        ("home", "9A"),
        ("end pagedown right down", "16AD"),
        ("pageup up", "1P"),
        ("H K", "4K"),
        ("shift+right", "9U"),
    ],
)
async def test_moving_and_jumping(play, keys, cell):
    async with play(settings=Settings(16, 30, 99)) as player:
        await player.keys(*keys.split())
        assert player.cursor == cell


async def test_tab_goes_to_covered_cells_beside_numbers(play):
    async with play(*T, start="1C") as player:
        await player.keys("tab")
        assert player.cursor == "3A"
        await player.keys("shift+tab", "shift+tab")
        assert player.cursor == "1A"


async def test_the_view_follows_the_cursor_on_the_largest_board(play):
    async with play(settings=Settings(1000, 1000, 200_000), names=True) as player:
        await player.keys("end", "pagedown", "f")
        assert player.drawn("1000ALL") == "⚑"
        assert "1000" in player.lines[player.region_of("1000ALL").y]


async def test_a_pause_hides_the_board_and_stops_the_clock(play):
    async with play(*T) as player:
        await player.click("1C")
        player.clock.now += 2
        await player.keys("p")
        player.clock.now += 5
        await player.keys("f", "i", "o", "u", "x")
        assert not any(character.isdigit() for line in player.lines[1:-1] for character in line)
        assert len({player.style_of(name).bgcolor for name in ("1A", "1B", "1C", "3A")}) == 1
        await player.keys("p")
        assert (player.board, player.session.elapsed_ms) == (["#100", "#111", "####"], 2000)
        assert not player.session.helped


async def test_the_clock_moves_with_no_input(play):
    async with play(*T) as player:
        await player.click("2B")
        player.clock.now += 63
        await player.until("1:03")
        assert player.status == "Playing practice ⚑ 2 ^_^ 1:03 3×4"


async def test_the_status_bar_gives_size_and_seed(play):
    async with play(settings=Settings(16, 30, 99, seed=2**63 - 1)) as player:
        assert player.status == f"Ready practice ⚑ 99 ^_^ 0:00 16×30 seed {2**63 - 1}"


async def test_restart_is_instant_and_one_key_brings_the_game_back(play):
    async with play(settings=Settings(16, 30, 99)) as player:
        await player.keys("space")
        board, player.clock.now = player.board, player.clock.now + 3
        await player.keys("r", "f2")
        player.clock.now += 60
        assert (player.state, len(player.board)) == ("ready", 16)
        await player.keys("b")
        assert (player.board, player.session.elapsed_ms, player.session.paused) == (board, 3000, False)


async def test_retry_deals_the_same_board_as_practice(play):
    async with play(settings=Settings(16, 30, 99)) as player:
        await player.keys("space")
        first, layout, board = player.session, player.session.game.layout, player.board
        await player.keys("R")
        assert (player.session.game.layout, player.board, player.session.origin) == (
            layout,
            board,
            "practice",
        )
        assert first.helped


@pytest.mark.parametrize("rules", [{}, {"no_guess": True}, {"first_click": "safe", "win": "flags"}])
async def test_the_copied_command_gives_a_friend_this_board(play, sapper, rules):
    async with play(settings=Settings(7, 12, 15, **rules)) as player:
        await player.click("2C")
        await player.keys("c")
        command, layout = player.app.clipboard, player.session.game.layout
    assert sapper("generate", *command.split()[1:]).out.split() == ["start:", "2C", *layout.rows]


async def test_a_board_from_a_file_is_shared_whole(play, sapper):
    async with play(*T, start="2B") as player:
        await player.keys("c")
        command = player.app.clipboard
    assert sapper(*command.split()[1:], "--text", stdin="-1A\n2B\n").out.endswith("CLEAR\n")


async def test_quitting_asks_first_only_in_mid_game(play):
    async with play(*T) as player:
        await player.click("2B")
        await player.keys("q")
        assert "Quit?" in player.text
        player.clock.now += 9
        await player.keys("n")
        assert (player.session.paused, player.session.elapsed_ms) == (False, 0)
        await player.keys("ctrl+c", "y")
        assert player.app.return_code == 0
    async with play(*T) as player:
        await player.keys("q")
        assert player.app.return_code == 0
    async with play(*T, confirm_quit=False) as player:
        await player.click("2B")
        await player.keys("q")
        assert player.app.return_code == 0


async def test_a_paste_presses_no_key(play):
    async with play(*T, start="2B") as player:
        player.app.post_message(events.Paste("nq f"))
        await player.settle()
        assert (player.session.touched, len(player.app.screen_stack)) == (False, 1)


async def test_help_lists_the_keys_in_force(play):
    async with play(*T, key_preset="wasd", size=(80, 200)) as player:
        await player.keys("question_mark")
        assert "w ↑ Move up" in player.text
        assert "S History" in player.text
        assert "point and press f" in player.text
        await player.keys("escape", "a", "w")
        assert player.cursor == "1B"


async def test_the_menu_runs_a_command_by_keys_or_by_mouse(play):
    async with play(*T) as player:
        await player.keys("ctrl+p", *"zzz", "down", "pagedown", "enter", "ctrl+u", *"remove", "enter")
        assert player.board[1] == "##F#"
        await player.click_on("Menu")
        await player.click_on("Choose a level")
        assert "Enter starts" in player.text


@pytest.mark.parametrize("preset", PRESETS)
def test_every_action_has_a_key_of_its_own(preset):
    assert set(Keymap(preset).actions_by_key(BINDABLE).values()) == set(BINDABLE)


async def test_a_command_from_the_menu_finds_the_game_running_again(play):
    async with play(*T) as player:
        await player.click("2B")
        await player.keys("right", "colon", *"remove", "enter")
        assert player.board[1] == "#1F#"
        await player.keys("colon", *"pause", "enter")
        assert player.session.paused
