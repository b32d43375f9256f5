"""Two machines play, import and undo, and their games are copied to and fro at any moment."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from app.play.games_in_play import GamesInPlay
from app.store.games.journal import KEPT_BOTH
from app.store.imports.batches import Batches
from core.formats import sapper as sapper_format
from core.layout import Layout
from core.moves import Flag, Reveal
from tests.support.saved_games import WIN, file_of, record
from tests.support.syncing import WAYS, kill, moves_of

LAYOUT = Layout([".*.*.*.*.*.*."])


@cache
def game_in(data):
    """Return a record's date, which no two games here share, and then its moves."""
    return (sapper_format.read(data.decode()).date, *moves_of(data))


class Machine:
    def __init__(self, folder, rng, minutes, run):
        self.folder = folder
        self.rng = rng
        self.minutes = minutes
        self.run = run
        self.played = set()  # each game as it stood after every move made here
        self.arrived = {}  # the game that was last copied or imported to each path
        self.warnings = Counter()
        self.start()

    def start(self):
        seconds = count(step=self.rng.uniform(0.1, 1))
        self.in_play = GamesInPlay(self.folder, lambda: next(seconds))
        self.in_play.send_warnings_to(lambda warning: self.warnings.update([warning]))
        if not self.in_play.resume():
            self.new_game()

    def new_game(self):
        self.in_play.begin(record(layout=LAYOUT, minute=next(self.minutes)))

    def move(self):
        if self.in_play.current.snapshot.over:
            self.new_game()
        session = self.in_play.current
        session.resume()
        cell = self.rng.choice([*session.snapshot.cells_showing("#"), *session.snapshot.cells_showing("F")])
        is_flag = session.snapshot[cell] == "F" or (LAYOUT.is_mine(cell) and self.rng.random() < 0.95)
        session.play(Flag(cell) if is_flag else Reveal(cell))
        self.played.add(game_in(sapper_format.write(session.record).encode()))

    def continue_the_newest(self):
        """Both machines tend to choose the same game, which is what brings conflicts."""
        games = [game for game in self.in_play.history.find().games if game.result == "unfinished"]
        if games:
            self.in_play.reopen(games[0].game_id)

    def quit(self):
        self.in_play.leave()
        assert self.missing() == set()
        self.start()

    def crash(self):
        self.move()
        kill(self.in_play.current.journal)
        assert self.missing() == set()
        self.start()

    def import_games(self):
        source = self.folder.parent / f"replays-{next(self.minutes)}"
        source.mkdir()
        for name in ("a", "b"):
            minute = next(self.minutes)
            game = replace(record(WIN, minute=minute, pace=1000 * minute), origin="imported")
            (source / f"{name}.sapper").write_text(sapper_format.write(game))
        before = set(self.records())
        assert self.run(self.folder, "import", source, "--as-me").status == 0
        added = set(self.records()) - before
        assert len(added) == 2
        self.arrived |= {path: game_in(path.read_bytes()) for path in added}

    def undo_an_import(self):
        if batches := Batches(self.folder).listed():
            batch = self.rng.choice(batches)
            [source] = batch.sources
            its_games = {game_in(path.read_bytes()) for path in (self.folder.parent / source).iterdir()}
            assert self.run(self.folder, "import", "--undo", batch.number).status == 0
            assert not its_games & self.games()
            self.arrived = {path: game for path, game in self.arrived.items() if game not in its_games}

    def copy_from(self, other):
        """The record in play is overwritten blindly. No program could defend a closed one from that."""
        in_play = file_of(self.folder, self.in_play.current.journal.game_id)
        put = self.rng.choice(WAYS)
        for source in sorted((other.folder / "games").rglob("*.*")):
            data = source.read_bytes()
            path = self.folder / source.relative_to(other.folder)
            if path.exists() and path != in_play and not data.startswith(path.read_bytes()):
                if "копия" in path.name or path.read_bytes().startswith(data):
                    continue
                path = path.with_stem(f"{path.stem} (Конфликтующая копия с компьютера Александр)")
                if path.exists():
                    continue
            path.parent.mkdir(parents=True, exist_ok=True)
            put(path, data)
            if path.suffix == ".sapper":
                self.arrived[path] = game_in(data)

    def lend_game_to(self, other):
        """The player leaves this game open, plays on at the other machine, and the copy comes back."""
        self.move()
        other.copy_from(self)
        other.quit()
        other.in_play.reopen(self.in_play.current.journal.game_id)
        other.move()
        self.copy_from(other)
        self.rng.choice([self.quit, self.move, self.new_game])()

    def records(self):
        return sorted((self.folder / "games").rglob("*.sapper"))

    def games(self):
        return {game_in(path.read_bytes()) for path in self.records()}

    def missing(self):
        kept = {game[:length] for game in self.games() for length in range(1, len(game) + 1)}
        return (self.played | set(self.arrived.values())) - kept


STEPS = {
    Machine.move: 40,
    Machine.copy_from: 20,
    Machine.continue_the_newest: 10,
    Machine.lend_game_to: 5,
    Machine.quit: 6,
    Machine.crash: 4,
    Machine.new_game: 2,
    Machine.import_games: 3,
    Machine.undo_an_import: 3,
}


@pytest.mark.parametrize("seed", range(3))
def test_no_move_that_was_saved_is_missing_at_the_end(sapper, tmp_path, monkeypatch, seed):
    def run(folder, *arguments):
        monkeypatch.setenv("SAPPER_HOME", str(folder))
        return sapper(*arguments)

    rng = random.Random(seed)
    minutes = count()
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)  # ids decide the order of games
    monkeypatch.setattr("os.fsync", lambda _: None)
    machines = [Machine(tmp_path / name, rng, minutes, run) for name in ("desk", "laptop")]
    for step in rng.sample(list(STEPS), counts=STEPS.values(), k=sum(STEPS.values())):
        here, there = rng.sample(machines, 2)
        if step in (Machine.copy_from, Machine.lend_game_to):
            step(here, there)
        else:
            step(here)
    for machine in machines:
        machine.in_play.leave()
        assert machine.missing() == set()
    assert set(machines[0].warnings + machines[1].warnings) == {KEPT_BOTH}
