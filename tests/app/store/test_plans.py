from functools import partial

import pytest

from app.store.plans import PlanCache
from core.efficiency.fewest import fewest_clicks
from tests.support.known_clicks import known_layouts

FIRST, SECOND = known_layouts()[150:152]


@pytest.mark.parametrize("steps", [0, 10**6])
def test_a_plan_is_searched_for_once(tmp_path, monkeypatch, steps):
    monkeypatch.setattr("app.store.plans.fewest_clicks", partial(fewest_clicks, steps=steps))
    found = [PlanCache(tmp_path).find(known.layout) for known in (FIRST, SECOND)]
    monkeypatch.delattr("app.store.plans.fewest_clicks")
    assert [PlanCache(tmp_path).find(known.layout) for known in (FIRST, SECOND)] == found
    assert found[0] != found[1] and found[0].exact == bool(steps)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-9], lambda data: data[:20] + data[21:]]
)
def test_a_damaged_plan_is_found_again(tmp_path, damage):
    plan = PlanCache(tmp_path).find(FIRST.layout)
    (path,) = tmp_path.glob("*/*")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (PlanCache(tmp_path).find(FIRST.layout), path.read_bytes()) == (plan, whole)


def test_a_folder_that_cannot_be_written_costs_only_the_search(tmp_path):
    (tmp_path / "file").touch()
    assert PlanCache(tmp_path / "file").find(FIRST.layout).clicks == FIRST.fewest
