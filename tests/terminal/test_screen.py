"""What only a real terminal shows: escape codes, signals, and the state that is left behind."""

import os
import random
import signal
import sys
from pathlib import Path

import pytest
from textual.geometry import Size

from app.store.disk import data_folder
from app.store.history.history import History
from app.tui.board.viewport import cell_sizes, fit
from core import Cell
from core.formats.text import write_layout
from core.grid import Grid
from core.rules.buttons import MouseButton
from tests.support.emulator import as_seen
from tests.support.formats import raw_replay
from tests.support.terminal import ESCAPE, LEFT, MIDDLE, RIGHT, Terminal

SAPPER = [sys.executable, "-m", "app"]
WINDOW = (80, 24)
MOUSE_ON, MOUSE_OFF = b"\x1b[?1003h", b"\x1b[?1003l"


def place(name, grid=Grid(3, 4)):  # noqa: B008 (a tuple)
    x, y = fit(grid, Size(80, 19), cell_sizes("large", figures=True)).region_of(Cell.parse(name)).offset
    return x + (grid.columns < 10), y + 1


def left_clean(terminal):
    output = terminal.output
    back_on_the_main_screen = output.rfind(b"\x1b[?1049l") > output.rfind(b"\x1b[?1049h")
    mouse_off = output.rfind(MOUSE_OFF) > output.rfind(MOUSE_ON)
    cursor_shown = output.rfind(b"\x1b[?25h") > output.rfind(b"\x1b[?25l")
    return (
        terminal.echoes
        and back_on_the_main_screen
        and mouse_off
        and cursor_shown
        and b"Traceback" not in output
    )


@pytest.fixture
def board_t(tmp_path):
    path = tmp_path / "t.txt"
    path.write_text("start: 2B\n*...\n....\n...*\n")
    return str(path)


@pytest.fixture
def game(board_t):
    with Terminal([*SAPPER, "open", board_t], WINDOW) as terminal:
        terminal.wait_for("Quit", 30)
        yield terminal


@pytest.fixture
def shell():
    with Terminal(
        ["bash", "--norc", "--noprofile", "-i"], WINDOW, {"PS1": "ready> ", "HISTFILE": ""}
    ) as terminal:
        terminal.wait_for("ready>")
        yield terminal


def test_a_win_by_a_two_button_chord_and_then_a_loss(game):
    game.click(*place("1A"), RIGHT)
    for act in (game.press, game.release):
        act(*place("2B"), RIGHT)
        act(*place("2B"), LEFT)
    game.wait_for("Clicks 2")
    assert "Won" in game.text
    game.type("R")
    game.click(*place("1B"), RIGHT)
    game.click(*place("2B"), MIDDLE)
    game.wait_for("the flag on 1B was wrong")
    game.wait_for("Lost at 1A")
    game.type("q")
    assert (game.wait_for_exit(), left_clean(game)) == (0, True)


def test_a_lost_release_is_not_invented(game):
    game.move(*place("1A"))
    game.press(*place("1B"))
    game.move(*place("1C"))
    game.type("f")
    game.wait_for("⚑ 1")
    assert "Playing" in game.text


def test_the_clock_moves_by_itself(game):
    game.type("f")
    game.wait_for("0:02")
    assert "Playing" in game.text


@pytest.mark.parametrize(
    "junk",
    [
        b"\x1b[MC\x90%",
        b"\x1b[<0;NaN;NaNM\x1b[<0;NaN;NaNm",
        b"\x1b[200~nq f\x1b[201~",
        b"\xff\xfe",
        b"\x1b[<128;40;9M",
    ],
)
def test_junk_does_nothing(game, junk):
    game.send(junk)
    game.type("f")
    game.wait_for("⚑ 1")
    assert "flag mode" not in game.text


