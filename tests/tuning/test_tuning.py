from random import Random
from statistics import stdev

import pytest

from core.coach.autoplay import nth_game, play
from core.settings import Settings
from core.solver.guessing.tuning import TUNING, Tuning
from tests.tuning.__main__ import main
from tests.tuning.estimates import TooLittleEvidence, fitted_weights, mean_of, paired_gain
from tests.tuning.games import Playthrough, result_of
from tests.tuning.rivals import WEIGHTS, Contest, contests
from tests.tuning.series import on_each_seed

BOARD = Settings(9, 9, 14, 0, first_click="safe")
NO_ENDGAME = TUNING._replace(endgame_layouts=1)
QUICK = ["--level", "beginner", "--jobs", "1"]


def games(count):
    return [nth_game(BOARD, number) for number in range(count)]


def guesses(settings, tuning, forced=None):
    return [choice.cell for _, choice in Playthrough(settings, tuning, forced).guesses]


def test_todays_tuning_plays_as_autoplay_does_even_from_memory():
    for settings in games(15) * 2:
        played = play(settings)
        assert guesses(settings, TUNING) == list(played.guesses[1:])
        assert result_of(settings, TUNING).won == played.won


@pytest.mark.parametrize("name", Tuning._fields)
def test_each_number_of_a_tuning_bears_on_the_guesses(name):
    value = -5.0 if name in WEIGHTS else {"shortlist_cutoff": 1.0, "margin": 0.0}.get(name, 1)
    changed = TUNING._replace(**{name: value})
    assert any(guesses(settings, changed) != guesses(settings, TUNING) for settings in games(200))


def test_a_score_has_the_mean_of_the_wins_and_less_spread():
    tiny = Settings(4, 5, 4, 0, first_click="safe")
    results = [
        result_of(nth_game(tiny, number), TUNING._replace(endgame_layouts=30)) for number in range(600)
    ]
    wins, scores = [game.won for game in results], [game.score for game in results]
    assert not paired_gain(wins, scores).differs_from_zero
    assert stdev(scores) < 0.7 * stdev(wins)


def test_pairing_cancels_what_two_lists_share():
    before, after = [0, 10, 20, 30], [1, 12, 21, 32]
    assert paired_gain(before, after) == pytest.approx((1.5, 0.5658), abs=1e-4)
    assert mean_of(before) == pytest.approx((15, 12.6515), abs=1e-4)


def test_a_forced_guess_replaces_that_one_alone():
    settings = next(settings for settings in games(50) if len(guesses(settings, TUNING)) > 2)
    first, _, third, *_ = guesses(settings, TUNING)
    assert guesses(settings, TUNING, {1: third})[:2] == [first, third]


def test_the_chosen_cell_is_expected_to_beat_its_rival_and_mostly_does():
    found = [contest for settings in games(80) for contest in contests(settings, NO_ENDGAME)]
    assert sum(contest.expected > 0 for contest in found) > 0.9 * len(found) > 50
    assert sum(contest.gain for contest in found) > 0
    assert all(any(slopes) for slopes in zip(*(contest.slopes for contest in found), strict=True))


def made_contests(count, truth, noise):
    random = Random(1)
    changes = [getattr(truth, name) - getattr(TUNING, name) for name in WEIGHTS]
    for _ in range(count):
        expected = random.gauss(0, 0.02)
        slopes = [expected + random.gauss(0, 0.05) for _ in WEIGHTS]
        true_lead = expected + sum(slope * change for slope, change in zip(slopes, changes, strict=True))
        yield Contest(0.8 * true_lead + random.gauss(0, noise), expected, slopes)


def test_a_fit_finds_the_weights_that_made_the_contests():
    truth = TUNING._replace(lowest_risk=0.4, fifty_fifty_bonus=1.0, stuck=0.07)
    for name, weight in fitted_weights(list(made_contests(5000, truth, 0.005)), TUNING).items():
        assert weight.value == pytest.approx(getattr(truth, name), abs=0.01)
        assert 0 < weight.margin < 0.02


@pytest.mark.parametrize("count", [0, 5, 100])
def test_a_fit_refuses_what_is_only_noise(count):
    with pytest.raises(TooLittleEvidence):
        fitted_weights(list(made_contests(count, TUNING, 10)), TUNING)


def test_a_stopped_series_goes_on_where_it_was(tmp_path):
    played = []

    def square(settings, tuning):
        played.append(settings.seed)
        return settings.seed**2

    on_each_seed(square, BOARD, TUNING, range(3), folder=tmp_path)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes().rstrip()[:-1])
    for _ in range(2):
        assert on_each_seed(square, BOARD, TUNING, range(4), folder=tmp_path) == [0, 1, 4, 9]
    assert played == [0, 1, 2, 2, 3]
    on_each_seed(square, BOARD, NO_ENDGAME, range(1), folder=tmp_path)
    assert played[5:] == [0]


def test_a_damaged_file_of_results_is_named(tmp_path):
    command = ["play", "--games", "2", "--keep", str(tmp_path), *QUICK]
    main(command)
    (kept,) = tmp_path.iterdir()
    kept.write_text("not a game\n")
    with pytest.raises(SystemExit, match=f"{kept.name} is damaged"):
        main(command)


def test_two_processes_give_the_same_games_in_the_same_order():
    alone, shared = (on_each_seed(result_of, BOARD, TUNING, range(8), jobs) for jobs in (1, 2))
    assert [result[:2] for result in shared] == [result[:2] for result in alone]


def test_compare_finds_no_gain_between_equals(capsys):
    main(["compare", "today", "today", "--games", "20", *QUICK])
    assert capsys.readouterr().out.splitlines()[2:] == [
        "Second less first, in points: +0.00 ± 0.00; without luck +0.00 ± 0.00",
        "Neither is shown to be better.",
    ]


def test_compare_tells_a_bad_tuning_from_a_good_one(capsys):
    # It is so afraid of trouble after a guess that it prefers the guesses that lose.
    bad = "stuck=99,lowest_risk=99,shortlist_cutoff=0,finalists=1,endgame_layouts=1"
    main(["compare", bad, "today", "--games", "200", *QUICK])
    assert capsys.readouterr().out.endswith("The second is better.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play luck=1", "'luck' is not one of fifty_fifty_bonus, "),
        ("play stuck", "stuck must be a number, not ''"),
        ("play stuck=nan", "stuck must be a number, not 'nan'"),
        ("play finalists=0", "finalists must be a whole number from 1 up"),
        ("play margin=-1", "margin must not be negative"),
        ("play --games 1", "--games must be 2 or more"),
        ("play --seed -1", "seeds run from 0"),
        ("fit --seed 0", "the others are for reporting"),
    ],
)
def test_a_bad_command_names_its_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert cause in capsys.readouterr().err
