"""`kill -9` at random moments of an import. Run again, it must bring in every game just once."""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory

from app.store.disk import data_folder
from app.store.history.history import History
from tests.support.replays import imported_files, replay_folder
from tests.support.saved_games import never

GAMES, KILLS_AN_IMPORT = 150, 5


def soak(kills, seed):
    """Import into `SAPPER_HOME`, and return how many kills came at each kind of moment."""
    rng, moments = Random(seed), Counter()
    with TemporaryDirectory() as folder:
        replays = str(replay_folder(folder, GAMES))
        command = [sys.executable, "-m", "app", "import", replays, "--as-me", "--json"]
        for done in range(0, kills, KILLS_AN_IMPORT):
            shutil.rmtree(data_folder(), ignore_errors=True)
            for _ in range(min(KILLS_AN_IMPORT, kills - done)):
                moments[_import_until_killed(rng, command)] += 1
            kept = len(imported_files())
            counts = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            assert (counts["imported"], counts["duplicates"], counts["refused"]) == (GAMES - kept, kept, [])
            games = History(data_folder(), never).find(limit=2 * GAMES).games
            assert len(games) == len({game.time_ms for game in games}) == GAMES
            assert all(game.result == "won" for game in games)
    return moments


def _import_until_killed(rng, command):
    before = imported_files()
    wanted = len(before) + rng.choice([0, *[rng.randint(1, GAMES // 3)] * 4])
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while len(imported_files()) < wanted and process.poll() is None:
            time.sleep(0.001)
        time.sleep(rng.random() * (0.002 if wanted > len(before) else 0.4))
        process.kill()
    after = imported_files()
    assert set(before) <= set(after), "a game that was imported is gone"
    return "starting" if after == before else "ending" if len(after) == GAMES else "importing"