def test_escape_closes_a_dialog(game):
    game.type("n")
    game.wait_for("New game")
    game.type(ESCAPE)
    game.wait_for(lambda: "New game" not in game.text)
    game.type("f")
    assert game.wait_for("⚑ 1") < 10


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGKILL])
def test_a_signal_loses_nothing_and_leaves_the_terminal_clean(game, number):
    game.type("f")
    game.wait_for("⚑ 1")
    game.signal(number)
    game.wait_for_exit()
    assert left_clean(game) or number == signal.SIGKILL
    with Terminal(SAPPER, WINDOW) as again:
        again.wait_for(lambda: "Paused" in again.text and "⚑ 1" in again.text, 30)
    assert History(data_folder(), pytest.fail).find(limit=1).games[0].recovered == (number == signal.SIGKILL)


def test_closing_the_terminal_ends_the_program_in_good_order(game):
    game.type("f")
    game.wait_for("⚑ 1")
    game.hang_up()
    game.wait_for_exit()
    with Terminal(SAPPER, WINDOW) as again:
        again.wait_for("Paused", 30)
    assert not History(data_folder(), pytest.fail).find(limit=1).games[0].recovered


def test_quitting_while_the_mouse_moves_leaves_no_junk(shell, board_t):
    shell.type(f"{' '.join(SAPPER)} open {board_t}\n")
    shell.wait_for("Quit", 30)
    shell.type("q")
    while shell.output.rfind(MOUSE_OFF) < shell.output.rfind(MOUSE_ON):
        shell.move(10, 10)
        shell.read(0.002)
    shell.wait_for(lambda: b"ready>" in shell.output.rpartition(MOUSE_OFF)[2])
    shell.settle()
    assert b"11;11" not in shell.output.rpartition(MOUSE_OFF)[2]


def test_ctrl_z_and_fg(shell, board_t):
    shell.type(f"{' '.join(SAPPER)} open {board_t}\n")
    shell.wait_for("Quit", 30)
    shell.type("\x1a")
    shell.wait_for("Stopped")
    assert shell.output.rfind(MOUSE_OFF) > shell.output.rfind(MOUSE_ON)
    shell.type("clear; echo $((6 * 7))\n")
    shell.wait_for(lambda: "42" in shell.text and "Quit" not in shell.text)
    shell.type("fg\n")
    shell.wait_for("Quit")
    shell.click(*place("1A"), RIGHT)
    shell.wait_for("⚑ 1")
    assert shell.output.rfind(MOUSE_ON) > shell.output.rfind(MOUSE_OFF)


def start_and_stop(shell, board_t, number):
    shell.type(f"{' '.join(SAPPER)} open {board_t}\n")
    shell.wait_for("Quit", 30)
    shell.type("f")
    shell.wait_for("⚑ 1")
    shell.settle()  # or an answer of the terminal's that is on its way would be typed at the prompt
    os.kill(shell.foreground, number)
    shell.wait_for(lambda: b"Stopped" in shell.output)


@pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGTSTP])
def test_a_stop_from_outside_and_fg(shell, board_t, number):
    start_and_stop(shell, board_t, number)
    shell.type("clear; fg\n")
    shell.wait_for(lambda: MOUSE_ON in shell.output.partition(b"Stopped")[2] and "Quit" in shell.text)
    assert ("Paused" in shell.text) == (number == signal.SIGTSTP)
    shell.type("qy")
    shell.wait_for(lambda: b"ready>" in shell.output.rpartition(MOUSE_ON)[2])
    shell.type("stty -a\n")
    shell.wait_for(" icanon")


@pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGTSTP])
def test_the_shells_kill_ends_a_stopped_game(shell, board_t, number):
    start_and_stop(shell, board_t, number)
    shell.type("kill %1; while kill -0 %1 2>/dev/null; do sleep 0.1; done; echo $((6 * 7)) ended\n")
    shell.type("echo typed ahead\n")  # which the waking game must not try to read
    shell.wait_for(lambda: b"42 ended" in shell.output)
    assert shell.output.rfind(MOUSE_OFF) > shell.output.rfind(MOUSE_ON)
    assert not History(data_folder(), pytest.fail).find(limit=1).games[0].recovered
    if number == signal.SIGTSTP:  # the terminal was given back then, and is not touched again
        assert b"\x1b[?1049" not in shell.output.partition(b"Stopped")[2]


