import json
from dataclasses import replace

import pytest

from app.store.disk import data_folder
from app.store.game_ids import GAMES_FOLDER, file_name
from app.store.sources.names import path_of
from core.formats import sapper as record_format
from core.game import settings_for
from core.layout import Layout
from tests.app.cli.commands.test_review import left_in_play
from tests.support.coached_games import saved, scripted

RING = ".../.*./..."
CLUMSY = scripted(RING, "2A", "-2B", "+2A", "+2A", "1C", "2C", "3C")


def test_the_json_accounts_for_every_click(sapper):
    answer = json.loads(sapper("review", saved(CLUMSY), "--json").out)
    assert (answer["clicks"], answer["fewest_clicks"], answer["fewest_clicks_exact"]) == (7, 5, True)
    assert {cause: clicks for cause, clicks in answer["extra_clicks_by_cause"].items() if clicks} == {
        "changed_nothing": 1,
        "chord_at_hand": 1,
    }
    assert answer["extra_clicks"] == [
        {"at_ms": 300, "cell": "2A", "cause": "changed_nothing", "clicks": 1, "better": ["1B"]},
        {"at_ms": 400, "cell": "1C", "cause": "chord_at_hand", "clicks": 1, "better": ["1B"]},
    ]


@pytest.mark.parametrize("command", ["review", "fewest", "info"])
def test_an_id_that_looks_like_a_board_on_one_line_is_still_a_game(sapper, command):
    game_id = "2026-12-25/092853-26f324f7"
    path = data_folder() / GAMES_FOLDER / file_name(game_id)
    path.parent.mkdir(parents=True, exist_ok=True)
    path_of(saved(CLUMSY)).rename(path)
    assert sapper(command, game_id).status == 0


def test_the_text_ends_with_the_causes(sapper):
    assert sapper("review", saved(CLUMSY)).out.splitlines()[-4:] == [
        "7 clicks. The fewest possible is 5.",
        "ZiNi is 5, and human ZiNi 6.",
        "      +1  clicks that changed nothing",
        "      +1  cells revealed one by one, when a chord was ready",
    ]


def test_a_game_won_by_flags_has_null(sapper, tmp_path):
    rules = replace(settings_for(Layout(RING.split("/"))), win="flags")
    path = tmp_path / "flags.sapper"
    path.write_text(record_format.write(scripted(RING, "2A", "-2B", settings=rules)))
    answer = json.loads(sapper("review", path, "--json").out)
    assert (answer["clicks"], answer["fewest_clicks"], answer["extra_clicks_by_cause"]) == (2, None, None)
    assert "cannot be compared" in sapper("review", path).out


def test_nothing_of_the_layout_is_told_while_another_sapper_plays_the_game(sapper):
    in_play, game_id = left_in_play()
    hidden, text = json.loads(sapper("review", game_id, "--json").out), sapper("review", game_id).out
    in_play.leave()
    assert (hidden["fewest_clicks"], hidden["extra_clicks"]) == (None, None)
    assert "ZiNi" not in text and "another Sapper is playing" in text
    _, out, err = sapper("review", game_id, "--json")
    assert json.loads(out)["fewest_clicks"] and "counts as help" in err
