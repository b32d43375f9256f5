import tarfile
from datetime import datetime, timedelta
from math import exp
from random import Random

import pytest

from app.wording.changes import week_text
from app.wording.periods import brief_story, period_dates, period_texts
from core.coach.report.periods import find_periods
from core.coach.report.week import compare_week
from tests.support.career_trials import TRIALS
from tests.support.made_careers import made_career, played_game

START = datetime(2024, 1, 1, 12)


def daily(seconds, start=START, **fields):
    """Two wins a day with these times, and no luck."""
    return [
        played_game(start + timedelta(days=place // 2, minutes=place % 2), 1000 * time, **fields)
        for place, time in enumerate(seconds)
    ]


def after(wins, seconds, days=1, **fields):
    return wins + daily(seconds, wins[-1].when + timedelta(days=days), **fields)


def sliding(first, last, wins):
    return [first * (last / first) ** (place / (wins - 1)) for place in range(wins)]


def story(wins):
    return period_texts(find_periods(wins))


@pytest.mark.parametrize("trial", TRIALS)
def test_a_known_change_is_found_and_nothing_is_invented_in_19_careers_of_20(trial):
    assert sum(map(trial, range(20))) >= 19


def test_nine_wins_have_no_periods_and_ten_have_one():
    assert story(daily([60] * 9)) == []
    assert story(daily([60] * 10)) == ["A win took about 60 s, with no clear change."]


def test_easier_boards_are_no_progress():
    random = Random(1)
    sizes = [*random.choices(range(150, 200), k=100), *random.choices(range(100, 150), k=100)]
    wins = daily([5 * size**0.5 for size in sizes])
    assert len(story(wins)) == 2
    assert len(story([win._replace(three_bv=size) for win, size in zip(wins, sizes, strict=True)])) == 1


def test_one_game_that_was_left_running_is_no_setback():
    assert story(daily([60] * 30 + [900] + [60] * 9)) == ["A win took about 60 s, with no clear change."]


def test_a_gain_and_then_a_plateau():
    gain, plateau = story(daily(sliding(90, 70, 200) + [70] * 200))
    assert gain.startswith("You steadily gained 1") and plateau == "You levelled off at about 70 s."


def test_a_setback_on_taking_up_flags_is_told_until_it_is_won_back():
    periods = find_periods(after(daily([70] * 200), sliding(77, 63, 400), no_flag=False, clicks=80))
    assert period_texts(periods) == [
        "A win took about 70 s without flags, with no clear change.",
        "You took up flags, which cost you 6 s at first: from 70 s to 76 s. With that came slower clicks "
        "(1.43 to 1.07 a second) and fewer clicks (1.00 to 0.80 per 3BV). It took you 3 months to win that "
        "back. With that came faster clicks (1.06 to 1.13 a second).",
        "You gained 6 s more, from 70 s to 64 s. With that came faster clicks (1.16 to 1.25 a second).",
    ]
    assert period_dates(periods[0]) == "Jan 2024 to Apr 2024, 200 wins"
    assert brief_story(periods) == "from 70 s to 64 s a win, over 600 wins."


@pytest.mark.parametrize(("before", "since"), [(200, 24), (24, 200)])
def test_a_jump_that_rests_on_few_wins_on_either_side_is_called_rough(before, since):
    text = story(after(daily([70] * before), [77] * since, no_flag=False))[1]
    assert text.startswith("You took up flags, which cost you 7 s")
    assert text.endswith("These times are rough: one is the mean of only 24 wins.")


def test_a_slope_is_called_rough_only_if_its_ends_rest_on_few_wins():
    assert story(daily(sliding(90, 60, 30)))[0].endswith("one is the mean of only 10 wins.")
    assert "rough" not in story(daily(sliding(90, 60, 900)))[0]


def test_a_slump_that_ends_is_told_as_one():
    texts = story(daily([60] * 100 + [70] * 60 + [60] * 100))
    assert texts[1].startswith("You got 10 s slower, from 60 s to 70 s.")
    assert "That made up for the setback" in texts[2]


@pytest.mark.parametrize(
    ("days", "imported", "opening"),
    [
        (90, False, "After a gap in your games, you took up flags"),
        (1, True, "You took up flags and moved to Sapper"),
    ],
)
def test_flags_are_not_blamed_when_something_else_changed_with_them(days, imported, opening):
    text = story(after(daily([60] * 100, imported=imported), [70] * 100, days, no_flag=False))[1]
    assert text.startswith(
        f"{opening}. You got 10 s slower, from 60 s to 70 s, but the dates do not show why."
    )
    assert "cost you" not in text


def test_a_player_who_mixes_styles_never_took_up_flags():
    random = Random(1)
    wins = [win._replace(no_flag=random.random() < 0.5) for win in made_career(3, 1200)]
    assert [period.events for period in find_periods(wins)] == [()]


def test_progress_within_one_evening_is_found():
    wins = [
        played_game(START + timedelta(minutes=at), 1000 * time) for at, time in enumerate(sliding(40, 20, 60))
    ]
    assert [period.trend for period in find_periods(wins)] == ["gain"]


def test_a_beginners_first_few_days_show_their_gain():
    times = [time * (1.1 if at % 3 else 0.85) for at, time in enumerate(sliding(200, 70, 15))]
    wins = [played_game(START + timedelta(hours=4 * at), 1000 * time) for at, time in enumerate(times)]
    assert story(wins)[0].startswith("You steadily gained")


def test_a_few_days_of_ordinary_play_show_no_change():
    careers = [made_career(seed, 20) for seed in range(100)]
    assert sum([period.trend for period in find_periods(wins)] != ["level"] for wins in careers) <= 5


def test_the_long_career_gained_lost_by_taking_up_flags_won_that_back_and_gained_more(long_career):
    import ms_toollib  # importing the career would take a minute, and this takes seconds

    wins = []
    with tarfile.open(long_career / "expert.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            video = ms_toollib.AvfVideo(raw_data=archive.extractfile(member).read())
            video.parse()
            video.analyse()
            video.current_time = video.rtime + 1
            when = datetime(1970, 1, 1) + timedelta(microseconds=video.start_time)
            wins.append(played_game(when, video.rtime_ms, video.bbbv, no_flag=not video.rce, clicks=video.cl))
    no_flags, setback, later = story(sorted(wins, key=lambda win: win.when))
    assert no_flags.startswith("You steadily gained 10 s without flags")
    assert setback.startswith("You took up flags, which cost you 3 s at first")
    assert "It took you 9 months to win that back." in setback
    assert later.startswith("You gained 7 s more") and "flags" not in later
    assert "rough" not in no_flags + setback + later


def test_any_career_is_told_in_periods_that_hold_each_win_once():
    random = Random(1)
    for _ in range(150):
        wins = []
        when = START
        for _ in range(random.randint(1, 4)):
            level = random.uniform(0, 12)
            style = {"no_flag": random.random() < 0.5, "imported": random.random() < 0.5}
            gaps = random.choices((0, 0.001, 1, 50), k=2)
            for _ in range(random.choice((10, 11, 40))):
                when += timedelta(days=random.choice(gaps))
                wins.append(
                    played_game(when, 1 + exp(level + random.random()), random.randint(1, 3), **style)
                )
        periods = find_periods(wins)
        assert [win for period in periods for win in period.wins] == wins
        assert all(period_texts(periods))


def week(games):
    return week_text(compare_week("16 30 99", games, games[-1].when.date()))


def test_this_week_is_set_against_the_four_before():
    assert week(daily([90] * 100 + [70] * 56 + [60] * 14, imported=True)) == (
        "You finished 14 games in the last 7 days, and won 14. "
        "A win took 60.0 s, against 70.0 s in the 56 wins before, back to 20 Feb 2024. That is 10.0 s faster."
    )


def test_four_wins_this_week_are_compared_with_nothing():
    text = week(after(daily([70] * 50, imported=True), [30] * 4, days=30))
    assert text.endswith("and won 4. To compare times, you need 5 wins this week, and 5 before it.")


def test_the_win_rate_of_the_week_leaves_out_imported_games():
    lost = daily([5] * 20, won=False, ranked=False)
    games = after(after(lost, [70] * 20, imported=True), [70] * 10, days=8)
    assert week(games).endswith("That is no clear change. Your win rate went from 0% to 100%.")


def test_an_ordinary_week_is_called_a_change_in_one_career_of_twenty_at_most():
    careers = (made_career(seed, 150) for seed in range(100))
    weeks = [compare_week("", wins, wins[-1].when.date()).time_ms for wins in careers]
    verdicts = [time.is_clear for time in weeks if time]
    assert len(verdicts) > 50 and sum(verdicts) <= len(verdicts) / 20
