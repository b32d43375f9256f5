"""Other programs' real files, against the answers that come with them."""

import json

import pytest

from app.store.sources.loading import load
from core.formats import rawvf_writer
from core.formats.tatham import game_id
from tests.support.formats import read
from tests.support.needs import read_by_toollib

_SAME_KEYS = (
    "format",
    "rows",
    "columns",
    "mines",
    "3bv",
    "openings",
    "islands",
    "layout",
    "time_ms",
    "solved_3bv",
)


def check(facts, answer):
    expected = {key: answer[key] for key in _SAME_KEYS if answer.get(key) is not None}
    assert {key: facts.get(key) for key in expected} == expected
    if "won" in answer:
        assert facts["result"] == ("won" if answer["won"] else "lost")
        for kind in ("left", "right", "chord"):
            assert facts["clicks"][kind] == answer[kind]
    if "position" in answer:
        assert facts["position"] == [row.translate(str.maketrans("H?", "#*")) for row in answer["position"]]


def answers(samples, format):
    everything = json.loads((samples / "expected.json").read_text(encoding="utf-8"))
    found = {samples / name: answer for name, answer in everything.items() if answer["format"] == format}
    assert found
    return found.items()


@pytest.mark.parametrize("format", ["mbf", "mine", "rawvf", *read_by_toollib("avf", "evf", "rmv", "mvf")])
def test_files_give_their_answers_even_without_a_name(sapper, samples, format):
    for path, answer in answers(samples, format):
        outcome = sapper("info", "-", "--json", stdin=path.read_bytes())
        if answer.get("ms_toollib_reads", True):
            check(json.loads(outcome.out), answer)
        else:
            assert (outcome.status, outcome.err.count("\n")) == (1, 1)


def test_game_ids_give_their_answers_and_are_masked_alike(sapper, samples):
    for path, answer in answers(samples, "tatham"):
        for number, game in enumerate(answer["games"], 1):
            check(json.loads(sapper("info", path, "--board", number, "--json").out), game)
            document, click = load(game["id"]), game["first_click"]
            assert document.start == (click and (click["row"], click["column"]))
            assert "u" in game["id"] or game_id(document.layout, document.start) == game["id"]


@pytest.mark.parametrize("format", ["rawvf", *read_by_toollib("avf", "rmv")])
def test_real_games_read_back_from_rawvf(samples, format):
    for path, _ in answers(samples, format):
        record = load(str(path)).record
        assert read(rawvf_writer.write(record)).record.events == record.events
