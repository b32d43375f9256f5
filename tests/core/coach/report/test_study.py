import pytest

from core.coach.report.study import study
from core.records.record import Note
from core.solver.budget import Budget
from tests.support.coached_games import scripted

ONE_TWO_ONE = "*.*/.../..."


@pytest.mark.parametrize(
    ("record", "ending", "missed"),
    [
        (scripted(ONE_TWO_ONE, "3A", "1B"), "won", None),
        (scripted(ONE_TWO_ONE, "3A", "1A"), "safe move", "1-2-1"),
        (scripted(ONE_TWO_ONE, "3A", "-1B", "+2A"), "wrong flag", "1-2-1"),
        (scripted("*./../..", "3A", "1A"), "bad luck", None),
        (scripted("*.......*.", "1B", "1A"), "poor guess", None),
        (scripted("*....", "1A"), "bad luck", None),
    ],
)
def test_a_game_is_known_by_how_it_ended(record, ending, missed):
    assert study(record, Budget())[:2] == (ending, missed)


def test_a_coin_toss_that_nothing_could_settle_is_no_needless_risk():
    walled_in = study(scripted("*./../../../*./..", "3A", "1A", start="6B"), Budget())
    assert (walled_in.ending, walled_in.needless_risks) == ("bad luck", 0)
    avoidable = study(scripted("*....", "1B", "1C"), Budget())
    assert (avoidable.needless_risks, avoidable.needless_survival) == (1, 0.5)


def test_only_the_game_up_to_its_first_ending_counts():
    figures = study(scripted(ONE_TWO_ONE, "3A", 900, "1A", "undo", Note.HINT, 5000, "1B"), Budget())
    assert (figures.ending, figures.helped, figures.time_ms, sum(figures.ms)) == (
        "safe move",
        False,
        1000,
        1000,
    )


def test_an_unfinished_game_has_no_figures():
    assert study(scripted(ONE_TWO_ONE, "3A"), Budget()) is None
