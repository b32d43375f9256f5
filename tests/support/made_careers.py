"""Made careers: the figures of each win, with a known change in them or none."""

from datetime import date, datetime, timedelta
from math import exp, sqrt
from random import Random

from core.coach.report.plan import ReportPlan
from core.coach.report.played import PlayedGame
from core.coach.report.report import build_report

LENGTHS = (150, 300, 600, 1200)


def played_game(when, time_ms=30_000, three_bv=100, **fields):
    """A win on Expert with a click for each 3BV, unless `fields` say otherwise."""
    game = PlayedGame(
        *(f"{when}", "16 30 99", when, False, False, True, False, True, round(time_ms)),
        *(three_bv, three_bv, three_bv, three_bv, 0, 0, True, None),
    )
    return game._replace(**fields)


def report_on(reviewed_games, today=date(2030, 1, 1)):
    """The report on `ReviewedGame`s, which is given the figures of only those that it asks for."""
    games = []
    figures = {}
    for number, (board, when, practice, imported, review) in enumerate(reviewed_games):
        won = review.ending == "won"
        ranked = won and review.time_ms > 0 and not (review.helped or practice)
        shared = {name: getattr(review, name) for name in PlayedGame._fields if name in review._fields}
        if review.ending != "hunt":
            games.append(
                PlayedGame(str(number), board, when, practice, imported, won, ranked=ranked, **shared)
            )
            figures[str(number)] = review
    plan = ReportPlan(games, {}, imports_for=lambda board: board)
    return build_report(plan, {game_id: figures[game_id] for game_id in plan.ids_to_review()}, today)


def made_career(seed, wins, level=lambda share: 1, no_flag=lambda share: True):
    """Wins whose true time is `level` times the usual, where `share` runs from 0 to 1 over the career.

    Each seed is another player. Times are skewed, with now and then a very slow game. Form varies
    from day to day and carries over to the next, and one game in fifty is in the other style.
    """
    random = Random(seed)
    luck = random.uniform(0.06, 0.11)
    form_spread = random.uniform(0.01, 0.035)
    carry_over = random.uniform(0, 0.4)
    power = random.uniform(0.4, 0.9)
    board_spread = random.uniform(0.1, 0.25)
    wins_a_day = random.choice((2, 4, 8))
    day = datetime(2020, 1, 1, 18)
    form = random.gauss(0, form_spread)
    games = []
    while len(games) < wins:
        day += timedelta(days=1 + int(random.expovariate(0.6)))
        form = carry_over * form + random.gauss(0, form_spread * sqrt(1 - carry_over**2))
        for number in range(1 + int(random.expovariate(1 / wins_a_day))):
            share = len(games) / wins
            three_bv = round(170 * exp(random.gauss(0, board_spread)))
            noise = luck * (0.8 * random.gauss(0, 1) + 0.6 * (random.expovariate(1) - 1))
            if random.random() < 0.01:
                noise += random.uniform(0.2, 0.8)
            time_ms = 80_000 * level(share) * (three_bv / 170) ** power * exp(form + noise)
            style = no_flag(share) != (random.random() < 0.02)
            games.append(played_game(day + timedelta(minutes=2 * number), time_ms, three_bv, no_flag=style))
    return games[:wins]
