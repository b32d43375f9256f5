import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from app.store.history.filters import GameFilter
from app.store.history.history import History
from core.formats import sapper
from tests.support.saved_games import WIN, never, record, store


@pytest.fixture
def set_zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the zone cannot be set")
    with monkeypatch.context() as patch:
        yield lambda zone: (patch.setenv("TZ", zone), time.tzset())
    time.tzset()


# Each zone is spelt out as its rule, so that the system needs no table of zones.
SANTIAGO = "<-04>4<-03>,M9.1.6/24,M4.1.6/24"
HAVANA = "CST5CDT,M3.2.0/0,M11.1.0/1"
NUUK = "<-02>2<-01>,M3.5.0/-1,M10.5.0/0"
BERLIN = "CET-1CEST,M3.5.0,M10.5.0/3"


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        pytest.param(SANTIAGO, date(2025, 4, 5), 25, id="the last hour comes twice"),
        pytest.param(SANTIAGO, date(2025, 9, 7), 23, id="the first hour is skipped"),
        pytest.param(HAVANA, date(2025, 11, 2), 25, id="the first hour comes twice"),
        pytest.param(NUUK, date(2025, 3, 29), 23, id="the last hour is skipped"),
        pytest.param(BERLIN, date(2025, 10, 26), 25, id="an hour of the night comes twice"),
    ],
)
def test_each_game_is_on_the_day_that_it_shows_when_the_clocks_change(home, set_zone, zone, day, hours):
    set_zone(zone)
    (home / "games").mkdir(parents=True)
    first = datetime(day.year, day.month, day.day, tzinfo=UTC) - timedelta(hours=6)
    games = {str(hour): replace(record(WIN), date=first + timedelta(hours=hour)) for hour in range(40)}
    for name, game in games.items():
        (home / "games" / f"{name}.sapper").write_text(sapper.write(game))
    history = History(home, never)
    assert len(history.find(GameFilter(since=day, until=day)).games) == hours
    for each in (day - timedelta(days=1), day, day + timedelta(days=1)):
        found = {game.game_id for game in history.find(GameFilter(since=each, until=each)).games}
        assert found == {name for name, game in games.items() if game.when.date() == each}


def test_the_first_and_last_days_of_the_calendar_let_every_game_through(home):
    store(WIN)
    for until in (date.max, date.max - timedelta(days=1)):
        assert len(History(home, never).find(GameFilter(since=date.min, until=until)).games) == 1
