from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from random import Random

import pytest

from app.wording.report import report_paragraphs
from core.budget import Budget
from core.coach.judgement import Verdict
from core.coach.report.figures import ReviewedGame
from core.coach.report.study import review_figures
from core.coach.review import review
from core.records.record import Note
from core.records.track import PointerTrack
from core.settings import Settings
from tests.support.coached_games import flailing, scripted
from tests.support.made_careers import report_on
from tests.support.pointing import pointed

ONE_TWO_ONE = "*.*/.../..."
NO_OPENING = "*......./......../......../........"


@pytest.mark.parametrize(
    ("record", "ending", "missed"),
    [
        (scripted(ONE_TWO_ONE, "3A", "1B"), "won", None),
        (scripted(ONE_TWO_ONE, "3A", "1A"), "safe move", "1-2-1"),
        (scripted(ONE_TWO_ONE, "3A", "-1B", "+2A"), "wrong flag", "1-2-1"),
        (scripted("*./../..", "3A", "1A"), "bad luck", None),
        (scripted("*.......*.", "1B", "1A"), "poor guess", None),
        (scripted("*....", "1A"), "hunt", None),
        (scripted(NO_OPENING, "1B", "1A"), "hunt", None),
    ],
)
def test_a_game_is_known_by_how_it_ended(record, ending, missed):
    assert review_figures(record, Budget())[:2] == (ending, missed)


def test_a_coin_toss_that_nothing_could_settle_is_no_needless_risk():
    walled_in = review_figures(scripted("*./../../../*./..", "3A", "1A", start="6B"), Budget())
    assert (walled_in.ending, walled_in.needless_risks) == ("bad luck", 0)
    avoidable = review_figures(scripted("..*.*....", "1A", "1F", "1G", "1D"), Budget())
    assert (avoidable.needless_risks, avoidable.needless_survival) == (1, 0.5)


def test_the_hunt_for_a_first_opening_is_no_needless_risk():
    assert review_figures(scripted(NO_OPENING, "1B", "2A", "4H"), Budget()).needless_risks == 0


def test_a_needless_guess_is_charged_only_if_safe_moves_would_have_settled_it():
    # Rows 1 and 2 are safe by the mine count, but no number there tells 3A from 3B.
    never_settled = scripted("../../*./../..", "5A", "3B", "1A")
    assert review(never_settled).moves[1].verdict is Verdict.NEEDLESS_GUESS
    figures = review_figures(never_settled, Budget())
    assert (figures.ending, figures.needless_risks, figures.needless_survival) == ("won", 0, 1)


def test_a_loss_that_the_safe_moves_would_not_have_prevented_is_no_missed_safe_move():
    lost = scripted("../../*./../..", "5A", "3A")
    assert review(lost).moves[1].verdict is Verdict.NEEDLESS_GUESS
    assert review_figures(lost, Budget())[:2] == ("bad luck", None)
    punished = replace(lost, settings=replace(lost.settings, strict=True))
    assert review_figures(punished, Budget()).ending == "safe move"


def test_an_early_guess_that_would_still_be_poor_after_the_safe_moves_is_a_poor_guess():
    lost = scripted("..../..**/..../.*../..../..*.", "1A", "2C")
    assert review(lost).moves[-1].verdict is Verdict.NEEDLESS_GUESS
    assert review_figures(lost, Budget()).ending == "poor guess"


def test_only_the_game_up_to_its_first_ending_counts():
    figures = review_figures(scripted(ONE_TWO_ONE, "3A", 900, "1A", "undo", Note.HINT, 5000, "1B"), Budget())
    assert (figures.ending, figures.helped, figures.time_ms, sum(figures.ms)) == (
        "safe move",
        False,
        1000,
        1000,
    )


def test_a_poor_guess_is_counted():
    assert review_figures(scripted("*.......*.", "1B", "1A"), Budget()).poor_guesses == 1


def test_an_unfinished_game_has_no_figures():
    assert review_figures(scripted(ONE_TWO_ONE, "3A"), Budget()) is None


def test_flags_and_chords_that_could_have_been_better_are_counted():
    idle = review_figures(scripted(ONE_TWO_ONE, "3A", "-1A", "-1C", "1B"), Budget())
    assert (idle.missed_chords, idle.idle_flags) == (0, 2)
    singly = review_figures(
        scripted("*.*/.../*.*", "2B", "-1A", "-1C", "-3A", "-3C", "1B", "2A", "2C", "3B"), Budget()
    )
    assert singly.missed_chords + singly.idle_flags == 4


def test_any_games_make_a_report():
    random = Random(1)
    boards = [
        Settings(4, 4, 3),
        Settings(1, 2, 1),
        Settings(6, 6, 7, fair=True),
        Settings(6, 6, 7, strict=True),
    ]
    for board in boards:
        studied = (review_figures(flailing(replace(board, seed=seed), 40), Budget()) for seed in range(30))
        days = (datetime(2020, 1, 1) + timedelta(days=9 * day) for day in count())
        games = [
            ReviewedGame(f"{board.rows} {board.columns} {board.mines}", next(days), False, False, each)
            for each in studied
            if each
        ]
        for size in 5, 11, len(games):
            made = report_on(sorted(random.sample(games, size), key=lambda game: game.when))
            assert f"covers {size} finished games" in next(report_paragraphs(made)).text
            assert all(finding.games >= 5 and 0 <= finding.cost <= 1 for finding in made.findings)
            assert len(list(report_paragraphs(made))) > 3


def test_the_path_is_the_one_that_every_program_shares_and_a_touch_screen_has_none():
    game = pointed("1A!", "1H", "1F!", "8F!", "8G!")
    figures = review_figures(game, Budget())
    assert (figures.path, figures.direct_path) == (17, 13)
    assert figures.poor_aim_ms > 0
    taps = tuple((at_ms, 16 * move.cell.column, 16 * move.cell.row) for at_ms, move in game.events)
    assert review_figures(replace(game, track=PointerTrack(taps)), Budget()).path is None
