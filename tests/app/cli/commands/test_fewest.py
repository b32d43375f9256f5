import json
from functools import partial

from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from core.efficiency.fewest import fewest_clicks
from tests.app.cli.commands.test_review import left_in_play
from tests.support.known_clicks import known_layouts

RING = "...\n.*.\n...\n"


def test_line_mode_clears_the_board_with_the_moves(sapper, tmp_path):
    known = known_layouts()[150]
    board = tmp_path / "board.txt"
    board.write_text("\n".join(known.layout.rows))
    answer = json.loads(sapper("fewest", board, "--json").out)
    assert (answer["clicks"], len(answer["moves"]), answer["exact"]) == (known.fewest, known.fewest, True)
    played = sapper("open", board, "--text", stdin="\n".join(answer["moves"])).out
    assert played.endswith("CLEAR\n") and played.count("Move?") == known.fewest


def test_the_text_says_that_it_is_proven(sapper):
    assert sapper("fewest", "-", stdin=RING).out.startswith("5 clicks: proven")


def test_a_board_past_the_budget_is_said_not_to_be_proven(sapper, monkeypatch):
    monkeypatch.setattr("app.store.plans.fewest_clicks", partial(fewest_clicks, steps=0))
    assert "not proven" in sapper("fewest", "-", stdin=RING).out.splitlines()[0]
    assert json.loads(sapper("fewest", "-", "--json", stdin=RING).out)["exact"] is False


def test_a_position_is_refused(sapper):
    status, _, err = sapper("fewest", "-", "--mines", 1, stdin="1#\n##\n")
    assert (status, err) == (
        1,
        "sapper: standard input: this position does not say where all the mines are\n",
    )


def test_it_is_help_for_an_unfinished_game(sapper):
    in_play, game_id = left_in_play()
    in_play.leave()
    status, _, err = sapper("fewest", game_id)
    assert (status, err) == (0, "sapper: that game is unfinished, so this counts as help\n")
    later = GamesInPlay(data_folder())
    assert later.resume().helped
    later.leave()


def test_it_is_refused_where_the_help_cannot_be_noted(sapper):
    in_play, game_id = left_in_play()
    status, out, err = sapper("fewest", game_id)
    in_play.leave()
    assert (status, out) == (1, "") and "another Sapper is playing that game" in err
