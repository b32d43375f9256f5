from tests.soak.monkey import monkey


async def test_a_short_run_of_the_monkey(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLORTERM", "truecolor")
    visited = await monkey(1000, seed="short")
    assert len(visited) > 4
