"""The games that end the chapters. `python -m tests.support.chapter_games` found their seeds.

Each board needs its chapter's idea and nothing from a later one. On guessing, the best guess is safe.
"""

from core.coach.drills.drill import Grade
from core.grid import Cell
from core.settings import Settings

_SIDE = 9
_START = Cell(4, 4)
_MINES = {Grade.RULES: 10, Grade.ONE_NUMBER: 13}
_MINES_FOR_PATTERNS = 15
_SEEDS: dict[Grade, tuple[int, ...]] = {
    Grade.RULES: (70000, 70005, 70007, 70009),
    Grade.ONE_NUMBER: (70005, 70007, 70009, 70018),
    Grade.ONE_ONE: (70000, 70005, 70024, 70027),
    Grade.ONE_TWO: (70036, 70111, 70139, 70143),
    Grade.ONE_TWO_ONE: (70018, 70049, 70058, 70090),
    Grade.ONE_TWO_TWO_ONE: (70008, 70047, 70089, 70155),
    Grade.TWO_NUMBERS: (70022, 70134, 70145, 70246),
    Grade.CHAIN: (70056, 70192, 70244, 70293),
    Grade.MINE_COUNT: (70010, 70011, 70013, 70019),
    Grade.GUESS: (70007, 70016, 70126, 70130),
}


def game_settings(chapter: Grade, seed: int) -> Settings:
    """Return the settings of a chapter's game with this seed. After the rules, the play is strict."""
    mines = _MINES.get(chapter, _MINES_FOR_PATTERNS)
    return Settings(_SIDE, _SIDE, mines, seed, start=_START, strict=chapter is not Grade.RULES)


def chapter_games(chapter: Grade) -> list[Settings]:
    """Return the settings of each of a chapter's games."""
    return [game_settings(chapter, seed) for seed in _SEEDS[chapter]]


def chapter_of_game(settings: Settings) -> Grade | None:
    """Return the chapter that ends in a game with these settings, or None."""
    return next((chapter for chapter in Grade if settings in chapter_games(chapter)), None)


def another_chapter_game(settings: Settings) -> Settings | None:
    """Return the settings of the same chapter's next game, or None if these are not a chapter's."""
    chapter = chapter_of_game(settings)
    if chapter is None:
        return None
    games = chapter_games(chapter)
    return games[(games.index(settings) + 1) % len(games)]
