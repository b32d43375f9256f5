"""Finds the seeds of the games that end the chapters. Run it to print them."""

from functools import cache

from core.budget import Budget
from core.coach.drills.chapter_games import game_settings
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.question import GuessQuestion
from core.game import Game
from core.moves import Reveal
from core.solver.guess import safest_guess
from core.solver.probability import analyse
from core.solver.proofs.prover import Prover

ORDER = list(Grade)
GAMES_IN_A_CHAPTER = 4
FEWEST_DEDUCTIONS = 8
FIRST_SEED = 70_000


def ideas_needed(settings):
    """Return the grade of each move of a player who always makes the easiest, or None for a poor board.

    A poor board takes trying every case, or a guess where the best is unclear or is a mine.
    """
    game = Game(settings)
    ideas = []
    while not game.snapshot.over:
        position = game.snapshot.position
        if proof := Prover(position).simplest():
            if proof.steps[0].rule in ("cases", "all cases") or len(proof.numbers) > 5:
                return None
            ideas.append(Grade(proof.pattern.value))
            cells = proof.safe
        else:
            safest = safest_guess(analyse(position)).cell
            question = GuessQuestion(Drill(position, safest, Grade.GUESS, "generated"), Budget())
            if any(map(game.layout.is_mine, question.right)) or not question.is_clear:
                return None
            ideas.append(Grade.GUESS)
            cells = [question.best]
        for cell in cells:
            game.apply(Reveal(cell))
    return ideas


def chapter_called_for(settings):
    """Return the latest chapter whose idea a game needs, or None if the game is short or poor."""
    ideas = ideas_needed(settings)
    if not ideas or len(ideas) < FEWEST_DEDUCTIONS:
        return None
    hardest = max(ideas, key=ORDER.index)
    if hardest is Grade.GUESS and (ideas.count(hardest) > 1 or ideas.index(hardest) < FEWEST_DEDUCTIONS):
        return None
    return hardest


def find_seeds():
    """Return the first few seeds for each chapter. A game on the rules needs one number at a time."""
    seeds = {chapter: [] for chapter in Grade}
    seed = FIRST_SEED
    while wanting := [chapter for chapter in Grade if len(seeds[chapter]) < GAMES_IN_A_CHAPTER]:
        called_for = cache(chapter_called_for)
        for chapter in wanting:
            idea = Grade.ONE_NUMBER if chapter is Grade.RULES else chapter
            if called_for(game_settings(chapter, seed)) is idea:
                seeds[chapter].append(seed)
        seed += 1
    return seeds


if __name__ == "__main__":
    for chapter, seeds in find_seeds().items():
        print(f"    Grade.{chapter.name}: {tuple(seeds)},")
