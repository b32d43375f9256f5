"""Which games a report covers, and which few of them it needs reviewed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from core.coach.report.change import games_to_compare_results, games_to_compare_speed
from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.findings import LATEST_GAMES, LATEST_LOSSES
from core.coach.report.played import PlayedGame
from core.coach.report.practice import COMPARED_WINS, PractisedDrill
from core.coach.report.sample import spread_sample

_CAREER_SAMPLE = 16  # wins, for a board's time by cause
_PERIOD_SAMPLE = 8  # wins, for the hand's share of a period's time
_LOSS_SAMPLE = 32  # for the share of a period's losses that were mistakes


class ReportPlan:
    """Finished games, oldest first, sorted onto their boards. Nothing here depends on any review.

    `practised_since` has the time of the first try at each drill. `imports_for` gives the board
    whose imported games are ranked with a board's own.
    """

    def __init__(
        self,
        games: Sequence[PlayedGame],
        practised_since: Mapping[PractisedDrill, datetime],
        imports_for: Callable[[str], str],
    ) -> None:
        self.games = games
        self.practised_since = practised_since
        self.wins_by_board = list(_by_board(game for game in games if game.won).values())
        self.latest_losses = [game for game in games if not game.won][-LATEST_LOSSES:]
        careers = [each for each in _careers(games, imports_for).items() if len(each[1]) >= ENOUGH_GAMES]
        careers.sort(key=lambda each: (-sum(game.time_ms for game in each[1]), each[0]))
        self.boards = dict(careers)  # those with enough games, the one that took most time first
        self.main_games = next(iter(self.boards.values()), [])

    @property
    def for_findings(self) -> list[PlayedGame]:
        """The latest games of the main board, which the findings on time and risk rest on."""
        wins = [game for game in self.main_games if game.won]
        timed = [game for game in wins if game.is_timed]
        if len(timed) < ENOUGH_GAMES:
            timed = [game for game in self.main_games if game.is_timed]
        return self._in_order([*wins[-LATEST_GAMES:], *timed[-LATEST_GAMES:]])

    @property
    def for_practice(self) -> list[PlayedGame]:
        """The wins on the main board before each kind of practice began, and the latest since."""
        wins = [game for game in self.main_games if game.won and game.is_timed and not game.practice]
        chosen = []
        for began in self.practised_since.values():
            chosen += [win for win in wins if win.when and win.when < began][-COMPARED_WINS:]
            chosen += [win for win in wins if win.when and win.when >= began][-COMPARED_WINS:]
        return self._in_order(chosen)

    def ids_to_review(self) -> set[str]:
        """Return the ids of all the games whose reviews the report uses."""
        games = [*self.latest_losses, *self.for_findings, *self.for_practice, *self._samples()]
        return {game.game_id for game in games}

    def _samples(self) -> Iterator[PlayedGame]:
        for wins in self.wins_by_board:
            yield from spread_sample(wins, _CAREER_SAMPLE)
        for games in self.boards.values():
            if compared := games_to_compare_speed(games):
                yield from spread_sample(compared.then, _PERIOD_SAMPLE)
                yield from spread_sample(compared.now, _PERIOD_SAMPLE)
            if compared := games_to_compare_results(games):
                yield from spread_sample([game for game in compared.then if not game.won], _LOSS_SAMPLE)
                yield from spread_sample([game for game in compared.now if not game.won], _LOSS_SAMPLE)

    def _in_order(self, chosen: Iterable[PlayedGame]) -> list[PlayedGame]:
        ids = {game.game_id for game in chosen}
        return [game for game in self.main_games if game.game_id in ids]


def _by_board(games: Iterable[PlayedGame]) -> dict[str, list[PlayedGame]]:
    boards: dict[str, list[PlayedGame]] = {}
    for game in games:
        boards.setdefault(game.board, []).append(game)
    return boards


def _careers(games: Sequence[PlayedGame], imports_for: Callable[[str], str]) -> dict[str, list[PlayedGame]]:
    """Return the games on each board, with the imported games that they continue.

    Games under each first-click rule continue the same imports, but for a second rule that was only tried.
    """
    careers = _by_board(game for game in games if not game.imported)
    imports = _by_board(game for game in games if game.imported)
    continued = set()
    for board in sorted(careers, key=lambda board: -len(careers[board])):
        source = imports_for(board)
        if source in imports and (source not in continued or len(careers[board]) >= ENOUGH_GAMES):
            careers[board] = [game for game in games if game.board == (source if game.imported else board)]
            continued.add(source)
    return careers | {board: imported for board, imported in imports.items() if board not in continued}