def test_a_game_sent_to_the_background_leaves_the_shell_its_keys_and_comes_back(shell, board_t):
    start_and_stop(shell, board_t, signal.SIGSTOP)
    shell.type("bg; until jobs -s | grep -q .; do sleep 0.1; done\necho $((6 * 7)) typed ahead; fg\n")
    shell.wait_for(lambda: MOUSE_ON in shell.output.partition(b"42 typed ahead")[2])
    shell.wait_for("Quit")
    shell.type("f")
    shell.wait_for("⚑ 2")


def test_a_layout_on_standard_input_still_takes_keys(shell, board_t):
    shell.type(f"{' '.join(SAPPER)} open - < {board_t}\n")
    shell.wait_for("Quit", 30)
    shell.type("f")
    shell.wait_for("⚑ 1")
    assert "Playing" in shell.text


def test_a_bad_binary_replay_does_not_take_the_screen_down(game, samples):
    game.type("O")
    game.wait_for("Open a board")
    game.type(f"\x1b[200~{samples / 'expert-5.mvf'}\x1b[201~")
    game.wait_for("expert-5.mvf")
    game.type("\r")
    game.wait_for("0.97", 30)
    game.type(f"\x05\x15{samples / 'beginner-1.avf'}")
    game.wait_for("beginner-1.avf")
    game.type("\r")
    game.wait_for("Won.", 30)
    assert "Flop" in game.text


@pytest.mark.parametrize("name", ["expert-1.avf", "expert-2.evf", "expert-3.rmv", "expert-4.mvf"])
def test_an_experts_clicks_with_no_delay_end_in_the_same_win(samples, home, tmp_path, name):
    replay = raw_replay(samples / name)
    path = Path(tmp_path, "expert.txt")
    path.write_text(write_layout(replay.layout, None))
    home.mkdir()
    (home / "config.toml").write_text("[mouse]\nleft_chords = false\n")
    codes, held = {MouseButton.LEFT: LEFT, MouseButton.MIDDLE: MIDDLE, MouseButton.RIGHT: RIGHT}, []
    with Terminal([*SAPPER, "open", str(path)], WINDOW) as terminal:
        terminal.wait_for("Quit", 30)
        for event in replay.events:
            x, y = place(str(event.cell), replay.layout.grid) if event.cell else (0, 10)
            if event.kind == "press":
                held.append(codes[event.button])
                terminal.press(x, y, held[-1])
            elif event.kind == "release":
                held = [code for code in held if code != codes[event.button]]
                terminal.release(x, y, codes[event.button])
            else:
                terminal.move(x, y, *held[:1])
            terminal.read(0)
        terminal.wait_for("Clicks", 60)
        assert "Won" in terminal.text
        assert f"Clicks {replay.record().play().snapshot.clicks.total} " in terminal.text


def test_painting_only_what_changed_leaves_what_a_full_redraw_would():
    def cells():
        return [[as_seen(terminal.screen.buffer[y][x]) for x in range(80)] for y in range(1, 24)]

    chance = random.Random(1)
    with Terminal([*SAPPER, "--rows", "60", "--columns", "60", "--seed", "1"], WINDOW) as terminal:
        terminal.wait_for("Quit", 30)
        for _ in range(150):
            terminal.click(
                chance.randrange(76), chance.randrange(1, 18), chance.choice([LEFT, RIGHT, MIDDLE])
            )
            terminal.type(chance.choice(["u", "u", "h", "J", "\t", "g"]))
            terminal.settle(0.005)
        terminal.type("u")
        terminal.settle(1)
        painted = cells()
        terminal.type("?")
        terminal.wait_for("Esc closes")
        terminal.type(ESCAPE)
        terminal.wait_for(lambda: cells() == painted)
        assert "% cleared" in terminal.text


def test_keys_typed_all_at_once_keep_their_order_in_a_dialog(game):
    game.type("n\t12\t13x\x7f\t14\t15\rf")
    game.wait_for("⚑ 13")
    assert "12×13  seed 15" in game.text
