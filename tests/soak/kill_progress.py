"""`kill -9` at random moments of puzzles and of the course. Only the change in flight may be lost."""

import shutil
import sys
from collections import Counter
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from app.play.puzzles import PuzzleSession
from app.store.disk import config_folder, data_folder
from app.store.drill_log import DrillLog
from app.store.picture_choices import load_picture_choices, save_picture_choice
from app.store.puzzle_log import PUZZLES_FOLDER
from app.store.puzzles import all_puzzles
from core import Flag, Reveal, analyse
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import Attempt
from core.coach.stretches.run import StretchTry
from core.coach.stretches.stretch import Effort
from tests.soak.killing import PROMPT, kill_after_prompts
from tests.support.saved_games import never
from tests.support.stretches import chord_stretch


def soak_puzzles(kills, seed):
    """Solve puzzles in `SAPPER_HOME`, and return how many kills came at each kind of moment."""
    rng = Random(seed)
    moments = Counter()
    solved = set()
    data_folder().mkdir(parents=True, exist_ok=True)
    for _ in range(kills):
        if len(solved) == len(all_puzzles()):
            shutil.rmtree(data_folder() / PUZZLES_FOLDER)
            solved.clear()
        puzzle = all_puzzles()[len(solved)]
        lines, boards = _rest_of(puzzle)
        command = ["-m", "app", "puzzle", str(puzzle.number), "--text"]
        prompts = _run_until_killed(rng, command, lines, rng.randrange(len(lines) + 1))
        session = PuzzleSession(data_folder(), never, puzzle.number)
        if puzzle.number in session.solved.numbers - solved:
            assert prompts >= len(lines), "a puzzle is solved before its last move"
            solved.add(puzzle.number)
            moments["ending"] += 1
        else:
            # Each prompt but the first says that a move was made.
            assert session.snapshot.rows in boards[max(prompts - 1, 0) : prompts + 1], "a move is lost"
            moments["playing" if prompts else "starting"] += 1
        assert session.solved.numbers == solved
    return moments


def _rest_of(puzzle):
    """Return the lines that finish a puzzle from where it was left, and the board before each."""
    with TemporaryDirectory() as copy:
        shutil.copytree(data_folder(), copy, dirs_exist_ok=True)
        session = PuzzleSession(Path(copy), never, puzzle.number)
        lines = []
        boards = []
        while not (snapshot := session.snapshot).over:
            analysis = analyse(snapshot.position)
            mines = [cell for cell in analysis.mined if snapshot[cell] == "#"]
            lines.append(f"-{mines[0]}" if mines else str(analysis.safe[0]))
            boards.append(snapshot.rows)
            session.play(Flag(mines[0]) if mines else Reveal(analysis.safe[0]))
    return lines, boards


def soak_course(kills, seed):
    """Kill a program that saves answers, stretches and choices of pictures as fast as it can."""
    rng = Random(seed)
    moments = Counter()
    before = _saved_counts()
    for _ in range(kills):
        rounds = _run_until_killed(rng, ["-m", __name__], [], rng.randrange(1, 20))
        after = _saved_counts()
        added = [new - old for old, new in zip(before, after, strict=True)]
        assert set(added) <= {rounds, rounds + 1}, f"{added} were saved in {rounds} rounds"
        moments["between rounds" if len(set(added)) == 1 else "in a round"] += 1
        before = after
    return moments


def _saved_counts():
    log = DrillLog(data_folder(), never)
    log.read()
    tries = log.stretches.score(chord_stretch()).tries
    return log.progress.answers, tries, len(load_picture_choices(config_folder()))


def _save_for_ever():
    log = DrillLog(data_folder(), never)
    stretch = chord_stretch()
    for terminal in count(len(load_picture_choices(config_folder()))):
        log.add(Attempt(LESSONS[0], right=True, ms=1000))
        log.add(StretchTry(stretch, datetime.now(UTC), "mouse", "cleared", Effort(900, 1, 2.0)))
        save_picture_choice(config_folder(), f"terminal {terminal}", is_on=True)
        sys.stdout.buffer.write(PROMPT)
        sys.stdout.flush()


def _run_until_killed(rng, arguments, lines, wanted):
    """Kill Python soon after it has shown `wanted` prompts, and return how many it had shown by then."""
    prompts, complaints = kill_after_prompts(rng, arguments, lines, wanted, within=0.002)
    assert not complaints, complaints
    return prompts


if __name__ == "__main__":
    _save_for_ever()
