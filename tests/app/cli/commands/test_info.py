"""The community's figures in `sapper info`."""

import csv
import json

import pytest

from app.cli.commands import info
from app.store.disk import data_folder
from app.store.sources import toollib, toollib_child
from tests.support.saved_games import BEGUN, LOSS, WIN, file_of, store

MADE_FROM_THE_LAYOUT = ("zini", "human_zini", "effective_clicks", "no_flag", "stnb", "estimated_time_ms")


def facts(sapper, *arguments):
    return json.loads(sapper("info", *arguments, "--json").out)


def test_every_figure_of_a_real_career_is_right(sapper, career, monkeypatch):
    pytest.importorskip("ms_toollib")
    # These files are sound, so they need no process each to protect this one.
    monkeypatch.setattr(toollib, "_run_child", toollib_child.parse)
    with (career / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 200
    for row in rows:
        name = row.pop("file")
        found = facts(sapper, career / name)
        found |= found["clicks"] | {"effective": found["effective_clicks"]}
        assert found["date"][:10] == row.pop("date"), name
        assert found["stnb"] == pytest.approx(float(row.pop("stnb")), abs=0.00051), name
        assert found["path"] == pytest.approx(float(row.pop("path")), abs=0.051), name
        assert {key: int(found[key]) for key in row} == {key: int(row[key]) for key in row}, name


def test_a_loss_gives_the_time_that_it_was_heading_for(sapper):
    game_id = store("1A -1D 1B")
    found = facts(sapper, game_id)
    assert [found[key] for key in MADE_FROM_THE_LAYOUT] == [3, 3, 2, False, None, 6000]
    assert found["path"] is None
    lines = sapper("info", game_id).out.splitlines()
    assert "Estimated   6.000 s for the whole board" in lines
    assert {"ZiNi        3 (human ZiNi 3)", "Effective   2 clicks", "No-flag     no"} <= set(lines)
    assert "Estimated" not in sapper("info", store(WIN)).out


def test_a_game_that_can_still_be_won_keeps_its_figures_back(sapper, home, tmp_path):
    game_id = store(f"{BEGUN} -1B")
    found = facts(sapper, game_id)
    assert [found[key] for key in MADE_FROM_THE_LAYOUT] == [None] * 6
    labels = [line[:12].strip() for line in sapper("info", game_id).out.splitlines()]
    assert not {"3BV", "ZiNi", "Solved 3BV", "3BV/s", "Efficiency", "Effective", "No-flag"} & set(labels)
    copy = tmp_path / "copy.sapper"  # from outside the history it can go on only as practice
    copy.write_bytes(file_of(home, game_id).read_bytes())
    assert facts(sapper, copy)["effective_clicks"] == 3


def test_zini_on_a_huge_board_is_counted_only_when_asked_for(sapper, monkeypatch):
    monkeypatch.setattr(info, "_ZINI_AREA", 4)
    game_id = store(LOSS)
    assert facts(sapper, game_id)["zini"] is None
    assert "use --zini" in sapper("info", game_id).out
    assert facts(sapper, game_id, "--zini")["human_zini"] == 3


def test_flags_from_numbers_are_named(sapper):
    aided, plain = store(WIN), store(WIN, minute=1)
    path = file_of(data_folder(), aided)
    path.write_text(path.read_text().replace("events:\n", "events:\n0 number flags\n"))
    assert [facts(sapper, game)["flag_from_number"] for game in (aided, plain)] == [True, False]
    assert ["flags from numbers" in sapper("info", game).out for game in (aided, plain)] == [True, False]
