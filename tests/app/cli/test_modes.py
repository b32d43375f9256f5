"""Fair and strict play, and the aids, on the command line and in line mode."""

import io
import json

import pytest

from app.cli.line_mode import LineMode
from app.play.games_in_play import GamesInPlay
from app.play.new_records import practice_on_layout
from core import Cell, Layout, Reveal
from core.formats import sapper as record_format
from core.game import settings_for
from tests.support.fair_games import FIFTY_FIFTY, game_on, recorded


@pytest.fixture
def lines(sapper, tmp_path):
    """Returns what line mode prints after its last move but one."""
    path = tmp_path / "layout.txt"
    path.write_text("\n".join(["start: 4A", *FIFTY_FIFTY]))

    def play(moves, *options):
        outcome = sapper("open", path, "--text", *options, stdin="\n".join(moves.split()))
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out.removesuffix("Move?\n").rpartition("Move?\n")[2]

    return play


@pytest.fixture
def saved(tmp_path):
    def save(names, **switches):
        moves = [Reveal(Cell.parse(name)) for name in names.split()]
        path = tmp_path / "game.sapper"
        path.write_text(record_format.write(recorded(game_on(FIFTY_FIFTY, **switches), moves)))
        return path

    return save


def test_a_rescue_is_said(lines):
    assert lines("1A", "--fair").startswith(
        "Rescued: you had to guess, so the mine was moved.\n   ABCDEFGHI\n01 1##201###"
    )
    assert lines("1A").endswith("BOOM!\n")


def test_a_punishment_names_the_safe_move_and_proves_it(lines):
    said = lines("1H", "--strict")
    assert "Strict play: 1H was a needless guess, as 2G was safe. " in said
    assert said.endswith("BOOM!\n")
    assert "BOOM" not in lines("1H", "--fair")


@pytest.mark.parametrize(
    ("names", "switches", "verdict", "risk"),
    [
        ("4A 1A", {"fair": True}, "forced guess", 0),
        ("4A 1B", {"fair": True}, "forced guess", 0),
        ("4A 1B", {"strict": True}, "forced guess", 0.5),
        ("4A 1B", {}, "forced guess", 0.5),  # its region is sealed
        ("4A 1H", {"strict": True}, "needless guess", 1),
    ],
)
def test_the_review_follows_the_ruling(sapper, saved, names, switches, verdict, risk):
    last = json.loads(sapper("review", saved(names, **switches), "--json").out)["moves"][-1]
    assert (last["verdict"], last["risk"]) == (verdict, risk)


def test_a_format_that_cannot_hold_a_new_deal_refuses_and_says_why(sapper, saved, tmp_path):
    outcome = sapper("convert", saved("4A 1A", fair=True), tmp_path / "out.rawvf")
    assert (outcome.status, (tmp_path / "out.rawvf").exists()) == (1, False)
    assert "RAWVF has one layout, and this game's mines were dealt again: use .sapper" in outcome.err


def test_rawvf_keeps_the_rule_of_a_game_with_one_layout(sapper, saved, tmp_path):
    outcome = sapper("convert", saved("4A 1B", fair=True), tmp_path / "out.rawvf")
    assert (outcome.status, "fair play" in outcome.err) == (0, False)
    assert json.loads(sapper("info", tmp_path / "out.rawvf", "--json").out)["fair"]


def test_each_pair_of_switches_is_a_rule_set_of_its_own(sapper):
    for options in ("", "--fair", "--strict", "--fair --strict", "--fair"):
        sapper("--text", "--level", "expert", *options.split(), stdin="5E\n")
    boards = json.loads(sapper("stats", "--json").out)["boards"]
    games = {(board["fair"], board["strict"]): board["games"] for board in boards}
    assert games == {(False, False): 1, (True, False): 2, (False, True): 1, (True, True): 1}


def test_autoplay_wins_every_fair_game(sapper):
    options = ("autoplay", "--level", "expert", "--games", 20, "--seed", 0, "--jobs", 1, "--json")
    assert json.loads(sapper(*options, "--fair", "--strict").out)["wins"] == 20
    assert json.loads(sapper(*options).out)["wins"] < 20


@pytest.mark.parametrize(
    ("aid", "moves", "rows"),
    [
        ("flag-from-number", "1D", "01 ##F201###\n02 13F202###"),
        ("flag-from-number", "-1D", "01 ##F201###\n02 13F202###"),
        ("dim-finished", "-1C -2C", "01 ##F..1###\n02 13F..2###"),
        ("count-down", "-1A -1B", "01 FF#201###\n02 !1#202###"),
        ("pencil", "?1A +1B ?1C +1C ?1G ?1G", "01 mss201###\n02 13#202###"),
        ("pencil", "?1A +1B erase", "01 ###201###\n02 13#202###"),
        ("pencil", "?1D", "1D is open, so it takes no pencil mark."),
        ("pencil", "help", "erase clears them all"),
    ],
)
def test_each_aid_in_line_mode(lines, aid, moves, rows):
    assert rows in lines(moves, "--aid", aid)


@pytest.mark.parametrize(("at_a_terminal", "row"), [(True, "01 ##F201###"), (False, "01 ###201###")])
def test_line_mode_follows_the_preferences_only_at_a_terminal(home, monkeypatch, capsys, at_a_terminal, row):
    home.mkdir()
    (home / "config.toml").write_text("[aids]\nflag_from_number = true\n[keys]\nflag = 'z'\n")
    keyboard = io.StringIO("1D\n")
    keyboard.isatty = lambda: at_a_terminal
    monkeypatch.setattr("sys.stdin", keyboard)
    in_play, layout = GamesInPlay(home), Layout(FIFTY_FIFTY)
    in_play.begin(practice_on_layout(settings_for(layout, Cell(3, 0)), layout))
    LineMode(in_play, aids=()).play()
    in_play.leave()
    assert capsys.readouterr().out.split("Move?")[1].count(row) == 1
