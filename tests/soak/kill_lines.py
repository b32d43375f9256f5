"""`kill -9` at random moments of line mode. Nothing may be lost but the move in flight."""

from collections import Counter
from random import Random

from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.history.history import History
from core.grid import Cell
from core.moves import Flag
from core.records.record import Note
from tests.soak.killing import kill_after_prompts
from tests.support.saved_games import never

SIDE, MOVES = 16, 120


def soak(kills, seed):
    """Play in `SAPPER_HOME`, and return how many kills came at each kind of moment."""
    rng, moments, saves = Random(seed), Counter(), Saves(data_folder(), never)
    records, current = {}, None
    for _ in range(kills):
        sent = _choose_moves(rng, records.get(current))
        prompts = _play_until_killed(rng, sent, resume=current is not None)
        before, records = records, all_records(saves)
        changed = [game_id for game_id in records if records[game_id] != before.get(game_id)]
        assert changed in ([], [current]) if current else len(changed) <= 1, f"{changed} and not {current}"
        current = changed[0] if changed else current
        earlier, saved = _moves(before.get(current)), _moves(records.get(current))
        made = len(saved) - len(earlier)
        assert saved == earlier + sent[:made], "the record holds other moves than those sent"
        assert made in (prompts - 1, prompts), f"{made} moves were saved after {prompts} prompts"
        over = current is not None and records[current].play().snapshot.over
        if not prompts:
            moments["starting"] += 1
        elif over:
            moments["ending"] += 1
        else:
            moments["waiting" if made == MOVES else "playing"] += 1
        current = None if over else current
    assert_all_listed(records)
    return moments


def _choose_moves(rng, record):
    """Each is a cell's name, after a `-` for a flag. None reveals a mine."""
    cells = [Cell(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(MOVES)]
    if record is None or record.layout is None:
        flags = [f"-{cell}" for cell in cells if cell.row]
        return [*flags[:3], "1H", *(flags * MOVES)][:MOVES]
    seen = record.play().snapshot
    return [f"-{cell}" if record.layout.is_mine(cell) or seen[cell] == "F" else str(cell) for cell in cells]


def _play_until_killed(rng, moves, resume):
    """Return how many prompts were shown. Each but the first says that a move was made."""
    options = ["--resume"] if resume else ["--level", "intermediate"]
    arguments = ["-m", "app", "--text", *options]
    wanted = rng.choice([0, 1, *[rng.randrange(2, MOVES // 2)] * 4])
    prompts, complaints = kill_after_prompts(rng, arguments, moves, wanted, within=0.0005)
    assert "cannot" not in complaints and "Traceback" not in complaints, complaints
    return prompts


def all_records(saves):
    """Empty files are left out: a kill can come between making a file and its first write."""
    ids = (saves.id_of(path) for path in data_folder().rglob("*.sapper") if path.stat().st_size)
    return {game_id: saves.read(game_id) for game_id in ids}


def assert_all_listed(records):
    """The history lists each game that has begun, once."""
    begun = [game_id for game_id, record in records.items() if record.layout]
    listed = History(data_folder(), never).find(limit=len(records) + 1).games
    assert sorted(game.game_id for game in listed) == sorted(begun)


def _moves(record):
    actions = [action for _, action in record.events if not isinstance(action, Note)] if record else []
    return [f"-{action.cell}" if isinstance(action, Flag) else str(action.cell) for action in actions]
