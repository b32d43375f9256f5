"""Where a player stands in the course, and what comes next."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from app.play import calendar
from app.play.games_in_play import GamesInPlay
from app.store.drill_log import DrillLog
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.puzzle_log import SolvedPuzzles
from app.store.puzzles import PUZZLES_TO_GO_ON, puzzles_in
from core.coach.drills.chapter_games import chapter_games
from core.coach.drills.drill import Grade
from core.coach.drills.progress import DrillProgress
from core.coach.drills.schedule import current_grade
from core.coach.puzzle import Puzzle
from core.coach.stretches.kind import StretchKind
from core.errors import SapperError
from core.settings import Settings

Stage = Literal["example", "drills", "puzzles", "game"]


class ChapterStep(NamedTuple):
    """One part of a chapter."""

    chapter: Grade
    stage: Stage


Activity = ChapterStep | StretchKind | Literal["coach", "own", "timed"]  # all that the map can open


def steps_of(chapter: Grade) -> list[ChapterStep]:
    """Return a chapter's parts, in order."""
    stages: list[Stage] = ["example", "drills", "puzzles", "game"]
    if not puzzles_in(chapter):
        stages.remove("puzzles")
    return [ChapterStep(chapter, stage) for stage in stages]


@dataclass(frozen=True)
class CourseStatus:
    """A player's progress in every part of the course, on one day."""

    today: date
    progress: DrillProgress
    has_won: bool  # any game at all
    solved_puzzles: frozenset[int]
    won_games: frozenset[Settings]  # on the boards that end the chapters
    unbeaten_stretches: Mapping[StretchKind, int]

    @property
    def own_drills_due(self) -> int:
        return sum(drill.is_own for drill in self.progress.due_on(self.today))

    @property
    def chapters_done(self) -> int:
        return sum(self.next_step_in(chapter) is None for chapter in Grade)

    @property
    def next_activity(self) -> Activity:
        """What to do now: today's practice, then the chapter in hand, and last the puzzles left over."""
        if self.progress.needs_practice(self.today):
            return "coach"
        chapters = list(Grade)
        in_hand = self.progress.last_chapter or current_grade(self.progress, has_won=self.has_won)
        start = chapters.index(in_hand or Grade.RULES)
        earlier = [chapter for chapter in chapters[:start] if chapter is not Grade.RULES]
        for chapter in chapters[start:] + earlier:
            if step := self.next_step_in(chapter):
                return step
        for chapter in chapters:
            if self.solved_in(chapter) < len(puzzles_in(chapter)):
                return ChapterStep(chapter, "puzzles")
        return "coach"

    def next_step_in(self, chapter: Grade) -> ChapterStep | None:
        """Return the first part of a chapter that is not done, or None if all are."""
        return next((step for step in steps_of(chapter) if not self.is_done(step)), None)

    def is_done(self, step: ChapterStep) -> bool:
        """Return whether a part of a chapter is done. Any win does for the game on the rules."""
        chapter, stage = step
        if stage == "example":
            return self.progress.has_begun(chapter)
        if stage == "drills":
            return self.progress.grades[chapter].passed
        if stage == "puzzles":
            return self.solved_in(chapter) >= min(PUZZLES_TO_GO_ON, len(puzzles_in(chapter)))
        if chapter is Grade.RULES:
            return self.has_won
        return not self.won_games.isdisjoint(chapter_games(chapter))

    def solved_in(self, chapter: Grade) -> int:
        """Return how many of a chapter's puzzles are solved."""
        return sum(puzzle.number in self.solved_puzzles for puzzle in puzzles_in(chapter))

    def next_puzzle(self, chapter: Grade) -> Puzzle:
        """Return a chapter's first unsolved puzzle, or its first if all are solved."""
        return min(puzzles_in(chapter), key=lambda puzzle: puzzle.number in self.solved_puzzles)

    def next_game(self, chapter: Grade) -> Settings:
        """Return the settings of a chapter's first game that is not won, or its first if all are."""
        return min(chapter_games(chapter), key=self.won_games.__contains__)


def read_course_status(in_play: GamesInPlay) -> CourseStatus:
    """Return the player's status today, from the drill log, the puzzles and the history. This can be slow."""
    log = DrillLog(in_play.folder, in_play.warn)
    log.catch_up()
    return CourseStatus(
        today=calendar.today(),
        progress=log.progress,
        has_won=has_won_a_game(in_play.history),
        solved_puzzles=frozenset(SolvedPuzzles(in_play.folder, in_play.warn).numbers),
        won_games=_won_games(in_play),
        unbeaten_stretches={kind: len(log.stretches.of_kind(kind, beaten=False)) for kind in StretchKind},
    )


def has_won_a_game(history: History) -> bool:
    return any(board.wins or board.daily_wins or board.practice_wins for board in history.boards())


def _won_games(in_play: GamesInPlay) -> frozenset[Settings]:
    """Return the settings of each practice game that was won without help, at a chapter game's size."""
    games = (chapter_games(chapter)[0] for chapter in Grade)
    sizes = {(game.rows, game.columns, game.mines) for game in games}
    won = set()
    for board in in_play.history.boards_of(GameFilter(result="won")):
        if (board.rows, board.columns, board.mines) not in sizes or ("strict", True) not in board.options:
            continue
        for game in in_play.history.find(GameFilter(board=board, result="won")).games:
            if game.origin == "practice" and game.clean_win:
                with suppress(SapperError):  # it was damaged or deleted just now, and the history will say so
                    won.add(in_play.saves.read(game.game_id).settings)
    return frozenset(won)
