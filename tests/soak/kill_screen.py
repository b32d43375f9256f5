"""`kill -9` at random moments of the full screen. No move that was shown may be lost, and none invented."""

import re
import signal
import sys
import time
from collections import Counter
from random import Random

from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.wording.game import seed_command
from core import Flag, Game, Reveal, Settings, analyse, best_move
from core.moves import Deal
from core.records.record import Note
from tests.soak.kill_lines import all_records, assert_all_listed
from tests.support.saved_games import never
from tests.support.terminal import Terminal

BURST = 25
HOME_AND_TOP = "\x1b[H\x1b[5~"


def soak(kills, seed, *, fair=False):
    """Play in `SAPPER_HOME`, resuming each game until it ends. Return how many kills came at each moment."""
    rng, moments, saves = Random(seed), Counter(), Saves(data_folder(), never)
    records, saved = {}, None
    for _ in range(kills):
        if saved is None:
            settings = Settings(9, 12, 26 if fair else 18, rng.randrange(10**9), fair=fair)
            plan, end = _whole_game(settings)
        earlier = _moves(saved)
        options = seed_command(settings).split()[1:] if saved is None else []
        mines_left = _play_until_killed(rng, options, plan[len(earlier) :][:BURST])

        before, records = records, all_records(saves)
        saved = next((each for each in records.values() if each.settings == settings), None)
        others = [
            {key: each for key, each in kept.items() if each.settings != settings}
            for kept in (before, records)
        ]
        assert others[0] == others[1], "another game has changed"
        moves = _moves(saved)
        assert len(moves) >= len(earlier) and moves == plan[: len(moves)], "the record holds other moves"
        if moves == plan:
            assert saved.play().snapshot.rows == end.rows, "the same moves gave another game"
            moments["ending" + (" after a new deal" if saved.dealt_again else "")] += 1
            saved = None
        elif mines_left is None:
            moments["starting"] += 1
        else:
            flags = sum(isinstance(move, Flag) for move in moves)
            assert flags >= settings.mines - mines_left, "a flag that was shown is not in the record"
            moments["waiting" if len(moves) == len(earlier) + BURST else "playing"] += 1
    assert_all_listed(records)
    return moments


def _whole_game(settings):
    """The solver's moves, with a flag on each mine that it proves, and the board that they end in."""
    game, moves = Game(settings), []
    while not (seen := game.snapshot).over:
        analysis = analyse(seen.position)
        unflagged = [cell for cell in analysis.mined if seen[cell] != "F"]
        moves.append(Flag(unflagged[0]) if unflagged else Reveal(best_move(analysis).cell))
        game.apply(moves[-1])
    return moves, game.snapshot


def _play_until_killed(rng, options, moves):
    """Return the last count of mines that the screen showed, or None if it was killed before its first."""
    with Terminal([sys.executable, "-m", "app", *options], size=(80, 24)) as terminal:
        if rng.random() < 0.15:
            time.sleep(rng.random() * 0.5)
            return None
        terminal.wait_for("Ready" if options else "Paused", timeout=60)
        terminal.type("" if options else "p")
        shown = rng.randrange(len(moves))
        terminal.type("".join(map(_keys, moves[:shown])))
        terminal.settle(quiet=0.1)
        terminal.type("".join(map(_keys, moves[shown:])))
        deadline = time.monotonic() + rng.random() * 0.1
        while time.monotonic() < deadline:
            terminal.read(0.001)
        terminal.signal(signal.SIGKILL)
        terminal.wait_for_exit()
        assert "annot" not in terminal.text and "Traceback" not in terminal.text, terminal.text
        return int(re.search(r"⚑ +(\d+)", terminal.text)[1])


def _keys(move):
    return (
        HOME_AND_TOP + "j" * move.cell.row + "l" * move.cell.column + ("f" if isinstance(move, Flag) else " ")
    )


def _moves(record):
    return [action for _, action in record.events if not isinstance(action, Note | Deal)] if record else []
