import json
import shutil
from datetime import UTC, datetime

import pytest

from app.store.disk import data_folder
from app.store.drill_log import DrillLog
from app.store.report_loader import practice_dates
from app.store.stretch_lines import try_fields
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import StretchTry
from core.coach.stretches.stretch import Effort
from tests.support import DATA
from tests.support.stretches import chord_stretch

TRY = StretchTry(
    chord_stretch(), datetime(2026, 6, 15, 12, tzinfo=UTC), "mouse", "cleared", Effort(900, 2, 4.2)
)


def opened(warn=pytest.fail):
    log = DrillLog(data_folder(), warn)
    log.catch_up()
    return log


def test_a_try_is_there_the_next_time_with_its_whole_stretch():
    opened().add(TRY)
    [stretch] = opened().stretches.of_kind(StretchKind.CHORDS, beaten=False)
    assert try_fields(TRY._replace(stretch=stretch)) == try_fields(TRY)
    assert practice_dates(data_folder())[StretchKind.CHORDS].month == 6


def test_a_file_of_version_3_opens(home):
    home.mkdir()
    shutil.copy(DATA / "drills-3.jsonl", home / "drills.jsonl")
    assert opened().stretches.score(chord_stretch()) == (3, 2, True)


def test_a_line_that_was_cut_short_costs_no_other_try(home):
    opened().add(TRY)
    file = home / "drills.jsonl"
    file.write_bytes(file.read_bytes() + file.read_bytes()[:200])
    opened().add(TRY)
    assert opened(warn=print).stretches.score(chord_stretch()).beaten


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"start": "3D"', '"start": "9Z"'),
        ('"targets": "1A', '"targets": "2A'),
        ("*1113*", "*1213*"),
        ("*1113*", "*111"),
        ("chord 2B", "hop 2B"),
        ('"ms": 900', '"ms": NaN'),
        ('"date": "2026', '"date": "x'),
        ('"drill": "chords"', '"drill": []'),
    ],
)
def test_a_damaged_try_is_passed_over(home, old, new):
    home.mkdir()
    line = json.dumps(try_fields(TRY))
    assert old in line
    (home / "drills.jsonl").write_text(line.replace(old, new) + "\n")
    warnings = []
    assert opened(warnings.append).stretches.score(chord_stretch()).tries == 0
    assert "damaged" in warnings[0]
    assert set(practice_dates(home)) <= {StretchKind.CHORDS}
