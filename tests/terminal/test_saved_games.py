"""Saving, through real processes."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.rows import BoardKind
from core.grid import Cell
from core.records.record import Note
from tests.soak.kill import TARGETS
from tests.support.saved_games import BEGUN, Player, never


class LineGame:
    """A Sapper in line mode, waiting at its prompt."""

    def __init__(self, process):
        self.process = process
        self.shown = self._read_to_prompt()

    def play(self, move):
        self.process.stdin.write(f"{move}\n")
        self.process.stdin.flush()
        self.shown = self._read_to_prompt()
        return self

    def end(self):
        """Close its input. Returns the status and what it wrote to standard error."""
        errors = self.process.communicate(timeout=30)[1]
        return self.process.returncode, errors

    def _read_to_prompt(self):
        lines = []
        while (line := self.process.stdout.readline()) not in ("Move?\n", ""):
            lines.append(line.strip())
        return lines


@pytest.fixture
def start():
    def run(*options, **details):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "app", "--text", *options]
        process = running.enter_context(subprocess.Popen(command, text=True, **pipes, **details))
        running.callback(process.kill)
        return LineGame(process)

    with ExitStack() as running:
        yield run


def leave_a_game(moves="1A"):
    player = Player.begin(Saves(data_folder(), never)).play(f"{moves} pause")
    player.journal.leave()
    return player.journal.game_id


@pytest.mark.parametrize("way", ["quit", "end of input", "SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_game_comes_back_with_its_clock_however_it_was_left(start, way):
    if way.startswith("SIG") and sys.platform == "win32":
        pytest.skip("Windows has no such signals")
    game_id = leave_a_game()
    first = start("--resume").play("1C")
    if way.startswith("SIG"):
        first.process.send_signal(getattr(signal, way))
        first.process.wait(30)
    elif way == "quit":
        first.play("quit")
    assert first.end()[1] == ""
    left_at = Saves(data_folder(), never).read(game_id).events[-1].at_ms
    second = start("--resume")
    assert second.shown[-1] == "01 1#2##"
    assert second.play("1E").shown[-1] == "CLEAR"
    second.end()
    events = Saves(data_folder(), never).read(game_id).events
    assert 1000 <= left_at == [at_ms for at_ms, action in events if action is Note.RESUME][-1]
    [stats] = History(data_folder(), never).boards()
    assert (stats.games, stats.wins, len(stats.best_times)) == (1, 1, 0 if way == "SIGKILL" else 1)


def test_two_sappers_neither_share_a_game_nor_lose_a_result(start, sapper):
    leave_a_game(BEGUN)
    first = start("--resume")
    status, out, err = sapper("--text", "--resume")
    assert (status, out, "another Sapper is playing it" in err) == (1, "", True)
    second = start().play("-5F").play("5E")  # the flag is on a safe cell, so this cannot win
    assert json.loads(sapper("stats", "--json").out)["games"] == 2
    [other] = History(data_folder(), never).find(GameFilter(board=BoardKind(9, 9, 10))).games
    mine = Cell(*divmod("".join(Saves(data_folder(), never).read(other.game_id).layout.rows).index("*"), 9))
    assert second.play(mine).shown[-1] == "BOOM!"
    assert first.play("1E").shown[-1] == "CLEAR"
    assert sorted(game.result for game in History(data_folder(), never).find(limit=9).games) == [
        "lost",
        "won",
    ]


def test_play_goes_on_under_one_warning_where_the_folder_cannot_be_made(start, home):
    home.touch()
    game = start("--rows", "1", "--columns", "3", "--mines", "1", "--seed", "1")
    assert game.play("-1C").play("-1C").play("1A").shown[-1] == "CLEAR"
    status, errors = game.end()
    assert (status, len(errors.splitlines())) == (0, 1)
    assert f"cannot save games in {home}" in errors


def test_play_goes_on_under_one_warning_when_the_disk_fills_in_mid_write(start, home):
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    game_id = leave_a_game()
    before = Saves(data_folder(), never).read(game_id)
    room = next(home.rglob("*.sapper")).stat().st_size + 5
    game = start("--resume", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert game.play("1C").play("1E").shown[-1] == "CLEAR"
    status, errors = game.end()
    assert (status, len(errors.splitlines())) == (0, 1)
    assert Saves(data_folder(), never).resume()[0] == before


def test_a_damaged_game_is_named_and_stops_no_other(start, home):
    leave_a_game()
    path = next(home.rglob("*.sapper"))
    path.write_text(damaged := path.read_text().replace("1A reveal", "1A rev?al"))
    assert f"{path.name}: line 14" in start("--resume").end()[1]
    assert start().play("-1A").shown[1] == "01 F########"
    assert path.read_text() == damaged


@pytest.mark.parametrize("target", TARGETS)
def test_a_few_kills_at_random_moments_lose_nothing(target):
    assert set(TARGETS[target](4, 1)) - {"starting"}
