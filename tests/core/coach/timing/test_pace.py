from core.coach.timing.pace import Pace, slow_spots
from core.grid import Cell
from core.metrics import measure
from core.records.timeline import Timeline
from core.settings import Settings
from tests.support.coached_games import flailing, lucky, scripted

LONE_NUMBERS = "*.*.*.*.*.*"


def test_the_running_figures_are_those_of_the_board_at_every_step():
    records = [flailing(Settings(9, 9, 10, seed), 80) for seed in range(10)]
    for record in *records, lucky(Settings(16, 30, 99, 1, start=Cell(8, 8))):
        pace = Pace(record)
        for place, _, before, after in record.steps():
            assert pace.metrics_at(before.time_ms, events=place) == measure(record.layout, before)
            assert pace.metrics_at(after.time_ms, events=place + 1) == measure(record.layout, after)


def test_the_pace_is_3bv_a_second_round_a_moment():
    pace = Pace(scripted(LONE_NUMBERS, "1B", 100, "1D", 100, "1F", 4000, "1H", "1J"))
    assert [pace.at(ms) for ms in (0, 500, 2500, 4600)] == [4, 2, 0, 4]


def test_a_game_with_no_move_has_no_pace():
    assert Pace(scripted(LONE_NUMBERS)).at(0) == 0


def test_slow_spots_are_waits_well_above_the_usual():
    assert slow_spots(Timeline(scripted(LONE_NUMBERS, "1B", "1D", 900, "1F", "1H", 50, "1J"))) == [2]
    assert slow_spots(Timeline(scripted(LONE_NUMBERS, "1B", "1D", "1F"))) == []
