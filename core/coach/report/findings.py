"""What costs a player most, judged from their latest games.

Each finding has a `cost`, from 0 to 1: the share of the games that it throws away, or of the time that it
takes beyond a plain move. Either way, a win takes about that much longer to come by. Each also has the number
of `games` that it rests on.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.coach.report.figures import ENOUGH_GAMES, Ending, ReviewedGames
from core.coach.timing.causes import Activity, Cause
from core.solver.proofs.proof import Pattern

LATEST_LOSSES = 20
LATEST_GAMES = 50
_MAX_FINDINGS = 5
_MIN_COST = 0.01
_MIN_LOST_MS = 100  # in each game, for a finding about time to be worth saying
_SLOWER_FACTOR = 1.25  # a move that takes this many times as long as another counts as slower
_SLOW_GUESS_MS = 700  # beyond a plain move; a guess deserves this much thought
_NO_FLAG_SHARE = 0.8  # of the games, for a player to count as one who plays without flags

Habit = Literal["missed chords", "idle flags"]


class Losses(NamedTuple):
    """Of the latest losses, `times` had this `ending`."""

    cost: float
    games: int
    ending: Ending
    times: int
    missed: tuple[Pattern, int] | None = None  # the commonest pattern that proved a safe cell, and how often
    by_chord: int = 0


class NeedlessRisks(NamedTuple):
    """Wins in which the player guessed at cells that safe moves would have settled.

    The cost is the mean chance that one of a game's such guesses hits a mine.
    """

    cost: float
    games: int
    per_game: float


class SlowMoves(NamedTuple):
    """One kind of move is slower than a move from one number. The times are for a move, click and all."""

    cost: float
    games: int
    cause: Cause
    per_game: float
    ms: float
    plain_ms: float
    one_one_ms: float | None  # where it is well slower than a 1-1 too

    @property
    def lost_ms(self) -> float:
        return self.per_game * (self.ms - self.plain_ms)


class UnevenReading(NamedTuple):
    """Moves from one number are read more slowly than in the quicker half of the player's own games."""

    cost: float
    games: int
    per_game: float
    ms: float
    quick_ms: float

    @property
    def lost_ms(self) -> float:
        return self.per_game * (self.ms - self.quick_ms)


class IneffectiveClicks(NamedTuple):
    """Clicks that opened nothing and flagged no new mine."""

    cost: float
    games: int
    per_game: float
    lost_ms: float


class SpareClicks(NamedTuple):
    """Clicks that did something, but that could have been saved with no more than was in view."""

    cost: float
    games: int
    habit: Habit
    per_game: float
    lost_ms: float  # only the hand's time, since the cells would still have to be read
    no_flag: bool = False  # the player plays without flags


class PoorAim(NamedTuple):
    """The pointer's path beside the direct one, in cells a game, and the time that its detours cost."""

    cost: float
    games: int
    path: float
    direct: float
    lost_ms: float  # only to overshoots and swerves in the last dash to an effective click


ReportFinding = Losses | NeedlessRisks | SlowMoves | UnevenReading | IneffectiveClicks | SpareClicks | PoorAim


class Findings(NamedTuple):
    """The few findings that cost most, and those that are told apart. Each list has the costliest first."""

    ranked: list[ReportFinding]
    unranked: list[ReportFinding]


def findings(losses: ReviewedGames, played_since: int, on_board: ReviewedGames) -> Findings:
    """Return the findings that are worth telling.

    `losses` are the latest on any board, and `played_since` counts all the games from the first of them on.
    Time is judged on one board.
    """
    found: list[ReportFinding] = [*_losses(losses, played_since)]
    if not any(isinstance(each, Losses) and each.ending == "safe move" for each in found):
        found += _needless_risks(on_board.wins.latest(LATEST_GAMES))
    timed = timed_games(on_board)
    if len(timed) >= ENOUGH_GAMES:
        for find in _slow_moves, _uneven_reading, _ineffective_clicks, _spare_clicks, _poor_aim:
            found += (each for each in find(timed) if each.cost * timed.time_ms >= _MIN_LOST_MS)
    if any(isinstance(each, Losses) and each.ending == "poor guess" for each in found):
        found = [each for each in found if not _is_slow_guessing(each)]  # haste would lose more games
    worth_saying = [each for each in found if each.cost >= _MIN_COST or isinstance(each, Losses)]
    worth_saying.sort(key=lambda each: -each.cost)
    ranked = [each for each in worth_saying if not _is_choice_of_style(each)][:_MAX_FINDINGS]
    # Poor aim is priced cautiously, and no other finding is about moving the pointer, so it is always told.
    always_told = [each for each in worth_saying if _is_choice_of_style(each) or isinstance(each, PoorAim)]
    return Findings(ranked, [each for each in always_told if each not in ranked])


def _is_slow_guessing(finding: ReportFinding) -> bool:
    return isinstance(finding, SlowMoves) and finding.cause is Activity.GUESSING


def _is_choice_of_style(finding: ReportFinding) -> bool:
    return isinstance(finding, SpareClicks) and finding.no_flag


def timed_games(games: ReviewedGames) -> ReviewedGames:
    """Return the latest wins, or with too few of those, the latest games however they ended."""
    wins = games.timed.wins
    return (wins if len(wins) >= ENOUGH_GAMES else games.timed).latest(LATEST_GAMES)


