import json
import os
import re
import signal
import subprocess
import sys

import pytest

from core.coach.autoplay import play, wilson_interval
from core.settings import Settings

BOARD = ("--rows", "8", "--columns", "8", "--mines", "14", "--seed", "5")
ENDLESS = ["autoplay", "--games", "1000000", "--jobs", "2"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


# Makes Sapper print "busy" once both of its workers have sent it a result.
SAY_WHEN_BUSY = """
from multiprocessing.connection import Connection
heard = set()
def recv(pipe, recv=Connection.recv):
    result = recv(pipe)
    if heard and pipe not in heard:
        print("busy", flush=True)
    heard.add(pipe)
    return result
Connection.recv = recv
"""


def command(start_method, setup=""):
    setup += f"import multiprocessing, sys; multiprocessing.set_start_method({start_method!r})"
    return [sys.executable, "-c", f"{setup}; from app.cli import main; sys.exit(main())"]


def wins_from_seed_five(games):
    return sum(play(Settings(8, 8, 14, 5 + number)).won for number in range(games))


@pytest.mark.parametrize("jobs", [1, 3])
def test_any_number_of_jobs_plays_the_same_games(sapper, jobs):
    status, out, err = sapper("autoplay", *BOARD, "--games", 20, "--jobs", jobs, "--json")
    wins, report = wins_from_seed_five(20), json.loads(out)
    assert (status, err) == (0, "")
    assert report.pop("seconds") >= 0
    interval = list(wilson_interval(wins, 20))
    assert report == {"games": 20, "wins": wins, "win_rate": wins / 20, "interval95": interval, "seed": "5"}


def test_spawned_workers_play_them_too():
    arguments = ["autoplay", *BOARD, "--games", "20", "--jobs", "2", "--json"]
    done = subprocess.run([*command("spawn"), *arguments], capture_output=True, check=True)
    assert (json.loads(done.stdout)["wins"], done.stderr) == (wins_from_seed_five(20), b"")


def test_a_drawn_seed_is_shown_and_gives_the_same_games_again(sapper):
    first = sapper("autoplay", "--mines", 20, "--games", 10, "--jobs", 1).out
    seed = re.search(r"from seed (\d+)", first)[1]
    again = sapper("autoplay", "--mines", 20, "--games", 10, "--jobs", 1, "--seed", seed).out
    assert again.splitlines()[::2] == first.splitlines()[::2]


def test_every_no_guess_game_is_won(sapper):
    assert json.loads(sapper("autoplay", *BOARD, "--no-guess", "--games", 10, "--json").out)["wins"] == 10


@posix
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_leaves_no_worker_and_no_traceback(start_method, name, status):
    process = subprocess.Popen(
        [*command(start_method, SAY_WHEN_BUSY), *ENDLESS],
        bufsize=0,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert process.stdout.readline() == b"busy\n"
        send = os.killpg if name == "SIGINT" else os.kill  # Ctrl+C reaches the whole group
        send(process.pid, getattr(signal, name))
        # The workers share the output's pipe, so it ends only when the last of them has gone.
        assert (process.communicate(timeout=30)[0], process.returncode) == (b"", status)
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise


@posix
def test_a_terminal_shows_progress():
    from tests.support.terminal import Terminal

    with Terminal([sys.executable, "-m", "app", *ENDLESS]) as terminal:
        terminal.wait_for(lambda: re.search(r"\d+/1000000 .*% won", terminal.text))
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 130
        assert b"Traceback" not in terminal.output
        assert not terminal.screen.cursor.hidden


def test_a_board_that_cannot_be_made_is_named_by_its_seed(sapper):
    board = ("--rows", 2, "--columns", 4, "--mines", 3, "--no-guess", "--start", "1A", "--seed", 1)
    status, out, err = sapper("autoplay", *board, "--games", 2, "--jobs", 2)
    assert (status, out) == (1, "")
    assert re.fullmatch(r"sapper: seed [12]: no no-guess board .*\n", err)