def _losses(losses: ReviewedGames, played_since: int) -> Iterator[Losses]:
    """Yield a finding for each kind of mistake in the latest losses, and one if half were bad luck."""
    if len(losses) < ENOUGH_GAMES:
        return
    endings = Counter(game.ending for game in losses.figures)
    if times := endings["safe move"] + endings["wrong flag"]:
        patterns = Counter(Pattern(game.missed) for game in losses.figures if game.missed)
        missed = min(patterns.items(), key=lambda item: (-item[1], item[0].difficulty), default=None)
        yield Losses(times / played_since, len(losses), "safe move", times, missed, endings["wrong flag"])
    if times := endings["poor guess"]:
        # The better guess might have lost too, so such a loss is only half thrown away.
        yield Losses(times / 2 / played_since, len(losses), "poor guess", times)
    if 2 * endings["bad luck"] >= len(losses):
        yield Losses(0.0, len(losses), "bad luck", endings["bad luck"])


def _needless_risks(wins: ReviewedGames) -> Iterator[NeedlessRisks]:
    """Yield the finding on needless guesses in these wins, if there are enough wins."""
    if len(wins) >= ENOUGH_GAMES:
        cost = 1 - wins.mean(game.needless_survival for game in wins.figures)
        yield NeedlessRisks(cost, len(wins), wins.mean(game.needless_risks for game in wins.figures))


def _slow_moves(games: ReviewedGames) -> Iterator[SlowMoves]:
    """Yield a finding for each kind of move that is clearly slower than a move from one number."""
    common_causes = [cause for cause in games.moves if len(games.with_cause(cause)) >= ENOUGH_GAMES]
    if Pattern.ONE_NUMBER not in common_causes:
        return
    click_ms = (games.ms[Activity.TRAVELLING] + games.ms[Activity.FLAGGING]) / sum(games.moves.values())
    ms = {cause: click_ms + games.ms[cause] / games.moves[cause] for cause in common_causes}
    plain_ms = ms[Pattern.ONE_NUMBER]
    one_one_ms = ms.get(Pattern.ONE_ONE)
    for cause in common_causes:
        if cause is Activity.GUESSING and ms[cause] - plain_ms < _SLOW_GUESS_MS:
            continue
        if ms[cause] > _SLOWER_FACTOR * plain_ms:
            is_harder = isinstance(cause, Pattern) and one_one_ms and ms[cause] > _SLOWER_FACTOR * one_one_ms
            compared_ms = one_one_ms if is_harder else None
            per_game = games.moves[cause]
            cost = per_game * (ms[cause] - plain_ms) / games.time_ms
            yield SlowMoves(
                cost, len(games.with_cause(cause)), cause, per_game, ms[cause], plain_ms, compared_ms
            )


def _uneven_reading(games: ReviewedGames) -> Iterator[UnevenReading]:
    """Yield a finding if one-number moves are clearly quicker in the quicker half of the games."""

    def reading_ms(some: ReviewedGames) -> float:
        return some.ms[Pattern.ONE_NUMBER] / some.moves[Pattern.ONE_NUMBER]

    by_speed = sorted(
        games.with_cause(Pattern.ONE_NUMBER), key=lambda game: reading_ms(ReviewedGames([game]))
    )
    quick = ReviewedGames(by_speed[: len(by_speed) // 2])
    if len(quick) >= ENOUGH_GAMES and reading_ms(games) > _SLOWER_FACTOR * reading_ms(quick):
        moves = games.moves[Pattern.ONE_NUMBER]
        cost = moves * (reading_ms(games) - reading_ms(quick)) / games.time_ms
        yield UnevenReading(cost, len(by_speed), moves, reading_ms(games), reading_ms(quick))


def _ineffective_clicks(games: ReviewedGames) -> Iterator[IneffectiveClicks]:
    """Yield the finding on clicks that achieved nothing, if there were any."""
    lost_ms = games.ms[Activity.INEFFECTIVE]
    # A reveal that hits a mine is not effective, but is no habit to mend. A chord that hits one is effective.
    fatal_reveals = games.mean(game.ending not in ("won", "wrong flag") for game in games.figures)
    per_game = games.ineffective_clicks - fatal_reveals
    if per_game > 0:
        yield IneffectiveClicks(lost_ms / games.time_ms, len(games), per_game, lost_ms)


def _spare_clicks(games: ReviewedGames) -> Iterator[SpareClicks]:
    """Yield a finding for missed chords and one for unused flags, unless the games include a loss.

    A player who is still learning to survive does well to flag every mine.
    """
    if games.losses:
        return
    habits: dict[Habit, float] = {
        "missed chords": games.mean(game.missed_chords for game in games.figures),
        "idle flags": games.mean(game.idle_flags for game in games.figures),
    }
    no_flag = games.mean(game.no_flag for game in games.figures) >= _NO_FLAG_SHARE
    if no_flag:
        del habits["idle flags"]
    for habit, per_game in habits.items():
        lost_ms = per_game * games.hand_ms / games.clicks
        yield SpareClicks(lost_ms / games.time_ms, len(games), habit, per_game, lost_ms, no_flag)


def _poor_aim(games: ReviewedGames) -> Iterator[PoorAim]:
    """Yield the finding on the pointer, if enough of the games have a path."""
    tracked = ReviewedGames(game for game in games.played if game.figures.path)
    if len(tracked) >= ENOUGH_GAMES:
        path = tracked.mean(game.path or 0 for game in tracked.figures)
        direct = tracked.mean(game.direct_path for game in tracked.figures)
        lost_ms = tracked.mean(game.poor_aim_ms for game in tracked.figures)
        yield PoorAim(lost_ms / tracked.time_ms, len(tracked), path, direct, lost_ms)
